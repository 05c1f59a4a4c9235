// Pairings and standings as files for a spreadsheet.

/** @import { BoardPairing, TournamentView } from "protocol" */

import { t } from "../../i18n.js";
import { saveCsv } from "../../ui/csv-file.js";
import { rankingColumns } from "../tables.js";
import { isBye, nameOf, ranked, winnerOf } from "../text.js";

/**
 * @param {TournamentView} view
 * @param {string} what
 * @param {(string | number)[][]} rows
 */
function download({ settings }, what, rows) {
  saveCsv(`${settings.name} - ${what}`, rows);
}

/**
 * @param {TournamentView} view
 * @param {BoardPairing} board
 */
function remark(view, board) {
  if (isBye(board)) return t("tour.bye");
  if (!board.result) return "";
  const winner = winnerOf(board);
  const played = board.result.kind === "played";
  if (winner === null) return t(played ? "result.draw" : "tour.result.neither");
  return t(played ? "result.won.other" : "tour.result.by_default", { name: nameOf(view, board.entrants[winner]) });
}

/**
 * Each side's sets have a column of their own, since a spreadsheet takes `2-1` for a date.
 * @param {TournamentView} view
 */
export function downloadPairings(view) {
  const head = ["round", "board", "first", "second", "first_sets", "second_sets", "result"];
  const rows = view.rounds.flatMap(({ round, boards }) =>
    boards.map((board) => [
      round,
      board.board,
      ...board.entrants.map((entrant) => (entrant === null ? "" : nameOf(view, entrant))),
      ...(board.result?.kind === "played" ? board.result.sets : ["", ""]),
      remark(view, board),
    ]),
  );
  download(view, t("tour.pairings"), [head.map((name) => t(`tour.column.${name}`)), ...rows]);
}

/** @param {TournamentView} view */
export function downloadStandings(view) {
  const head = ["rank", "name", ...rankingColumns(view), "column.status"].map((name) => t(`tour.${name}`));
  const rows = ranked(view).map((one) => [
    one.rank ?? "",
    nameOf(view, one.entrant),
    ...rankingColumns(view).map((name) => one[name]),
    one.status === "active" ? "" : t(`tour.entrant.${one.status}`),
  ]);
  download(view, t("tour.standings"), [head, ...rows]);
}
