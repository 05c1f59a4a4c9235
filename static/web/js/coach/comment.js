// What the coach says of one position in a reviewed game.

/** @import { Comment, Report, Steps } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { seatText } from "../board/text.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { noteTitle } from "./layout.js";
import { leadText, reasonText, valueText } from "./text.js";

/** @type {(comment?: Comment) => boolean} */
export const isMistake = (comment) => ["slip", "mistake", "turning"].includes(comment?.verdict?.grade ?? "");

/** @type {(sides: Sides, ply: number, steps: Steps) => string} */
export const moveTitle = (sides, ply, { seat, pit }) => seatText(sides, seat, "review.move", { n: ply + 1, pit });

/** @param {Comment} comment */
export function gradeText({ verdict, advice }) {
  if (!verdict) return "";
  if (advice?.choices.length === 1) return t("grade.forced");
  return t(`grade.${verdict.grade}.${verdict.proven ? "proven" : "estimate"}`);
}

/**
 * The comment on the move that is about to be played on the board.
 * @param {Sides} sides
 * @param {number} ply
 * @param {Steps} steps
 * @param {Comment} comment
 */
export function commentLines(sides, ply, steps, comment) {
  const { advice, verdict, lead } = comment;
  const title = noteTitle(moveTitle(sides, ply, steps), gradeText(comment));
  const played = advice?.choices.find(({ pit }) => pit === steps.pit);
  if (!advice || !played || !verdict) return [title];
  const [best, merit] = [advice.choices[0], reasonText("merit", advice.merit)];
  if (!isMistake(comment)) {
    return [title, verdict.grade === "best" && h("p", {}, merit), h("p", { class: "ui-muted" }, leadText(sides, lead))];
  }
  const fault = verdict.fault ? `${reasonText("fault", verdict.fault)} ` : "";
  const better = t(verdict.proven ? "review.better.proven" : "review.better.estimate", { pit: best.pit });
  const cost = t("review.cost", { played: valueText(played.value), pit: best.pit, best: valueText(best.value) });
  return [title, h("p", {}, fault, h("strong", {}, better), ` ${merit}`), h("p", { class: "ui-muted" }, cost)];
}

/**
 * The move that settled the result, if one did.
 * @param {Report} report
 */
const decisivePly = ({ moments, comments }) =>
  moments.filter((ply) => comments[ply].verdict?.grade === "turning").pop();

/**
 * The game in a sentence, or how far the review has come.
 * @param {Report} report
 * @param {number} total
 */
export function summaryText(report, total) {
  if (report.left) return t("review.working", { done: total + 1 - report.left, total: total + 1 });
  const ply = decisivePly(report);
  if (ply === undefined) return t(report.moments.length ? "review.steady" : "review.clean");
  return t(report.comments[ply].verdict?.proven ? "review.turned.proven" : "review.turned.estimate", { n: ply + 1 });
}
