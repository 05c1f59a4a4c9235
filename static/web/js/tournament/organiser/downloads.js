// Pairings and standings as files for a spreadsheet.

/** @import { TournamentView } from "protocol" */
/** @import { Table } from "../view.js" */

import { t } from "../../i18n.js";
import { saveCsv } from "../../ui/csv-file.js";
import { tieBreakText } from "../standings.js";
import { nameOf, outcomeText, ranked, tableName } from "../text.js";
import { rankIn, schoolsIn, valuesOf } from "../view.js";

/**
 * @param {TournamentView} view
 * @param {string} what
 * @param {(string | number)[][]} rows
 */
function download({ settings }, what, rows) {
  saveCsv(`${settings.name} - ${what}`, rows);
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
      outcomeText(view, board),
    ]),
  );
  download(view, t("tour.pairings"), [head.map((name) => t(`tour.column.${name}`)), ...rows]);
}

/**
 * @param {TournamentView} view
 * @param {string | null} category
 */
function pupilRows(view, category) {
  const details = /** @type {const} */ (["school", "category"]).filter((name) => valuesOf(view, name).length);
  const hasCategoryRanks = category === null && details.includes("category");
  const head = [
    "rank",
    "name",
    ...details,
    ...(hasCategoryRanks ? ["category_rank"] : []),
    "points",
    ...view.tie_breaks,
  ];
  const rows = ranked(view, category).map((one) => [
    rankIn(one, category) ?? "",
    nameOf(view, one.entrant),
    ...details.map((name) => one[name] ?? ""),
    ...(hasCategoryRanks ? [one.category_rank ?? ""] : []),
    one.points,
    ...view.tie_breaks.map((name) => {
      const values = [one[name] ?? []].flat();
      return values.length === 1 ? values[0] : tieBreakText(one, name);
    }),
    one.status === "active" ? "" : t(`tour.entrant.${one.status}`),
  ]);
  return [[...head, "column.status"].map((name) => t(`tour.${name}`)), ...rows];
}

/**
 * @param {TournamentView} view
 * @param {string | null} category
 */
const schoolRows = (view, category) => [
  ["rank", "school", "points", "column.counted"].map((name) => t(`tour.${name}`)),
  ...schoolsIn(view, category).map(({ rank, school, points, counted }) => [rank, school, points, counted]),
];

/**
 * @param {TournamentView} view
 * @param {Table} table
 */
export function downloadStandings(view, table) {
  download(view, tableName(table), (table.schools ? schoolRows : pupilRows)(view, table.category));
}
