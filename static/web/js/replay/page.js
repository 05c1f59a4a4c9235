// The replay of a game. The address's fragment is the move, so that a reload stays there.

/** @import { Replay } from "protocol" */

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { Board } from "../board/board.js";
import { otherSeat, SEATS } from "../board/holes.js";
import { moveText } from "../board/text.js";
import { GameLayout } from "../game/layout.js";
import { reasonText, resultText, sidesOf } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { lastOf } from "../lists.js";
import { refusalText } from "../net/errors.js";
import { playerId } from "../net/identity.js";
import { messagePage, setTitle, throwIfLeft } from "../router.js";
import { replaceAddress } from "../ui/address.js";
import { controls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { loadReplay } from "./load.js";
import { moveStrip } from "./moves.js";
import { reviewLink } from "./review-link.js";

/** @typedef {{ cursor: Cursor, board: Board, layout: GameLayout, flip: () => void, signal: AbortSignal }} Viewer */
/** @typedef {(viewer: Viewer) => void} Part */

/** @type {Part[]} */
const PARTS = [moveStrip, controls, address, reviewLink];

/** @type {Part} */
function address({ cursor, signal }) {
  cursor.moved.on(() => replaceAddress(`g/${cursor.replay.record.game}${cursor.fragment}`, signal));
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
function viewer(replay, signal) {
  const { record, plies } = replay;
  const board = new Board({ signal });
  const layout = new GameLayout(board);
  const cursor = new Cursor(replay, board);
  let sides = sidesOf(record, SEATS.find((seat) => record.players[seat].id === playerId()) ?? null);
  layout.element.classList.add("replay");
  layout.setSides(sides);
  setTitle(t("game.title", { a: sides.names[0], b: sides.names[1] }));

  function flip() {
    sides = { ...sides, bottom: otherSeat(sides.bottom) };
    layout.setSides(sides);
  }

  const outcome = record.result ? resultText(sides, record.result, record.stores) : t("replay.running");
  cursor.moved.on(() => {
    const { ply, total } = cursor;
    const place = ply ? t("replay.at", { n: ply, total }) : t("replay.start");
    const ended = ply === total && record.result;
    if (ended) layout.setStatus(outcome, reasonText(sides, ended, lastOf(plies)?.steps ?? null));
    else layout.setStatus(place, `${t(`variant.${record.variant}`)} · ${outcome}`);
    if (cursor.move && !cursor.sown) announce(moveText(sides, cursor.move.steps));
    announce(ended ? `${place}. ${outcome}` : place);
    layout.setTurn(ended ? null : cursor.position.turn);
    layout.element.dataset.ply = String(ply);
  });

  for (const part of PARTS) part({ cursor, board, layout, flip, signal });
  cursor.goTo(Number.parseInt(location.hash.slice(1), 10) || 0, { jump: true });
  return layout.element;
}

/** @type {import("../router.js").Page} */
export default async function replayPage({ params: [game], signal }) {
  try {
    const [replay] = await Promise.all([loadReplay(game), loadTexts("replay")]);
    throwIfLeft(signal);
    return viewer(replay, signal);
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === "game_not_found")) throw error;
    return messagePage(t("room.missing"), refusalText(error.refusal));
  }
}
