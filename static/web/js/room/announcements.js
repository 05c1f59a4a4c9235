// Announces a frame's changes to a screen reader, and marks a game's start and end with a tune and the focus.

import { announce, unsay } from "../announce.js";
import { SEATS } from "../board/holes.js";
import { moveText } from "../board/text.js";
import { seatName } from "../game/players.js";
import { t } from "../i18n.js";
import { playTune } from "../sound.js";
import { slowTimeText } from "./clock.js";
import { can } from "./room.js";
import { endingText, headline } from "./status.js";

/** @type {import("./game-screen.js").Part} */
export function announcements({ board }) {
  let statusText = () => "";
  board.readAloud.on(() => announce(statusText()));
  return {
    now({ view, before, sides }) {
      const deadline = view.clock_ms && performance.now() + view.clock_ms;
      /** @param {number} ms */
      const left = (ms) =>
        view.days ? t("clock.left", { time: slowTimeText(ms) }) : t("clock.low", { n: Math.ceil(ms / 1000) });
      statusText = () => `${headline(view, sides)}. ${deadline ? left(deadline - performance.now()) : ""}`.trim();
      board.whyIdle = () =>
        view.result ? headline(view, sides) : t(view.you === null ? "error.not_a_player" : "error.not_your_turn");

      for (const seat of SEATS) {
        const old = before && seatName(before, seat);
        if (old && old !== sides.names[seat]) unsay(old);
      }

      const [a, b] = sides.names;
      const sameGame = before?.game === view.game;
      if (!sameGame && !view.result) {
        const takenBack = before?.status === "playing" && can(before, "take_back");
        announce(takenBack ? t("reason.taken_back") : t("room.started", { a, b }));
        if (view.days) announce(`${t("slow.kind", { n: view.days })} ${t("slow.leave")}`);
        if (view.repeat) announce(t("rating.repeat"));
        if (!takenBack && view.ply === 0) playTune("start");
        if (!takenBack && view.you !== null) board.focus();
      }
      // The board announces a move that it sows, but not the last of several that were missed.
      if (sameGame && view.ply > before.ply + 1 && view.last) announce(moveText(sides, view.last));
      if (view.result) {
        const isNews = !sameGame || !before.result || view.match?.claimed !== before.match?.claimed;
        if (isNews) announce(`${headline(view, sides)}. ${endingText(view, sides, null)}`);
      } else if (!sameGame || (view.ply !== before.ply && view.turn === view.you)) announce(headline(view, sides));
      if (!sameGame) return;

      for (const seat of SEATS) {
        const online = view.players[seat]?.online;
        if (view.days || seat === view.you || online === before.players[seat]?.online) continue;
        announce(t(online ? "player.back" : "player.left", { name: sides.names[seat] }));
      }
      if (!view.result && !view.previews !== !before.previews) {
        announce(t(view.previews ? "room.previews.on" : "room.previews.off"));
      }
    },
    shown({ view, before, sides }) {
      if (!view.result || before?.status !== "playing" || view.result.reason === "taken_back") return;
      playTune(view.result.winner !== null && (sides.you ?? view.result.winner) === view.result.winner ? "win" : "end");
    },
  };
}
