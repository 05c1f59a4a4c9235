// Telling the player of a refusal or a lost connection.

/** @import { Refusal } from "protocol" */

import { announce, notice, toast } from "../announce.js";
import { Refused } from "../api.js";
import { hasText, t } from "../i18n.js";
import { connection } from "./socket.js";

/** An outage shorter than this is not shown. */
const GRACE_MS = 700;
const STATE_TEXTS = { lost: "net.lost", busy: "net.busy", outdated: "error.unsupported_protocol" };

/** @type {(refusal: Refusal) => string} */
export const refusalText = ({ code }) => t(hasText(`error.${code}`) ? `error.${code}` : "error.unknown");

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
        const text = t(STATE_TEXTS[state]);
        if (shown?.textContent !== text) shown = notice(text, "offline");
        timer = 0;
      }, GRACE_MS);
    }
  });
}
