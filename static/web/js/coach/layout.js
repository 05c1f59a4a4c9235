// The frame that a review, the analysis board and a puzzle share: a board, its buttons, the coach's note, and more below.

/** @import { Choice, Pit, Seat, Value } from "protocol" */
/** @import { Board } from "../board/board.js" */
/** @import { Sides } from "../board/text.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tool } from "../game/toolbar.js" */

import { announce } from "../announce.js";
import { otherSeat, pitHole, SEATS } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { onShortcut } from "../keys.js";
import { BASE, setTitle } from "../router.js";
import { certainty, shortValue, worthText } from "./text.js";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 150;

/** @type {(value: Value) => string} */
const valueClass = ({ proven }) => (proven ? "coach-value" : "coach-value coach-estimate");

export class Study {
  #board;
  #signal;
  #seats;
  #addressTimer = 0;
  #heading = h("h1", { class: "ui-visually-hidden" });
  #stage = h("div", { class: "board-stage" });
  #note = h("div", { class: "ui-card coach-note" });
  toolbar = new Toolbar(t("coach.tools"));
  main = h("div", { class: "coach-main" }, this.#stage);
  more = h("div", { class: "coach-more" });
  element = h(
    "div",
    { class: "coach" },
    this.#heading,
    this.main,
    h("div", { class: "coach-side" }, this.toolbar.element, this.#note, this.more),
  );

  /**
   * @param {Board} board
   * @param {string} title
   * @param {AbortSignal} signal
   */
  constructor(board, title, signal) {
    this.#board = board;
    this.#signal = signal;
    this.#seats = SEATS.map((seat) => {
      const name = h("bdi", { class: "game-name" });
      return { name, element: h("div", { class: "game-seat", "data-seat": seat }, name, board.captions[seat]) };
    });
    setText(this.#heading, title);
    setTitle(title);
  }

  /** @param {Sides} sides */
  setSides(sides) {
    this.#board.setSides(sides);
    for (const seat of SEATS) setText(this.#seats[seat].name, sides.names[seat]);
    fill(
      this.#stage,
      this.#seats[otherSeat(sides.bottom)].element,
      this.#board.element,
      this.#seats[sides.bottom].element,
    );
  }

  /** @param {Seat | null} turn */
  setTurn(turn) {
    for (const seat of SEATS) this.#seats[seat].element.classList.toggle("game-to-move", seat === turn);
  }

  /**
   * @param {string} mood Colours the note's edge.
   * @param {Child[]} lines
   */
  say(mood, ...lines) {
    this.#note.dataset.mood = mood;
    fill(this.#note, ...lines);
  }

  readAloud() {
    for (const line of this.#note.children) {
      announce([...line.childNodes].map((part) => part.textContent?.trim()).join(" "));
    }
  }

  /**
   * Writes each pit's value on it.
   * @param {Seat | null} seat
   * @param {Choice[]} choices Best first.
   * @param {Pit} [blamed]
   */
  showValues(seat, choices, blamed) {
    const { element } = this.#board;
    for (const badge of element.querySelectorAll(".coach-value")) {
      badge.parentElement?.removeAttribute("aria-describedby");
      badge.remove();
    }
    if (seat === null) return;
    for (const { pit, value } of choices) {
      const rank = pit === blamed ? "blamed" : value.margin === choices[0].value.margin ? "best" : "other";
      const id = `worth-${pit}`;
      const badge = h("span", {
        class: valueClass(value),
        "data-rank": rank,
        "data-text": shortValue(value),
      });
      badge.append(h("span", { id, hidden: true }, worthText(value)));
      const hole = element.querySelector(`[data-hole="${pitHole(seat, pit)}"]`);
      hole?.setAttribute("aria-describedby", id);
      hole?.append(badge);
    }
  }

  /**
   * Buttons for stepping along a line of play, which the arrow keys press too.
   * @param {(by: number) => void} step
   * @returns {(atStart: boolean, atEnd: boolean) => Tool[]}
   */
  stepping(step) {
    onShortcut(({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
    }, this.#signal);
    /** @type {(id: "back" | "forward", by: number, disabled: boolean) => Tool} */
    const tool = (id, by, disabled) => {
      return { id, icon: id, label: t(`replay.${id}`), iconOnly: true, repeats: true, run: () => step(by), disabled };
    };
    return (atStart, atEnd) => [tool("back", -1, atStart), tool("forward", 1, atEnd)];
  }

  /**
   * Makes the address lead back to what is on the board.
   * @param {string} path
   */
  keepPlace(path) {
    clearTimeout(this.#addressTimer);
    const write = () => this.#signal.aborted || history.replaceState(null, "", new URL(path, BASE));
    this.#addressTimer = setTimeout(write, ADDRESS_DELAY_MS);
  }
}

/**
 * The first line of a note.
 * @param {string} title
 * @param {string} [tag]
 */
export const noteTitle = (title, tag) =>
  h("p", { class: "coach-note-title" }, h("strong", {}, title), tag && h("span", { class: "ui-tag" }, tag));

/** What the marks on a value mean. */
export function legend() {
  /** @type {(proven: boolean) => HTMLElement} */
  const entry = (proven) => {
    const value = { margin: 4, proven };
    const sample = h("span", { class: valueClass(value) }, shortValue(value));
    return h("p", {}, sample, h("span", {}, t(`legend.${certainty(value)}`)));
  };
  return h("div", { class: "coach-legend ui-muted" }, entry(true), entry(false));
}
