// What the coach says of one move in a reviewed game.

/** @import { DebriefView, Replay, Report, Seat } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Child } from "../dom.js" */

import { seatText } from "../board/text.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { noteTitle } from "./layout.js";
import { causeText, certainty, isPlain, leadText, meritText } from "./text.js";

/**
 * @typedef {object} Reviewed A game, and what the coach has said of it so far.
 * @property {Replay} replay
 * @property {Sides} sides
 * @property {Report} report
 * @property {DebriefView | null} debrief
 */

/** @type {(review: Reviewed, ply: number) => Seat} */
const moverAt = ({ replay }, ply) => replay.plies[ply].steps.seat;

/** @type {(review: Reviewed, ply: number) => import("protocol").ReasonView | undefined} */
export const reasonAt = ({ debrief }, ply) => debrief?.reasons.find((reason) => reason.ply === ply);

/** @type {(review: Reviewed, ply: number) => boolean} Whether only very strong play punishes this move. */
export const isFootnote = ({ debrief }, ply) => Boolean(debrief?.takeaways.some(({ opening }) => opening === ply));

/** @type {(review: Reviewed, ply: number) => boolean} */
export const isMistake = (review, ply) =>
  ["slip", "mistake", "turning"].includes(review.report.comments[ply]?.verdict?.grade ?? "") &&
  !isFootnote(review, ply);

/** @type {(review: Reviewed, ply: number) => number} */
export const betterPit = (review, ply) =>
  reasonAt(review, ply)?.better[0].steps.pit ?? review.report.comments[ply].advice?.choices[0].pit ?? 0;

/** @type {(review: Reviewed, ply: number) => string} */
export const moveTitle = ({ sides, replay }, ply) => {
  const { seat, pit } = replay.plies[ply].steps;
  return seatText(sides, seat, "review.move", { n: ply + 1, pit });
};

/** @type {(review: Reviewed, ply: number) => string} What was wrong with a move; "" until the review is finished. */
export function whyText(review, ply) {
  const reason = reasonAt(review, ply);
  return reason ? causeText(review.sides, review.replay.record.variant, reason.cause, reason.played) : "";
}

/** @type {(review: Reviewed, ply: number) => Child[]} What to play in place of a mistake. */
export function betterWords(review, ply) {
  const { verdict, advice } = review.report.comments[ply];
  const merit = reasonAt(review, ply)?.merit ?? advice?.merit;
  const key = verdict?.proven ? "review.better.proven" : "review.better.estimate";
  const better = t(key, { pit: betterPit(review, ply) });
  return [h("strong", {}, better), merit && isPlain(merit) && ` ${meritText(merit)}`];
}

/**
 * The note on the move that is about to be played on the board.
 * @param {Reviewed} review
 * @param {number} ply
 * @returns {[tone: string, ...lines: Child[]]}
 */
export function moveNote(review, ply) {
  const { advice, verdict, lead } = review.report.comments[ply] ?? {};
  const takeaway = review.debrief?.takeaways[moverAt(review, ply)];
  /** @type {(tag?: string) => HTMLElement} */
  const title = (tag) => noteTitle(moveTitle(review, ply), tag);
  if (!advice || !verdict) return ["", title()];
  const grade = advice.choices.length === 1 ? t("grade.forced") : t(`grade.${verdict.grade}.${certainty(verdict)}`);
  if (isFootnote(review, ply)) {
    return ["", title(t("review.opening.tag")), h("p", {}, t("review.opening", { pit: betterPit(review, ply) }))];
  }
  if (isMistake(review, ply)) {
    const [tag, why] = [takeaway?.mistakes[0] === ply ? t("review.main") : grade, whyText(review, ply)];
    return [verdict.grade, title(tag), why && h("p", {}, why), h("p", {}, ...betterWords(review, ply))];
  }
  const praise = takeaway?.well_done?.ply === ply ? takeaway.well_done : null;
  const merit = praise?.merit ?? (verdict.grade === "best" && advice.merit);
  return [
    praise ? "best" : verdict.grade,
    title(praise ? t("review.well_done") : grade),
    merit && isPlain(merit) && h("p", {}, meritText(merit)),
    !praise && h("p", { class: "ui-muted" }, leadText(review.sides, lead)),
  ];
}
