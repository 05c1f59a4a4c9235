// Refusals and a lost connection, in the player's words.

/** @import { Refusal } from "protocol" */

import { announce, notice, toast } from "../announce.js";
import { Refused } from "../api.js";
import { hasWords, t } from "../i18n.js";
import { connection } from "./socket.js";

/** A quicker reconnection isn't worth a word. */
const GRACE_MS = 700;
const STATE_WORDS = { lost: "net.lost", busy: "net.busy", outdated: "error.unsupported_protocol" };

/** @type {(refusal: Refusal) => string} */
export const refusalText = ({ code }) => t(hasWords(`error.${code}`) ? `error.${code}` : "error.unknown");

/** @type {(error: unknown) => string} */
export const failureText = (error) => (error instanceof Refused ? refusalText(error.refusal) : t("failed.text"));

/** @type {(error: unknown) => void} */
export const showFailure = (error) => toast(failureText(error));

export function watchConnection() {
  /** @type {HTMLElement | null} */
  let shown = null;
  let timer = 0;
  connection.stateChanged.on((state) => {
    if (state === "connected") {
      clearTimeout(timer);
      if (shown) announce(t("net.back"));
      shown?.remove();
      shown = null;
      timer = 0;
    } else {
      timer ||= setTimeout(() => {
        const text = t(STATE_WORDS[state]);
        if (shown?.textContent !== text) shown = notice(text, "offline");
        timer = 0;
      }, GRACE_MS);
    }
  });
}
