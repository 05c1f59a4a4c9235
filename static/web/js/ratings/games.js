// A player's rated games in one rule set, newest first.

/** @import { RatedGame, RatedGames, Variant } from "protocol" */

import { fetchJson } from "../api.js";
import { h } from "../dom.js";
import { personName } from "../game/players.js";
import { language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { gameList, gameRow } from "../ui/game-list.js";
import { changeLabel } from "./labels.js";

/** @param {RatedGame} game */
function row({ game, opponent, won, rating, change, ended_at }) {
  const title = t("player.page.of", { name: personName(opponent) });
  const theirPage = h(
    "a",
    { class: "ui-nav-item", href: `p/${opponent.id}`, title, "aria-label": title },
    icon("person"),
  );
  return gameRow(
    {
      href: `g/${game}`,
      opponent: personName(opponent),
      person: opponent,
      outcome: won === null ? "drawn" : won ? "won" : "lost",
      about: new Date(ended_at).toLocaleDateString(language, { dateStyle: "medium" }),
      score: [`${rating} `, changeLabel(change)],
    },
    !opponent.deleted && theirPage,
  );
}

/** @type {(player: string, variant: Variant, signal: AbortSignal) => HTMLElement} */
export function ratedGames(player, variant, signal) {
  /** @param {number} [before] */
  async function fetchPage(before) {
    const query = `variant=${variant}${before ? `&before=${before}` : ""}`;
    /** @type {RatedGames} */
    const { games, next } = await fetchJson(`api/players/${player}/games?${query}`);
    return { rows: games.map(row), next };
  }
  const { list, footer } = gameList(fetchPage, signal);
  return h("section", { class: "ui-stack ratings-games" }, h("h2", {}, t("player.rated_games")), list, footer);
}
