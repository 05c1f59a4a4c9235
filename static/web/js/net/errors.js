// Telling the player of a refusal or a lost connection.

/** @import { Refusal } from "protocol" */

import { announce, banner, toast } from "../announce.js";
import { Refused } from "../api.js";
import { waitText } from "../format.js";
import { hasText, language, t } from "../i18n.js";
import { connection } from "./socket.js";

/** An outage shorter than this is not shown. */
const GRACE_MS = 700;
const STATE_TEXTS = { lost: "net.lost", busy: "net.busy", outdated: "error.unsupported_protocol" };

/** The causes that have words of their own. A room's page words those of `room_not_found`. */
const CAUSES = [
  "walked_out",
  "too_many_rooms",
  "bots_busy",
  "not_met",
  "challenge_waiting",
  "declined",
  "barred",
  "damaged",
  "class_only",
  "by_card",
  "card_linked",
];
let busy = false;

/** @param {Refusal} refusal */
export function refusalText({ code, cause = "", retry_after_ms = 0 }) {
  if (code !== "room_not_found" && CAUSES.includes(cause)) {
    return t(`cause.${cause}`, { time: waitText(retry_after_ms, language) });
  }
  return t(hasText(`error.${code}`) ? `error.${code}` : "error.unknown");
}

/** @type {(error: unknown) => string} */
export const failureText = (error) => (error instanceof Refused ? refusalText(error.refusal) : t("failed.text"));

/** @type {(error: unknown) => void} */
export const showFailure = (error) => toast(failureText(error));

/**
 * Runs what a tap asked for, shows that it is pending, and says so if it fails. A second tap meanwhile does nothing.
 * @template Result
 * @param {() => Promise<Result>} action
 */
export async function attempt(action) {
  if (busy) return;
  busy = true;
  document.body.classList.add("ui-busy");
  try {
    return await action();
  } catch (error) {
    showFailure(error);
  } finally {
    busy = false;
    document.body.classList.remove("ui-busy");
  }
}

export function watchConnection() {
  let shown = false;
  let timer = 0;
  connection.stateChanged.on((state) => {
    if (state === "connected") {
      clearTimeout(timer);
      if (shown) {
        announce(t("net.back"));
        banner("offline");
      }
      shown = false;
      timer = 0;
    } else {
      timer ||= setTimeout(() => {
        const text = t(STATE_TEXTS[state]);
        if (banner("offline", { text })) announce(text);
        shown = true;
        timer = 0;
      }, GRACE_MS);
    }
  });
}
