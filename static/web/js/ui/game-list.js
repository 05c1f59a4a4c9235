// A list of games that loads a page at a time. It needs css/list.css and lang/games/.

/** @import { Child } from "../dom.js" */

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { showFailure } from "../net/errors.js";

/** @typedef {"won" | "lost" | "drawn" | "ended" | "running"} Outcome */

/**
 * @param {{ href: string, opponent: string, outcome: Outcome, about: string, score: Child[] }} game
 * @param {Child} [beside] A second link.
 */
export function gameRow({ href, opponent, outcome, about, score }, beside) {
  const link = h(
    "a",
    { class: "list-row", "data-outcome": outcome, href },
    h("strong", {}, h("bdi", {}, opponent)),
    h("span", { class: "list-outcome" }, t(`games.${outcome}`)),
    h("span", { class: "ui-note" }, about),
    h("span", { class: "ui-note" }, ...score),
  );
  return h("li", {}, link, beside);
}

/**
 * Returns the list, the footer with its "more" button, and a promise of the first page.
 * @template Cursor
 * @param {(before?: Cursor) => Promise<{ rows: HTMLElement[], next: Cursor | null }>} fetchPage
 * @param {Child[]} whenEmpty
 */
export function gameList(fetchPage, ...whenEmpty) {
  const list = h("ul", { class: "list" });
  const footer = h("div", { class: "ui-stack" });

  /** @type {(label: string, before?: Cursor) => HTMLElement} */
  const loadButton = (label, before) => h("button", { class: "ui-button", onclick: () => load(before) }, label);

  /** @param {Cursor} [before] */
  async function load(before) {
    fill(footer, h("p", { class: "ui-muted ui-loading" }, t("common.loading")));
    try {
      const { rows, next } = await fetchPage(before);
      list.append(...rows);
      if (before) rows[0]?.querySelector("a")?.focus();
      if (next !== null) fill(footer, loadButton(t("games.more"), next));
      else fill(footer, ...(list.childElementCount ? [] : whenEmpty));
    } catch (error) {
      showFailure(error);
      fill(footer, loadButton(t("common.retry"), before));
    }
  }
  return { list, footer, loaded: load() };
}
