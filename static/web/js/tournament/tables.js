// Pairings and standings, for the screen and for paper.

/** @import { BoardPairing, EntrantView, RoundView, TournamentView } from "protocol" */
/** @import { Child } from "../dom.js" */

import { SEATS } from "../board/holes.js";
import { h } from "../dom.js";
import { pointsText } from "../format.js";
import { language, t } from "../i18n.js";
import { isBye, nameOf, ranked, sideTexts, winnerOf } from "./text.js";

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

/**
 * The columns that rank entrants, the most important first.
 * @param {TournamentView} view
 * @returns {("points" | "buchholz" | "sonneborn_berger" | "sets")[]}
 */
export const rankingColumns = ({ settings }) =>
  settings.format === "knockout" ? ["points", "sets"] : ["points", "buchholz", "sonneborn_berger", "sets"];

/**
 * @param {TournamentView} view
 * @param {EntrantView[]} [entrants]
 */
export function standingsTable(view, entrants = ranked(view)) {
  const decimal = new Intl.NumberFormat(language);
  /** @param {string} name */
  const heading = (name) =>
    h(
      "th",
      { scope: "col" },
      h("span", { "aria-hidden": "true", title: t(`tour.${name}`) }, t(`tour.${name}.short`)),
      h("span", { class: "ui-visually-hidden" }, t(`tour.${name}`)),
    );
  const rows = entrants.map((one) => {
    const out = one.status !== "active" && h("small", {}, ` ${t(`tour.entrant.${one.status}`)}`);
    const text = (/** @type {ReturnType<typeof rankingColumns>[0]} */ name) =>
      name === "points" || name === "sets" ? pointsText(one[name]) : decimal.format(one[name]);
    return h(
      "tr",
      { class: one.entrant === view.you && "tournament-own" },
      h("td", {}, String(one.rank)),
      h("th", { scope: "row" }, h("bdi", {}, nameOf(view, one.entrant)), out),
      ...rankingColumns(view).map((name) =>
        h("td", { class: name === "points" ? "tournament-total" : "tournament-tie-break" }, text(name)),
      ),
    );
  });
  const head = h(
    "tr",
    {},
    heading("rank"),
    h("th", { scope: "col" }, t("tour.name")),
    ...rankingColumns(view).map(heading),
  );
  const table = { class: "tournament-standings", "aria-label": t("tour.standings") };
  return h("table", table, h("thead", {}, head), h("tbody", {}, ...rows));
}

/** @param {TournamentView} view */
export const standingsKey = ({ settings }) =>
  settings.format !== "knockout" && h("p", { class: "ui-note" }, t("tour.standings.key"));
