// What is printed: slips, pairings and standings. Each is laid out apart from the page, and is hidden on screen.

/** @import { EntrantView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { fetchQrCode } from "../../api.js";
import { h, loadStyle } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { publicLink } from "../../net/links.js";
import { copyRootClasses } from "../../shell.js";
import { qrPicture } from "../../ui/share.js";
import { typedAddress } from "../shared.js";
import { standingsKey, standingsTable } from "../tables.js";
import { codeText, nameOf, roundName, settingsText, sideTexts, statusText } from "../text.js";

/** Browsers refuse a page that has very many requests waiting. */
const CODES_AT_ONCE = 30;

/**
 * @param {OrganiserSession} session
 * @param {() => Promise<import("../../dom.js").Child[]>} build
 */
async function print({ signal }, build) {
  try {
    const [content] = await Promise.all([build(), loadStyle("print")]);
    if (signal.aborted) return;
    document.querySelector(".print")?.remove();
    const paper = document.body.appendChild(
      h("div", { class: "print", "data-root-class": "print-has-paper" }, ...content),
    );
    // A phone says that printing is over before it has read the page, so this stays until the page is used again.
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => paper.remove(), { once: true, signal });
    signal.addEventListener("abort", () => paper.remove());
    copyRootClasses();
    window.print();
  } catch (error) {
    showFailure(error);
  }
}

/**
 * @param {OrganiserSession} session
 * @param {string} title
 */
function heading({ view }, title) {
  const today = new Date().toLocaleDateString(language, { dateStyle: "long" });
  const about = h("p", {}, `${settingsText(view)} · ${today}`);
  return h("div", { class: "tournament-heading" }, h("h1", {}, view.settings.name), about, h("h2", {}, title));
}

/**
 * @param {OrganiserSession} session
 * @param {EntrantView[]} entrants
 */
export function printSlips(session, entrants) {
  const { view } = session;
  /** @param {EntrantView} one */
  async function slip({ entrant, code = "" }) {
    const text = h(
      "div",
      {},
      h("p", {}, view.settings.name),
      h("h2", {}, nameOf(view, entrant)),
      h("p", {}, t("tour.slips.how"), " ", h("b", {}, await typedAddress())),
      h("p", { class: "tournament-code" }, codeText(code)),
    );
    return h("div", { class: "print-slip" }, qrPicture(await fetchQrCode(await publicLink(`t#${code}`))), text);
  }
  return print(session, async () => {
    const slips = [];
    for (let start = 0; start < entrants.length; start += CODES_AT_ONCE) {
      slips.push(...(await Promise.all(entrants.slice(start, start + CODES_AT_ONCE).map(slip))));
    }
    return [h("div", { class: "print-slips" }, ...slips)];
  });
}

/**
 * A board with no result has room to write one.
 * @param {OrganiserSession} session
 * @param {number} round
 */
export function printPairings(session, round) {
  const { view } = session;
  const head = ["board", "first", "result", "second"].map((name) => h("th", {}, t(`tour.column.${name}`)));
  const rows = view.rounds[round - 1].boards.map((board) => {
    const [first, second] = board.entrants.map((entrant) => nameOf(view, entrant));
    const cells = [String(board.board), first, board.result ? sideTexts(board).join(" – ") : "", second];
    return h("tr", {}, ...cells.map((text) => h("td", {}, text)));
  });
  const table = h("table", { class: "print-table" }, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...rows));
  const key = h("p", { class: "ui-note" }, t("tour.pairings.key"));
  return print(session, async () => [heading(session, `${t("tour.pairings")}: ${roundName(view, round)}`), table, key]);
}

/** @param {OrganiserSession} session */
export function printStandings(session) {
  const { view } = session;
  const title = `${t("tour.standings")} · ${statusText(view)}`;
  return print(session, async () => [heading(session, title), standingsTable(view), standingsKey(view)]);
}
