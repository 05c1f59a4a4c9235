// What every page with two players has: the board between their names. A game and the coach each extend it.

/** @import { Seat } from "protocol" */
/** @import { Board } from "../board/board.js" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat, SEATS } from "../board/holes.js";
import { boardStage } from "../board/stage.js";
import { fill, h, setText } from "../dom.js";
import { personMark } from "./players.js";

export class BoardFrame {
  heading = h("h1", { class: "ui-visually-hidden" });
  stage = boardStage();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** By seat. A page may add to `line`, after the name, and to `element`, at the far end. */
    this.seats = SEATS.map((seat) => {
      const name = h("bdi", { class: "game-name" });
      const line = h("div", { class: "game-name-line" }, name);
      const element = h("div", { class: "game-seat", "data-seat": seat }, h("div", {}, line, board.captions[seat]));
      return { name, line, element };
    });
  }

  /** @param {Sides} sides */
  setSides(sides) {
    this.board.setSides(sides);
    this.seats.forEach(({ name, line }, seat) => {
      setText(name, sides.names[seat]);
      const [old, mark] = [line.querySelector(".game-mark"), personMark(sides.players?.[seat])];
      // A picture that was replaced at each move would flicker.
      if (old?.isEqualNode(mark)) return;
      old?.remove();
      if (mark) name.before(mark);
    });
    const [near, far] = [this.seats[sides.bottom].element, this.seats[otherSeat(sides.bottom)].element];
    if (this.stage.firstChild !== far) fill(this.stage, far, this.board.element, near);
  }

  /** @param {Seat | null} turn */
  setTurn(turn) {
    for (const seat of SEATS) this.seats[seat].element.classList.toggle("game-to-move", seat === turn);
    this.stage.classList.toggle(
      "game-far-to-move",
      turn !== null && this.seats[turn].element === this.stage.firstChild,
    );
  }
}
