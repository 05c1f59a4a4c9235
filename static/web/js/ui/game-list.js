// A list of games that loads a page at a time. It needs css/list.css and lang/games/.

/** @import { Person } from "protocol" */
/** @import { Child } from "../dom.js" */

import { fill, h } from "../dom.js";
import { personMark } from "../game/players.js";
import { t } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { restorePlace } from "../router.js";

/** @typedef {"won" | "lost" | "drawn" | "ended" | "running"} Outcome */

/**
 * @param {{ href: string, opponent: string, person: Person, outcome: Outcome, about: string, score: Child[] }} game
 * @param {Child} [beside] A second link.
 */
export function gameRow({ href, opponent, person, outcome, about, score }, beside) {
  const link = h(
    "a",
    { class: "list-row", "data-outcome": outcome, href },
    h("strong", {}, personMark(person), h("bdi", {}, opponent)),
    h("span", { class: "list-outcome" }, t(`games.${outcome}`)),
    h("span", { class: "ui-note" }, about),
    h("span", { class: "ui-note" }, ...score),
  );
  return h("li", {}, link, beside);
}

/**
 * Returns the list, the footer with its "more" button, and a promise of the first rows. Going back to the list loads as
 * many rows as it had.
 * @template Cursor
 * @param {(before?: Cursor) => Promise<{ rows: HTMLElement[], next: Cursor | null }>} fetchPage
 * @param {AbortSignal} signal
 * @param {Child[]} whenEmpty
 */
export function gameList(fetchPage, signal, ...whenEmpty) {
  const list = h("ul", { class: "list" });
  const footer = h("div", { class: "ui-stack" });

  const wanted = history.state?.rows ?? 0;
  list.addEventListener("click", () => history.replaceState({ ...history.state, rows: list.childElementCount }, ""));

  /** @type {(label: string, before?: Cursor) => HTMLElement} */
  function loadButton(label, before) {
    async function onclick() {
      const first = list.childElementCount;
      await load(before);
      list.children[first]?.querySelector("a")?.focus();
    }
    return h("button", { class: "ui-button", onclick }, label);
  }

  /** @param {Cursor} [before] */
  async function load(before) {
    fill(footer, h("p", { class: "ui-muted ui-loading" }, t("common.loading")));
    try {
      const { rows, next } = await fetchPage(before);
      list.append(...rows);
      if (next === null) fill(footer, ...(list.childElementCount ? [] : whenEmpty));
      else if (list.childElementCount < wanted && !signal.aborted) await load(next);
      else fill(footer, loadButton(t("games.more"), next));
    } catch (error) {
      showFailure(error);
      fill(footer, loadButton(t("common.retry"), before));
    }
  }
  const loaded = load().then(() => wanted && list.isConnected && !signal.aborted && restorePlace());
  return { list, footer, loaded };
}
