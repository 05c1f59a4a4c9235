// What is printed: slips, pairings and standings.

/** @import { EntrantView } from "protocol" */
/** @import { Table } from "../view.js" */
/** @import { OrganiserSession } from "./session.js" */

import { h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { publicLink } from "../../net/links.js";
import { print, qrPictures } from "../../ui/print.js";
import { typedAddress } from "../shared.js";
import { standingsKey, standingsTable } from "../standings.js";
import { codeText, nameOf, roundName, settingsText, sideTexts, statusText, tableName } from "../text.js";

export const today = () => new Date().toLocaleDateString(language, { dateStyle: "long" });

/**
 * @param {OrganiserSession} session
 * @param {string} title
 */
function heading({ view }, title) {
  const about = h("p", {}, `${settingsText(view)} · ${today()}`);
  return h("div", { class: "tournament-heading" }, h("h1", {}, view.settings.name), about, h("h2", {}, title));
}

/**
 * @param {OrganiserSession} session
 * @param {EntrantView[]} entrants
 */
export function printSlips(session, entrants) {
  const { view } = session;
  return print(async () => {
    const [site, address] = await Promise.all([publicLink("t"), typedAddress()]);
    const pictures = await qrPictures(entrants.map(({ code }) => `${site}#${code}`));
    const slips = entrants.map(({ entrant, school, code = "" }, i) => {
      const text = h(
        "div",
        {},
        h("p", {}, [view.settings.name, school].filter(Boolean).join(" · ")),
        h("h2", {}, nameOf(view, entrant)),
        h("p", {}, t("tour.slips.how"), " ", h("b", {}, address)),
        h("p", { class: "tournament-code" }, codeText(code)),
      );
      return h("div", { class: "print-slip" }, pictures[i], text);
    });
    return [h("div", { class: "print-slips" }, ...slips)];
  }, session.signal);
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
  return print(
    async () => [heading(session, `${t("tour.pairings")}: ${roundName(view, round)}`), table, key],
    session.signal,
  );
}

/**
 * @param {OrganiserSession} session
 * @param {Table} table
 */
export function printStandings(session, table) {
  const { view } = session;
  // The status would name the overall winner above another table.
  const state = view.status === "finished" ? t("tour.status.finished") : statusText(view);
  const title = heading(session, `${tableName(table)} · ${state}`);
  const key = h("p", { class: "ui-note" }, standingsKey(view, table));
  return print(async () => [title, standingsTable(view, table), key], session.signal);
}
