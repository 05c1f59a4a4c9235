// The frame that a live game and a replay share: the board between its players, and a panel for words and buttons.

/** @import { Board } from "../board/board.js" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat, SEATS } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { t } from "../i18n.js";

const LONG_NAME = 12;

export class GameLayout {
  #board;
  #heading = h("h1", { class: "ui-visually-hidden" });
  #stage = h("div", { class: "board-stage" });
  #headline = h("p", { class: "game-headline" });
  #detail = h("p", { class: "game-detail" });
  /** Below the board, or beside it on a phone held sideways. */
  panel = h("div", { class: "game-panel" }, h("div", { class: "game-status" }, this.#headline, this.#detail));
  element = h("div", { class: "game" }, this.#heading, this.#stage, this.panel);

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    /** By seat. More may be added to `line`, after the name, and to `element`, at the far end. */
    this.seats = SEATS.map((seat) => {
      const name = h("bdi", { class: "game-name" });
      const line = h("div", { class: "game-name-line" }, name);
      const element = h("div", { class: "game-seat", "data-seat": seat }, h("div", {}, line, board.captions[seat]));
      return { name, line, element };
    });
  }

  /** @param {Sides} sides */
  setSides(sides) {
    this.#board.setSides(sides);
    for (const seat of SEATS) setText(this.seats[seat].name, sides.names[seat]);
    setText(this.#heading, t("game.title", { a: sides.names[0], b: sides.names[1] }));
    const [near, far] = [this.seats[sides.bottom].element, this.seats[otherSeat(sides.bottom)].element];
    if (this.#stage.firstChild !== far) fill(this.#stage, far, this.#board.element, near);
  }

  /**
   * @param {string} headline
   * @param {string} detail
   * @param {boolean} [stressed]
   */
  setStatus(headline, detail, stressed = false) {
    // A long name gives way, so that "won" or "to move" is never what gets cut off.
    const name = this.seats
      .map((seat) => seat.name.textContent)
      .find((it) => it.length > LONG_NAME && headline.includes(it));
    const at = name ? headline.indexOf(name) : 0;
    fill(this.#headline, headline.slice(0, at), name && h("bdi", {}, name), headline.slice(at + (name?.length ?? 0)));
    setText(this.#detail, detail);
    this.#headline.classList.toggle("game-stressed", stressed);
  }
}
