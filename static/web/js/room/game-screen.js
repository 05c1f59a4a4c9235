// A game in play or just over. The board takes each frame at once; the texts around it wait for its animation.

/** @import { Sides } from "../board/text.js" */
/** @import { Change, Room } from "./room.js" */

import { Board } from "../board/board.js";
import { GameLayout } from "../game/layout.js";
import { isOneDevice, sidesOf } from "../game/players.js";
import { seenPlayers } from "../net/rooms.js";
import { pushOffer } from "../push/start.js";
import { actions } from "./actions.js";
import { announcements } from "./announcements.js";
import { clock } from "./clock.js";
import { matchScore } from "./match.js";
import { phraseBubbles } from "./phrases.js";
import { players } from "./players.js";
import { ratings } from "./ratings.js";
import { can } from "./room.js";
import { rung } from "./rung.js";
import { status } from "./status.js";
import { wakeLock } from "./wake-lock.js";

/** @typedef {{ room: Room, board: Board, layout: GameLayout, offerMoves(): void, signal: AbortSignal }} GameScreen */
/** @typedef {(change: Change & { sides: Sides }) => void} Listener */
/**
 * A part of the screen. `now` is called as each frame arrives, and `shown` once the board has shown it.
 * @typedef {(screen: GameScreen) => { now?: Listener, shown?: Listener }} Part
 */

/** @type {Part[]} */
const PARTS = [
  players,
  status,
  actions,
  phraseBubbles,
  announcements,
  clock,
  matchScore,
  ratings,
  rung,
  wakeLock,
  pushOffer,
];

/**
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export function createGameScreen(room, signal) {
  const board = new Board({ signal, onPick: (pit) => room.move(pit) });
  const layout = new GameLayout(board);
  const parts = PARTS.map((part) => part({ room, board, layout, offerMoves, signal }));

  function offerMoves() {
    const { view } = room;
    if (view && view.you !== null && can(view, "move") && !room.moving) {
      board.offer({ seat: view.you, pits: view.legal, previews: view.previews });
    } else board.offer(null);
  }
  room.moveDropped.on(offerMoves);

  /** @param {Change} change */
  function showBoard({ view, before }) {
    const plies = before?.game === view.game ? view.ply - before.ply : NaN;
    if (plies === 1 && view.last) return board.play(view.last, view);
    // A resignation or a timeout leaves no move to wait for.
    if (plies === 0 && view.status === before?.status) return board.settled();
    return board.show(view, view.last);
  }

  /** @param {Change} change */
  function update(change) {
    const event = { ...change, sides: sidesOf(change.view, change.view.you) };
    seenPlayers.set(change.view.game, change.view.players);
    layout.setSides(event.sides);
    const shown = showBoard(change);
    offerMoves();
    for (const part of parts) part.now?.(event);
    shown.then(() => {
      if (signal.aborted) return;
      for (const part of parts) part.shown?.(event);
      Object.assign(layout.element.dataset, {
        oneDevice: isOneDevice(change.view),
        status: change.view.status,
        round: change.view.round,
        ply: change.view.ply,
      });
    });
  }

  return { element: layout.element, update };
}
