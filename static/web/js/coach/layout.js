// The layout of a review, the analysis board and a puzzle: the board frame, buttons, the coach's note, and more below.

/** @import { Choice, Pit, Seat, Value } from "protocol" */
/** @import { Board } from "../board/board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tool } from "../game/toolbar.js" */

import { announce } from "../announce.js";
import { pitHole } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { BoardFrame } from "../game/frame.js";
import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { onShortcut } from "../keys.js";
import { setTitle } from "../router.js";
import { certainty, shortValue, valueText } from "./text.js";

/** @type {(value: Value) => string} */
const valueClass = ({ proven }) => (proven ? "coach-value" : "coach-value coach-estimate");

export class CoachLayout extends BoardFrame {
  #signal;
  #note = h("div", { class: "ui-card coach-note" });
  toolbar = new Toolbar(t("coach.tools"));
  main = h("div", { class: "coach-main" }, this.stage);
  more = h("div", { class: "coach-more" });
  element = h(
    "div",
    { class: "coach" },
    this.heading,
    this.main,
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
      announce([...line.childNodes].map((part) => part.textContent?.trim()).join(" "));
    }
  }

  /**
   * Writes each pit's value on it.
   * @param {Seat | null} seat
   * @param {Choice[]} choices Best first.
   * @param {Pit} [mistake]
   */
  showValues(seat, choices, mistake) {
    const { element } = this.board;
    for (const badge of element.querySelectorAll(".coach-value")) {
      badge.parentElement?.removeAttribute("aria-describedby");
      badge.remove();
    }
    if (seat === null) return;
    for (const { pit, value } of choices) {
      const rank = pit === mistake ? "mistake" : value.margin === choices[0].value.margin ? "best" : "other";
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
   * Buttons for stepping along a line of play, which the arrow keys press too.
   * @param {(by: number) => void} step
   * @returns {(atStart: boolean, atEnd: boolean) => Tool[]}
   */
  stepping(step) {
    this.board.hasArrows = false;
    onShortcut(({ key }) => {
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
