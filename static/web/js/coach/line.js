// A few moves that the coach shows on a board, at a pace that a child can follow. It has no DOM.

/** @import { BoardView, MoveView } from "protocol" */
/** @import { Board, Counts } from "../board/board.js" */

import { Cursor } from "../replay/cursor.js";

/** Each position stays this long, also where stones aren't animated. */
export const PAUSE_MS = 900;

/**
 * @template Start
 * @typedef {{ start: Start, plies: MoveView[] }} Moves
 */

/**
 * @template {Counts} [Start=BoardView]
 * @extends {Cursor<Moves<Start>>}
 */
export class Line extends Cursor {
  #board;
  /** Goes up to end the playing that is under way. */
  #run = 0;

  /**
   * @param {Board} board
   * @param {Start} start
   * @param {MoveView[]} moves
   */
  constructor(board, start, moves) {
    super({ start, plies: moves }, board);
    this.#board = board;
  }

  /** Shows the position before the moves, and then plays them. */
  playFromStart() {
    this.goTo(0, { jump: true });
    return this.playOn();
  }

  /** Plays the moves after the one on the board. Resolves once it has ended, or was stopped. */
  async playOn() {
    const run = ++this.#run;
    for (;;) {
      await this.#board.settled();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (run !== this.#run || this.ply === this.total) return;
      this.goTo(this.ply + 1);
    }
  }

  /** @param {number} by The player sets the pace from here on. */
  step(by) {
    this.stop();
    this.goTo(this.ply + by);
  }

  stop() {
    this.#run += 1;
  }
}
