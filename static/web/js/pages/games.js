// "My games", newest first.

/** @import { GameSummary } from "protocol" */

import { otherSeat } from "../board/holes.js";
import { h } from "../dom.js";
import { isOneDevice, opponentName } from "../game/players.js";
import { hasText, language, loadTexts, t } from "../i18n.js";
import { seenPlayers } from "../net/rooms.js";
import { connection } from "../net/socket.js";
import { adviseOnce } from "../profile/advice.js";
import { setTitle, throwIfLeft } from "../router.js";
import { gameList, gameRow } from "../ui/game-list.js";

const FIRST_PAGE_WAIT_MS = 500;

/** @param {GameSummary} game */
function outcome(game) {
  const { result, you } = game;
  if (!result) return "running";
  if (result.winner === null) return result.reason === "stones" ? "drawn" : "ended";
  if (isOneDevice(game)) return "ended";
  return result.winner === you ? "won" : "lost";
}

/**
 * The score, or what decided the game instead.
 * @param {GameSummary} game
 */
function ending({ result, stores, you }) {
  const key = `games.by.${result?.reason}`;
  return hasText(key) ? t(key) : stores && `${stores[you]}–${stores[otherSeat(you)]}`;
}

/** @param {GameSummary} game */
function row(game) {
  const when = new Date(game.started_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return gameRow({
    href: game.result ? `g/${game.game}` : `r/${game.room}`,
    opponent: opponentName(game),
    person: game.players[otherSeat(game.you)],
    outcome: outcome(game),
    about: `${t(`variant.${game.variant}`)} · ${when}`,
    score: [ending(game)],
  });
}

/** @param {string} [before] */
async function fetchPage(before) {
  const { games, next } = await connection.request({ type: "my_games", before });
  for (const { game, players } of games) seenPlayers.set(game, players);
  // A game that was taken back is continued by the next one, so only that is listed.
  return { rows: games.filter((game) => game.result?.reason !== "taken_back").map(row), next };
}

/** @type {import("../router.js").Page} */
export default async function gamesPage({ signal }) {
  await loadTexts("games");
  throwIfLeft(signal);
  setTitle(t("nav.games"));
  adviseOnce(signal);
  const play = h("a", { class: "ui-button ui-primary", href: "." }, t("games.play"));
  const { list, footer, loaded } = gameList(fetchPage, signal, h("p", {}, t("games.empty")), play);
  // The page waits briefly for its rows, so that it appears whole.
  await Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, FIRST_PAGE_WAIT_MS))]);
  return h("div", { class: "ui-page" }, h("h1", {}, t("nav.games")), list, footer);
}
