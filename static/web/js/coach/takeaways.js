// The list under a finished review: a player's mistakes by name, something done well, and a word on the opening.

/** @import { Seat } from "protocol" */
/** @import { Child } from "../dom.js" */
/** @import { Reviewed } from "./comment.js" */

import { otherSeat } from "../board/holes.js";
import { seatText } from "../board/text.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { betterPit, reasonAt } from "./comment.js";
import { causeName, isPlain, meritText } from "./text.js";

/**
 * @param {Reviewed} review
 * @param {Seat} subject Whose review it is. Of the other player it lists only the mistakes.
 * @param {(ply: number) => void} show
 * @returns {Child[]}
 */
export function takeawayLists(review, subject, show) {
  const { replay, sides, report, debrief } = review;
  if (!debrief) return [];

  /** @type {(ply: number, what: string, tag: string) => HTMLElement} */
  function row(ply, what, tag) {
    const tone = reasonAt(review, ply) ? report.comments[ply].verdict?.grade : "best";
    const attributes = { class: "ui-button", "data-tone": tone, "data-ply": ply, onclick: () => show(ply) };
    const words = h("span", {}, t("review.row", { n: ply + 1, what }));
    return h("li", {}, h("button", attributes, words, " ", h("span", { class: "ui-tag" }, tag)));
  }

  /** @param {Seat} seat */
  const mistakes = (seat) => {
    const rows = debrief.takeaways[seat].mistakes.map((ply, place) => {
      const { cause = null, played = [] } = reasonAt(review, ply) ?? {};
      const name = causeName(replay.record.variant, cause, played);
      return row(ply, name, place === 0 && seat === subject ? t("review.main") : "");
    });
    if (!rows.length) return [h("p", {}, seatText(sides, seat, "review.clean"))];
    return [h("h2", {}, seatText(sides, seat, "review.mistakes")), h("ol", { class: "coach-moments" }, ...rows)];
  };

  const { opening, well_done: praise } = debrief.takeaways[subject];
  const praised = praise && (isPlain(praise.merit) ? meritText(praise.merit) : t("grade.good.proven"));
  /** @type {(ply: number) => string} */
  const footnote = (ply) =>
    t("review.footnote", { n: ply + 1, pit: replay.plies[ply].steps.pit, best: betterPit(review, ply) });
  return [
    ...mistakes(subject),
    praise && h("h2", {}, t("review.well_done")),
    praise && h("ol", { class: "coach-moments" }, row(praise.ply, praised ?? "", "")),
    opening !== null && h("p", { class: "ui-muted coach-footnote" }, footnote(opening)),
    ...mistakes(otherSeat(subject)),
  ];
}
