// A player's rated games in one rule set, newest first.

/** @import { RatedGame, RatedGames, Variant } from "protocol" */

import { fetchJson } from "../api.js";
import { fill, h } from "../dom.js";
import { isDeleted, personName } from "../game/players.js";
import { language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { showFailure } from "../net/errors.js";
import { changeMark } from "./labels.js";

/** @param {RatedGame} game */
function row({ game, opponent, won, rating, change, ended_at }) {
  const outcome = won === null ? "drawn" : won ? "won" : "lost";
  const theirPage = t("player.page.of", { name: opponent.name });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "list-row", "data-outcome": outcome, href: `g/${game}` },
      h("strong", {}, h("bdi", {}, personName(opponent))),
      h("span", { class: "list-outcome" }, t(`games.${outcome}`)),
      h("span", { class: "ui-note" }, new Date(ended_at).toLocaleDateString(language, { dateStyle: "medium" })),
      h("span", { class: "ui-note" }, `${rating} `, changeMark(change)),
    ),
    !isDeleted(opponent) &&
      h(
        "a",
        { class: "ui-nav-item", href: `p/${opponent.id}`, title: theirPage, "aria-label": theirPage },
        icon("person"),
      ),
  );
}

/** @type {(player: string, variant: Variant) => HTMLElement} */
export function ratedGames(player, variant) {
  const list = h("ul", { class: "list ratings-games" });
  const end = h("div", { class: "ui-stack" });

  /** @param {number} [before] */
  async function load(before) {
    fill(end, h("p", { class: "ui-muted ui-loading" }, t("common.loading")));
    try {
      /** @type {RatedGames} */
      const { games, next } = await fetchJson(
        `api/players/${player}/games?variant=${variant}${before ? `&before=${before}` : ""}`,
      );
      const rows = games.map(row);
      list.append(...rows);
      if (before) rows[0]?.querySelector("a")?.focus();
      fill(end, next !== null && h("button", { class: "ui-button", onclick: () => load(next) }, t("games.more")));
    } catch (error) {
      showFailure(error);
      fill(end, h("button", { class: "ui-button", onclick: () => load(before) }, t("common.retry")));
    }
  }
  load();
  return h("section", { class: "ui-stack" }, h("h2", {}, t("player.rated_games")), list, end);
}
