// A round's boards, each with its two names and how it stands.

/** @import { BoardPairing, RoundView, TournamentView } from "protocol" */
/** @import { Child } from "../dom.js" */

import { SEATS } from "../board/holes.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { nameOf, sideTexts } from "./text.js";
import { isBye, winnerOf } from "./view.js";

/**
 * A board's number, and a line for each side.
 * @param {TournamentView} view
 * @param {BoardPairing} board
 */
export function boardLines(view, board) {
  const texts = sideTexts(board);
  const sides = SEATS.map((seat) => {
    const entrant = board.entrants[seat];
    const marks = [
      winnerOf(board) === seat && "tournament-winner",
      entrant === null && "ui-muted",
      entrant && entrant === view.you && "tournament-own",
    ];
    const classes = ["tournament-side", ...marks].filter(Boolean).join(" ");
    return h("p", { class: classes }, h("bdi", {}, nameOf(view, entrant)), " ", h("span", {}, texts[seat]));
  });
  const spoken = h("span", { class: "ui-visually-hidden" }, `${t("tour.board")} `);
  const inPlay =
    boardState(board) === "playing" && h("span", { class: "ui-visually-hidden" }, `, ${t("tour.in_play")}`);
  return [
    h("p", { class: "tournament-number" }, spoken, String(board.board), inPlay),
    h("div", { class: "tournament-sides" }, ...sides),
  ];
}

/** @type {(board: BoardPairing) => string} */
export const boardState = (board) =>
  board.result || isBye(board) ? "done" : board.progress?.started ? "playing" : "waiting";

/**
 * @param {TournamentView} view
 * @param {RoundView} round
 * @param {(board: BoardPairing) => Child} [more] What can be done with a board.
 */
export function pairingList(view, { round, boards }, more) {
  const items = boards.map((board) => {
    const marks = {
      class: "tournament-pairing",
      "data-key": `${round}.${board.board}`,
      "data-state": boardState(board),
    };
    return h("li", marks, ...boardLines(view, board), !isBye(board) && more?.(board));
  });
  return h("ul", { class: "tournament-pairings" }, ...items);
}
