// The best settled ratings of each rule set.

/** @import { Leader, Leaderboard, Variant } from "protocol" */

import { announce } from "../announce.js";
import { fetchJson } from "../api.js";
import { fill, h } from "../dom.js";
import { personName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { playerId } from "../net/identity.js";
import { connection } from "../net/socket.js";
import { setTitle, throwIfLeft } from "../router.js";
import { CHOICES, settings } from "../settings.js";
import { variantInAddress, variantPicker } from "./variant.js";

/** @type {(leader: Leader, index: number, variant: Variant) => HTMLElement} */
const row = ({ id, alias, rating, games }, index, variant) =>
  h(
    "tr",
    { "aria-current": id === playerId() && "true" },
    h("td", {}, String(index + 1)),
    h("th", { scope: "row" }, h("a", { href: `p/${id}#${variant}` }, h("bdi", {}, personName({ alias })))),
    h("td", {}, String(games)),
    h("td", {}, String(rating)),
  );

/** @param {Leaderboard} board */
function table({ variant, leaders }) {
  const heads = ["rank", "player", "games", "rating"].map((name) => h("th", { scope: "col" }, t(`leaders.${name}`)));
  return h(
    "table",
    { class: "ratings-leaders" },
    h("caption", { class: "ui-visually-hidden" }, t(`variant.${variant}`)),
    h("thead", {}, h("tr", {}, ...heads)),
    h("tbody", {}, ...leaders.map((leader, index) => row(leader, index, variant))),
  );
}

/** @type {import("../router.js").Page} */
export default async function leaderboardPage({ signal }) {
  await loadTexts("ratings");
  throwIfLeft(signal);
  setTitle(t("nav.leaderboard"));
  const list = h("div", { class: "ui-stack" });
  let wanted = variantInAddress(CHOICES.variant) ?? settings.variant;

  /** @type {(variant: Variant) => Promise<void>} */
  async function show(variant) {
    wanted = variant;
    fill(list, h("p", { class: "ui-muted ui-loading" }, t("common.loading")));
    /** @type {Leaderboard | void} */
    const board = await fetchJson(`api/leaderboard?variant=${variant}`).catch(showFailure);
    if (variant !== wanted || signal.aborted) return;
    if (!board) return fill(list, h("button", { class: "ui-button", onclick: () => show(variant) }, t("common.retry")));
    fill(list, board.leaders.length ? table(board) : h("p", { class: "ui-muted" }, t("leaders.empty")));
    if (list.isConnected) announce(t("leaders.shown", { variant: t(`variant.${variant}`), n: board.leaders.length }));
  }
  await show(wanted);

  const picker = variantPicker(CHOICES.variant, wanted, show);
  const own = h("a", { class: "ui-button", hidden: true }, t("nav.own_page"));
  connection.onConnected(({ player }) => Object.assign(own, { href: `p/${player.id}`, hidden: false }), signal);
  const about = h("p", { class: "ui-note" }, t("leaders.about"));
  return h("div", { class: "ui-page" }, h("h1", {}, t("nav.leaderboard")), picker, about, list, own);
}
