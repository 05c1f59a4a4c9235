// A wide table that can be printed and downloaded: the grid, and the season.

/** @import { Child } from "../../dom.js" */
/** @import { ClassSession } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { saveCsv } from "../../ui/csv-file.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { print } from "../../ui/print.js";
import { fullDateText } from "../text.js";
import { buttons } from "./shared.js";

/** A heading of more characters gets a wider column. */
const LONG = 16;

/**
 * @typedef {object} Content
 * @property {string[]} head
 * @property {{ key: string, name: string, cells: Child[] }[]} rows
 * @property {string} legend What the table's signs and numbers mean.
 * @property {() => (string | number)[][]} csv
 */

/** @param {Content} content */
function table({ head, rows }) {
  const headings = h("tr", {}, ...head.map((text) => h("th", { scope: "col", "data-long": text.length > LONG }, text)));
  const lines = rows.map(({ key, name, cells }) =>
    h("tr", { "data-key": key }, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h("table", { class: "teacher-table" }, h("thead", {}, headings), h("tbody", {}, ...lines));
}

/**
 * @param {ClassSession} session
 * @param {string} title
 * @param {AbortSignal} signal
 */
export function report(session, title, signal) {
  const scroller = h("div", { class: "teacher-scroller", role: "region", "aria-label": title, tabindex: 0 });
  const legend = h("p", { class: "ui-note" });
  /** @type {Content} */
  let shown;
  const name = () => `${session.view.settings.name} - ${title}`;
  async function paper() {
    const heading = h(
      "div",
      { class: "tournament-heading" },
      h("h1", {}, name()),
      h("p", {}, fullDateText(Date.now())),
    );
    return [heading, ...[...scroller.children, legend].map((it) => it.cloneNode(true))];
  }
  const controls = buttons(
    button(t("teacher.print"), () => print(paper, signal)),
    button(t("teacher.csv"), () => saveCsv(name(), shown.csv())),
  );
  const element = h("div", { class: "ui-stack", hidden: true }, controls, scroller, legend);

  /** @param {Content} content */
  function show(content) {
    shown = content;
    element.hidden = !content.rows.length;
    patch(scroller, table(content));
    patch(legend, content.legend);
  }
  return { element, show };
}
