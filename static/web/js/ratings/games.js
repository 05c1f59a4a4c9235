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
      { class: `game-row ${outcome}`, href: `g/${game}` },
      h("strong", {}, h("bdi", {}, personName(opponent))),
      h("span", { class: "outcome" }, t(`games.${outcome}`)),
      h("span", { class: "note" }, new Date(ended_at).toLocaleDateString(language, { dateStyle: "medium" })),
      h("span", { class: "note" }, `${rating} `, changeMark(change)),
    ),
    !isDeleted(opponent) &&
      h(
        "a",
        { class: "nav-item", href: `p/${opponent.id}`, title: theirPage, "aria-label": theirPage },
        icon("person"),
      ),
  );
}

/** @type {(player: string, variant: Variant) => HTMLElement} */
export function ratedGames(player, variant) {
  const list = h("ul", { class: "game-list rated" });
  const end = h("div", { class: "stack" });

  /** @param {number} [before] */
  async function load(before) {
    fill(end, h("p", { class: "muted loading" }, t("common.loading")));
    try {
      /** @type {RatedGames} */
      const { games, next } = await fetchJson(
        `api/players/${player}/games?variant=${variant}${before ? `&before=${before}` : ""}`,
      );
      const rows = games.map(row);
      list.append(...rows);
      if (before) rows[0]?.querySelector("a")?.focus();
      fill(end, next !== null && h("button", { class: "button", onclick: () => load(next) }, t("games.more")));
    } catch (error) {
      showFailure(error);
      fill(end, h("button", { class: "button", onclick: () => load(before) }, t("common.retry")));
    }
  }
  load();
  return h("section", { class: "stack" }, h("h2", {}, t("player.rated_games")), list, end);
}
