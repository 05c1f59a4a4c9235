// The standings of pupils and of schools, over all and in each category, for the screen and for paper.

/** @import { EntrantView, SchoolView, TournamentView } from "protocol" */
/** @import { Child } from "../dom.js" */
/** @import { Table } from "./view.js" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { select } from "../ui/form.js";
import { patch } from "../ui/patch.js";
import { explainRank, explainSchool } from "./scorecard.js";
import { columnHeading } from "./shared.js";
import { detailsText, figureText, nameOf, ranked, tableName } from "./text.js";
import { OVERALL, rankIn, schoolsIn, tablesOf } from "./view.js";

/** @typedef {{ rank: number | null, name: string, points: number, entrant?: EntrantView, school?: SchoolView }} Row */

/**
 * @param {TournamentView} view
 * @param {Table} table
 * @returns {Row[]}
 */
export function rowsOf(view, { schools, category }) {
  if (schools) return schoolsIn(view, category).map((school) => ({ ...school, name: school.school, school }));
  return ranked(view, category).map((entrant) => ({
    rank: rankIn(entrant, category),
    name: nameOf(view, entrant.entrant),
    points: entrant.points,
    entrant,
  }));
}

/** @type {(one: EntrantView, tieBreak: TournamentView["tie_breaks"][0]) => string} */
export const tieBreakText = (one, tieBreak) =>
  [one[tieBreak] ?? []]
    .flat()
    .map((value) => figureText(tieBreak, value))
    .join(" / ");

/**
 * @param {TournamentView} view
 * @param {Table} table
 * @param {object} [options]
 * @param {Row[]} [options.rows] Where only some fit.
 * @param {boolean} [options.plain] Leaves out each pupil's school and category.
 * @param {(row: Row) => void} [options.explain] Makes each rank a button.
 */
export function standingsTable(view, table, { rows = rowsOf(view, table), plain = false, explain } = {}) {
  const tieBreaks = table.schools ? [] : view.tie_breaks;
  /** @param {Row} row */
  function rankCell(row) {
    const text = String(row.rank ?? "–");
    if (!explain) return text;
    const button = {
      class: "tournament-rank",
      "data-key": `${row.entrant?.entrant ?? row.name} ${JSON.stringify(table)}`,
      "aria-label": t("tour.rank.explain", { rank: text, name: row.name }),
      "aria-haspopup": "dialog",
    };
    return h("button", { ...button, onclick: () => explain(row) }, text);
  }
  /** @param {Row} row */
  function line(row) {
    const one = row.entrant;
    const status = one && one.status !== "active" && t(`tour.entrant.${one.status}`);
    const notes = [one && !plain && detailsText(one), status].filter(Boolean).join(" · ");
    return h(
      "tr",
      { class: one?.entrant === view.you && "tournament-own" },
      h("td", {}, rankCell(row)),
      h("th", { scope: "row" }, h("bdi", {}, row.name), notes && " ", notes && h("small", {}, notes)),
      h("td", { class: "tournament-total" }, figureText("points", row.points)),
      ...tieBreaks.map((name) => h("td", { class: "tournament-tie-break" }, one && tieBreakText(one, name))),
    );
  }
  const name = h("th", { scope: "col" }, t(table.schools ? "tour.school" : "tour.name"));
  const head = h("tr", {}, columnHeading("rank"), name, ...["points", ...tieBreaks].map(columnHeading));
  const marks = { class: "tournament-standings", "aria-label": tableName(table) };
  return h("table", marks, h("thead", {}, head), h("tbody", {}, ...rows.map(line)));
}

/**
 * What the columns mean, and what parts equal points.
 * @param {TournamentView} view
 * @param {Table} table
 */
export function standingsKey({ tie_breaks, school_rules }, { schools }) {
  if (schools) return t("tour.schools.key", { n: school_rules.counted });
  if (!tie_breaks.length) return t("tour.standings.knockout");
  return t("tour.standings.key", { order: tie_breaks.map((name) => t(`tour.${name}.key`)).join("; ") });
}

/** The standings, with a choice among the tables if there are several. */
export class Standings {
  element = h("section", { class: "ui-stack" });
  /** @type {Table} */
  table = OVERALL;
  /** @type {TournamentView | null} */
  #view = null;
  #signal;
  #buttons;

  /**
   * @param {AbortSignal} signal
   * @param {() => Child} [buttons] What can be done with the table.
   */
  constructor(signal, buttons) {
    this.#signal = signal;
    this.#buttons = buttons;
  }

  /** @param {TournamentView} view */
  update(view) {
    this.#view = view;
    const tables = tablesOf(view);
    this.table = tables.find((table) => JSON.stringify(table) === JSON.stringify(this.table)) ?? OVERALL;
    const title = h("h2", {}, t("tour.standings"));
    if (!view.entered) return patch(this.element, title, h("p", { class: "ui-muted" }, t("tour.nobody")));
    patch(
      this.element,
      h("div", { class: "tournament-titled" }, title, tables.length > 1 && this.#picker(tables)),
      this.#buttons?.(),
      standingsTable(view, this.table, { explain: (row) => this.#explain(row) }),
      h("p", { class: "ui-note" }, `${t("tour.standings.tap")} ${standingsKey(view, this.table)}`),
    );
  }

  /** @param {Table[]} tables */
  #picker(tables) {
    /** @param {Table} table */
    const label = ({ schools, category }) =>
      schools ? [t("tour.schools"), category].filter(Boolean).join(": ") : (category ?? t("tour.standings.overall"));
    const picker = select(
      tables.map((table, i) => [i, label(table)]),
      tables.indexOf(this.table),
    );
    picker.setAttribute("aria-label", t("tour.standings.shown"));
    picker.dataset.key = JSON.stringify(tables);
    picker.addEventListener("change", () => {
      this.table = tables[Number(picker.value)];
      if (this.#view) this.update(this.#view);
    });
    return picker;
  }

  /** @param {Row} row */
  #explain({ entrant, name }) {
    if (!this.#view) return;
    if (entrant) explainRank(this.#view, entrant.entrant, this.table.category, this.#signal);
    else explainSchool(this.#view, name, this.table.category, this.#signal);
  }
}
