// A recorded game, and the current ply. It has no DOM.

/** @import { MoveView, Replay } from "protocol" */
/** @import { Board, Counts } from "../board/board.js" */

import { Emitter } from "../emitter.js";

/** @template {{ start: Counts, plies: MoveView[] }} [Game=Replay] */
export class Cursor {
  /** How many sowings are on the board. */
  ply = 0;
  /** Whether the board sowed the last step, and so has announced its move. */
  sown = false;
  moved = new Emitter();
  #board;

  /**
   * @param {Game} replay
   * @param {Board} board
   */
  constructor(replay, board) {
    this.replay = replay;
    this.#board = board;
  }

  get total() {
    return this.replay.plies.length;
  }

  /** The fragment of an address that opens at this ply. */
  get fragment() {
    return this.ply ? `#${this.ply}` : "";
  }

  /** @returns {Game["plies"][number] | null} The move that led here, or `null` at the start. */
  get move() {
    return this.replay.plies[this.ply - 1] ?? null;
  }

  /** @returns {Game["start"] | MoveView["after"]} */
  get position() {
    return this.move?.after ?? this.replay.start;
  }

  /**
   * One step forward is animated; any other is a jump.
   * @param {number} ply
   * @param {{ jump?: boolean }} [options]
   */
  goTo(ply, { jump = false } = {}) {
    const from = this.ply;
    this.ply = Math.max(0, Math.min(this.total, ply));
    if (this.ply === from && !jump) return;
    this.#board.finishAnimations();
    this.sown = this.ply === from + 1 && !jump;
    if (this.move && this.sown) this.#board.play(this.move.steps, this.position);
    else this.#board.show(this.position, this.move?.steps);
    this.moved.emit();
  }
}
