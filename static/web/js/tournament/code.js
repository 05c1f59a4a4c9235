// Typing a code: the tournament's, or a pupil's own.

import { Refused } from "../api.js";
import { cardCode } from "../class/card-code.js";
import { t } from "../i18n.js";
import { connection } from "../net/socket.js";
import { navigate } from "../router.js";
import { codeInput, form, labelled } from "../ui/form.js";
import { takeOver } from "./auto-join.js";
import { normaliseCode } from "./following.js";

/** These refusals mean that the code is a tournament's. Its page then asks for a name, or says why entry is closed. */
const OPENS_TOURNAMENT_PAGE = ["name_required", "entry_closed", "tournament_full", "tournament_over"];

/**
 * @param {string} label
 * @param {string} [given] A code that came in the address, and is tried at once.
 */
export function codeForm(label, given) {
  const input = codeInput("tournament-code", given);
  async function enter() {
    const card = cardCode(input.value);
    if (card) return navigate(`c#${card}`, { replace: true });
    // A whole link may have been pasted.
    const code = normaliseCode(input.value.split(/\/t[/#]/).pop() ?? "").slice(0, 40);
    const entered = await connection.request({ type: "enter_tournament", code }).catch((error) => {
      if (error instanceof Refused && OPENS_TOURNAMENT_PAGE.includes(error.refusal.code)) return null;
      throw error;
    });
    const tournament = entered?.tournament ?? code;
    takeOver(tournament, entered !== null);
    if (input.isConnected) navigate(`t/${tournament}`, { replace: Boolean(given) });
  }
  const element = form(t("tour.code.go"), enter, labelled(label, input));
  if (given) setTimeout(() => element.querySelector("button")?.click());
  return element;
}
