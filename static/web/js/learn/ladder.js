// The twelve opponents, with the stars won from each. It needs `loadLadder`.

/** @import { Progress } from "protocol" */

import { h, loadStyle } from "../dom.js";
import { face, rungName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { settings } from "../settings.js";
import { MAX_STARS, ownRung, RUNGS, starsAt } from "./path.js";
import { playRung } from "./play.js";

export const loadLadder = () => Promise.all([loadTexts("ladder"), loadStyle("ladder")]);

/** @param {number} n */
export function stars(n) {
  const all = Array.from({ length: MAX_STARS }, (_, place) => h("i", { class: place < n && "ladder-won" }));
  return h("span", { class: "ladder-stars", role: "img", "aria-label": t("ladder.stars", { n }) }, ...all);
}

/** @param {Progress} progress Any of them can be played. */
export function ladder(progress) {
  const { variant } = progress;
  const own = ownRung(progress, settings.level);
  const opponents = RUNGS.map((rung) =>
    h(
      "button",
      { "aria-current": rung === own && "step", "data-rung": rung, onclick: () => playRung(variant, rung) },
      h("small", {}, String(rung)),
      face(rung),
      h("strong", {}, rungName(rung)),
      stars(starsAt(progress, rung)),
    ),
  );
  return h("ol", { class: "ladder", "data-key": variant }, ...opponents.map((it) => h("li", {}, it)));
}
