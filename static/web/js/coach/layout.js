// The layout of a review, the analysis board and a puzzle: the board frame, buttons, the coach's note, and more below.

/** @import { BoardView, Cause, Choice, MoveView, Pit, Seat, Value } from "protocol" */
/** @import { Board } from "../board/board.js" */
/** @import { Sides } from "../board/text.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tool } from "../game/toolbar.js" */

import { announce } from "../announce.js";
import { pitHole } from "../board/holes.js";
import { moveText } from "../board/text.js";
import { fill, h, setText } from "../dom.js";
import { BoardFrame } from "../game/frame.js";
import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { onShortcut } from "../keys.js";
import { setTitle } from "../router.js";
import { Line } from "./line.js";
import { certainty, shortValue, valueText } from "./text.js";

/** @type {(value: Value) => string} */
const valueClass = ({ proven }) => (proven ? "coach-value" : "coach-value coach-estimate");

export class CoachLayout extends BoardFrame {
  #signal;
  #note = h("div", { class: "ui-card coach-note" });
  toolbar = new Toolbar(t("coach.tools"));
  /** @type {Sides | null} */
  #sides = null;
  /** @type {Line | null} The moves that are on the board in place of the page's own position. */
  line = null;
  more = h("div", { class: "coach-more" });
  element = h(
    "div",
    { class: "coach" },
    this.heading,
    h("div", { class: "coach-main" }, this.stage),
    h("div", { class: "coach-side" }, this.toolbar.element, this.#note, this.more),
  );

  /**
   * @param {Board} board
   * @param {string} title
   * @param {AbortSignal} signal
   */
  constructor(board, title, signal) {
    super(board);
    this.#signal = signal;
    setText(this.heading, title);
    setTitle(title);
    signal.addEventListener("abort", () => this.line?.stop());
  }

  /** @param {Sides} sides */
  setSides(sides) {
    super.setSides(sides);
    this.#sides = sides;
  }

  /**
   * Gives the board to a line of play, with a ring on the pit that its cause is about. The caller plays it.
   * @param {BoardView} start
   * @param {MoveView[]} moves
   * @param {Cause | null} [cause]
   */
  openLine(start, moves, cause) {
    this.closeLine();
    const line = new Line(this.board, start, moves);
    line.moved.on(() => {
      this.setTurn(line.position.turn);
      if (this.#sides && !line.sown) announce(line.move ? moveText(this.#sides, line.move.steps) : t("watch.start"));
    });
    this.showValues(null, []);
    if (cause && "pit" in cause) this.board.highlight([pitHole(moves[0].steps.seat, cause.pit)]);
    this.line = line;
    return line;
  }

  closeLine() {
    this.line?.stop();
    this.line = null;
    this.board.highlight([]);
  }

  /**
   * @param {string} tone Colours the note's edge.
   * @param {Child[]} lines
   */
  say(tone, ...lines) {
    this.#note.dataset.tone = tone;
    fill(this.#note, ...lines);
  }

  readAloud() {
    for (const line of this.#note.children) {
      const between = line.matches(".coach-note-title") ? ". " : " ";
      announce([...line.childNodes].map((part) => part.textContent?.trim()).join(between));
    }
  }

  /**
   * Writes each pit's value on it.
   * @param {Seat | null} seat
   * @param {Choice[]} choices Best first.
   * @param {{ mistake?: Pit, better?: Pit }} [marks] By default the best pits are marked.
   */
  showValues(seat, choices, { mistake, better } = {}) {
    const { element } = this.board;
    for (const badge of element.querySelectorAll(".coach-value")) {
      badge.parentElement?.removeAttribute("aria-describedby");
      badge.remove();
    }
    if (seat === null) return;
    for (const { pit, value } of choices) {
      const isBest = better ? pit === better : value.margin === choices[0].value.margin;
      const rank = pit === mistake ? "mistake" : isBest ? "best" : "other";
      const id = `value-${pit}`;
      const badge = h("span", {
        class: valueClass(value),
        "data-rank": rank,
        "data-text": shortValue(value),
      });
      badge.append(h("span", { id, hidden: true }, valueText(value)));
      const hole = element.querySelector(`[data-hole="${pitHole(seat, pit)}"]`);
      hole?.setAttribute("aria-describedby", id);
      hole?.append(badge);
    }
  }

  /**
   * Buttons for stepping along a line of play, which the arrow keys press too, unless the board has them.
   * @param {(by: number) => void} step
   * @returns {(atStart: boolean, atEnd: boolean) => Tool[]}
   */
  stepping(step) {
    this.board.hasArrows = false;
    onShortcut(({ key }) => {
      if (this.board.hasArrows) return;
      if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
    }, this.#signal);
    /** @type {(id: "back" | "forward", by: number, disabled: boolean) => Tool} */
    const tool = (id, by, disabled) => {
      return { id, icon: id, label: t(`replay.${id}`), iconOnly: true, repeats: true, run: () => step(by), disabled };
    };
    return (atStart, atEnd) => [tool("back", -1, atStart), tool("forward", 1, atEnd)];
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
