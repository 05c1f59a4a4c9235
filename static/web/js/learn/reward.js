// After a game on the ladder. A win has its stars, why there aren't more, and the next opponent; a loss, its review.

/** @import { Rung, RoomView, Win } from "protocol" */
/** @import { Child } from "../dom.js" */

import { announce } from "../announce.js";
import { h } from "../dom.js";
import { face, rungName } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { loadLadder, stars } from "./ladder.js";
import { RUNGS } from "./path.js";
import { playRung } from "./play.js";
import { fetchProgress } from "./progress.js";

/** @param {Win} win */
function why({ hinted, took_back }) {
  if (hinted) return t(took_back ? "ladder.why.both" : "ladder.why.hint");
  return t(took_back ? "ladder.why.take_back" : "ladder.why.alone");
}

/** @type {(...parts: Child[]) => HTMLElement} */
const panel = (...parts) => h("div", { class: "ladder-reward" }, ...parts);

const MAIN_BUTTON = { class: "ui-button ui-primary", "data-root-class": "ladder-leads-on" };

/**
 * @param {RoomView} view
 * @param {Rung} rung
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement | null>} `null` for a game that earns nothing, such as one tried again from a review.
 */
export async function reward({ variant, game }, rung, signal) {
  const [progress] = await Promise.all([fetchProgress(variant), loadLadder()]);
  if (signal.aborted) return null;
  if (progress.to_review === game) {
    return panel(h("a", { ...MAIN_BUTTON, href: `review/${game}` }, icon("analyse"), t("ladder.review")));
  }
  const win = progress.rungs.find((it) => it.last_win?.game === game)?.last_win;
  if (!win) return null;
  announce(`${t("ladder.stars", { n: win.stars })}. ${why(win)}`);
  const next = RUNGS.find((it) => it > rung);
  const onward = next
    ? h(
        "button",
        { ...MAIN_BUTTON, onclick: () => playRung(variant, next) },
        face(next),
        t("ladder.next", { name: rungName(next) }),
      )
    : null;
  return panel(h("p", { "data-root-class": "ladder-shown" }, stars(win.stars), why(win)), onward);
}
