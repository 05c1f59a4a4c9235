// After a win on the ladder: the stars, why there aren't more, and the next opponent.

/** @import { Rung, RoomView, Win } from "protocol" */

import { announce } from "../announce.js";
import { h } from "../dom.js";
import { face, rungName } from "../game/players.js";
import { t } from "../i18n.js";
import { loadLadder, stars } from "./ladder.js";
import { RUNGS } from "./path.js";
import { playRung } from "./play.js";
import { fetchProgress } from "./progress.js";

/** @param {Win} win */
function why({ hinted, took_back }) {
  if (hinted) return t(took_back ? "ladder.why.both" : "ladder.why.hint");
  return t(took_back ? "ladder.why.take_back" : "ladder.why.alone");
}

/**
 * @param {RoomView} view
 * @param {Rung} rung
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement | null>} `null` for a game that earns nothing, such as one tried again from a review.
 */
export async function reward({ variant, game }, rung, signal) {
  const [progress] = await Promise.all([fetchProgress(variant), loadLadder()]);
  const win = progress.rungs.find((it) => it.last_win?.game === game)?.last_win;
  if (!win || signal.aborted) return null;
  announce(`${t("ladder.stars", { n: win.stars })}. ${why(win)}`);
  const next = RUNGS.find((it) => it > rung);
  const onward = next
    ? h(
        "button",
        { class: "ui-button ui-primary", "data-root-class": "ladder-leads-on", onclick: () => playRung(variant, next) },
        face(next),
        t("ladder.next", { name: rungName(next) }),
      )
    : null;
  return h(
    "div",
    { class: "ladder-reward", "data-root-class": "ladder-shown" },
    h("p", {}, stars(win.stars), why(win)),
    onward,
  );
}
