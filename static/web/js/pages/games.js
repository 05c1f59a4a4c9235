// "My games", newest first.

/** @import { GameSummary } from "protocol" */

import { otherSeat } from "../board/holes.js";
import { fill, h } from "../dom.js";
import { isOneDevice, opponentName } from "../game/players.js";
import { hasWords, language, t } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { setTitle } from "../router.js";

const PATIENCE_MS = 500;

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
  return hasWords(key) ? t(key) : stores && `${stores[you]}–${stores[otherSeat(you)]}`;
}

/** @param {GameSummary} game */
function row(game) {
  const { result } = game;
  const when = new Date(game.started_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const link = h(
    "a",
    { class: "list-row", "data-outcome": outcome(game), href: result ? `g/${game.game}` : `r/${game.room}` },
    h("strong", {}, h("bdi", {}, opponentName(game))),
    h("span", { class: "list-outcome" }, t(`games.${outcome(game)}`)),
    h("span", { class: "ui-note" }, `${t(`variant.${game.variant}`)} · ${when}`),
    h("span", { class: "ui-note" }, ending(game)),
  );
  return h("li", {}, link);
}

/** @type {import("../router.js").Page} */
export default async function gamesPage() {
  setTitle(t("nav.games"));
  const list = h("ul", { class: "list" });
  const end = h("div", { class: "ui-stack" });

  /** @param {string} [before] */
  async function load(before) {
    fill(end, h("p", { class: "ui-muted ui-loading" }, t("common.loading")));
    try {
      const { games, next } = await connection.request({ type: "my_games", before });
      // A game that was taken back lives on in the next.
      const rows = games.filter((game) => game.result?.reason !== "taken_back").map(row);
      list.append(...rows);
      if (before) rows[0]?.querySelector("a")?.focus();
      if (next) fill(end, h("button", { class: "ui-button", onclick: () => load(next) }, t("games.more")));
      else if (list.childElementCount) fill(end);
      else
        fill(end, h("p", {}, t("games.empty")), h("a", { class: "ui-button ui-primary", href: "." }, t("games.play")));
    } catch (error) {
      showFailure(error);
      fill(end, h("button", { class: "ui-button", onclick: () => load(before) }, t("common.retry")));
    }
  }
  // With its rows, the page can be scrolled to where the player left it.
  await Promise.race([load(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return h("div", { class: "ui-page" }, h("h1", {}, t("nav.games")), list, end);
}
