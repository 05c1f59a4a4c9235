// Each day's players, games and unmatched searches, as a graph and as a table.

/** @import { DayCounts } from "protocol" */

import { h, svg } from "../dom.js";
import { language, t } from "../i18n.js";

const COUNTS = /** @type {const} */ (["players", "games", "unmatched"]);

/** @param {DayCounts} counts */
const dayText = ({ day }) =>
  new Date(day).toLocaleDateString(language, { day: "numeric", month: "short", timeZone: "UTC" });

/** @param {number} most The top of the graph is a round number whose half is whole. */
function topFor(most) {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2 || 1)));
  return Math.max(1, Math.ceil(most / unit)) * unit;
}

/**
 * Only the lines are SVG, stretched to fit, so that the labels keep their size on any screen.
 * @param {DayCounts[]} days Oldest first.
 */
export function daysGraph(days) {
  const top = topFor(Math.max(...days.flatMap((day) => COUNTS.map((count) => day[count]))));
  const [levels, last] = [[top, top / 2, 0], days.length - 1];
  const lines = COUNTS.map((count) =>
    svg("polyline", { "data-count": count, points: days.map((day, x) => `${x},${top - day[count]}`).join(" ") }),
  );
  const grid = svg("path", { d: levels.map((level) => `M0 ${level}H${last}`).join("") });
  const legend = COUNTS.map((count) => {
    const sample = svg("svg", { viewBox: "0 0 28 8" }, svg("polyline", { "data-count": count, points: "1,4 27,4" }));
    return h("span", {}, sample, t(`admin.count.${count}`));
  });
  return h(
    "div",
    { class: "admin-graph", role: "img", "aria-label": t("admin.days.graph") },
    h("div", { class: "admin-levels" }, ...levels.map((level) => h("span", {}, level.toLocaleString(language)))),
    svg("svg", { viewBox: `0 0 ${last} ${top}`, preserveAspectRatio: "none" }, grid, ...lines),
    h("div", { class: "admin-span" }, h("span", {}, dayText(days[0])), h("span", {}, dayText(days[last]))),
    h("div", { class: "admin-legend" }, ...legend),
  );
}

/** @param {DayCounts[]} days Oldest first; the table begins with today. */
export function daysTable(days) {
  const heads = [t("admin.days.day"), ...COUNTS.map((count) => t(`admin.count.${count}`))];
  const rows = days.map((day) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, dayText(day)),
      ...COUNTS.map((count) => h("td", {}, day[count].toLocaleString(language))),
    ),
  );
  return h(
    "table",
    { class: "admin-table" },
    h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, ...rows.reverse()),
  );
}
