// A rating, game by game.

/** @import { RatingPoint } from "protocol" */

import { h, svg } from "../dom.js";
import { t } from "../i18n.js";

const FIRST_RATING = 1500;
const STEPS = [25, 50, 100, 200, 500, 1000];
const MAX_STEPS = 4;

/**
 * Only the lines are SVG, stretched to fit, so that the labels keep their size on any screen.
 * @param {RatingPoint[]} history
 */
export function ratingGraph(history) {
  const points = [{ games: 0, rating: FIRST_RATING }, ...history];
  const ratings = points.map(({ rating }) => rating);
  const [low, high, last] = [Math.min(...ratings), Math.max(...ratings), points[points.length - 1]];
  const step = STEPS.find((size) => high - low <= size * MAX_STEPS) ?? Math.max(...STEPS);
  const [bottom, top] = [Math.floor((low - 1) / step) * step, Math.ceil((high + 1) / step) * step];
  const levels = Array.from({ length: (top - bottom) / step + 1 }, (_, n) => top - n * step);
  const line = points.map(({ games, rating }) => `${games},${top - rating}`).join(" ");
  const summary = t("player.graph", { from: FIRST_RATING, to: last.rating, n: last.games });
  return h(
    "div",
    { class: "ratings-graph", role: "img", "aria-label": summary },
    h("div", { class: "ratings-levels" }, ...levels.map((level) => h("span", {}, String(level)))),
    svg(
      "svg",
      { viewBox: `0 0 ${last.games} ${top - bottom}`, preserveAspectRatio: "none" },
      svg("path", { class: "ratings-grid", d: levels.map((level) => `M0 ${top - level}H${last.games}`).join("") }),
      svg("polyline", { points: line }),
    ),
    h(
      "div",
      { class: "ratings-span" },
      h("span", {}, t("player.graph.start")),
      h("span", {}, t("player.games", { n: last.games })),
    ),
  );
}
