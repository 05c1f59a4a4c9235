// One puzzle. It comes with every move and its proven outcome, so nothing is asked of the server while it is played.

/** @import { Pit, PuzzleList, PuzzleView } from "protocol" */
/** @import { Child } from "../dom.js" */
/** @import { Tool } from "../game/toolbar.js" */

import { Board } from "../board/board.js";
import { pitHole } from "../board/holes.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { navigate } from "../router.js";
import { playTune } from "../sound.js";
import { replaceAddress } from "../ui/address.js";
import { CoachLayout, noteTitle } from "./layout.js";
import { analysisPath, puzzlePath } from "./links.js";
import { markSolved, solvedPuzzles } from "./solved.js";
import { reasonText } from "./text.js";

/** @typedef {"task" | "sowing" | "wrong" | "solved"} Tone */

/** @type {Map<string, number>} The step at which each unsolved puzzle was left, so that it waits for the player. */
const reached = new Map();

export class PuzzleBoard {
  #puzzle;
  #list;
  #signal;
  #board;
  #layout;
  #step = 0;
  /** How many hints this step has had: first the idea, then the pit. */
  #hints = 0;

  /**
   * @param {PuzzleView} puzzle
   * @param {PuzzleList} list
   * @param {AbortSignal} signal
   */
  constructor(puzzle, list, signal) {
    this.#puzzle = puzzle;
    this.#step = reached.get(puzzle.puzzle) ?? 0;
    this.#list = list;
    this.#signal = signal;
    this.#board = new Board({ signal, onPick: (pit) => this.#answer(pit) });
    this.#layout = new CoachLayout(this.#board, this.#title, signal);
    this.element = this.#layout.element;
    this.#layout.setSides({ bottom: 0, you: 0, names: [t("player.you"), t("player.opponent")] });
    const analysis = analysisPath(puzzle.variant, puzzle.steps[0].board.position);
    const actions = h(
      "div",
      { class: "coach-actions" },
      h("a", { class: "ui-button", href: "puzzles" }, icon("puzzle"), t("puzzles.all")),
      h("a", { class: "ui-button", href: analysis }, icon("analyse"), t("analysis.title")),
    );
    const ending = t(puzzle.variant === "mangala" ? "rules.end.mangala" : "rules.end.kalah");
    fill(this.#layout.more, h("p", { class: "ui-muted" }, `${t("puzzle.goal")} ${ending}`), actions);
    // The day's puzzle gets its own address, which still leads to it tomorrow.
    replaceAddress(puzzlePath(puzzle.variant, puzzle.puzzle), signal);
    this.#reset();
  }

  get #title() {
    const { puzzle, variant, theme } = this.#puzzle;
    return `${t(`variant.${variant}`)} · ${t(puzzle === this.#list.daily ? "puzzles.daily" : `theme.${theme}`)}`;
  }

  /** Puts the board back to the current step. */
  #reset() {
    this.#board.show(this.#puzzle.steps[this.#step].board);
    this.#ask(t(this.#step ? "puzzle.go_on" : "puzzle.task"));
  }

  #retry() {
    this.#reset();
    this.#board.focus();
  }

  /** @param {Child[]} text */
  #ask(...text) {
    const { attempts, answer } = this.#puzzle.steps[this.#step];
    const previews = attempts.map(({ steps }) => steps);
    this.#board.highlight(this.#hints > 1 ? [pitHole(0, answer)] : []);
    this.#board.offer({ seat: 0, pits: previews.map(({ pit }) => pit), previews });
    this.#say("task", ...text);
  }

  #hint() {
    const { merit, answer } = this.#puzzle.steps[this.#step];
    this.#hints += 1;
    const opening = this.#hints > 1 ? t("puzzle.hint.pit", { pit: answer }) : t("puzzle.hint.idea");
    this.#ask(h("strong", {}, opening), ` ${reasonText("merit", merit)}`);
  }

  /** @param {Pit} pit */
  async #answer(pit) {
    const { attempts, answer, replies } = this.#puzzle.steps[this.#step];
    const attempt = attempts.find(({ steps }) => steps.pit === pit);
    if (!attempt) return;
    const moves = pit === answer ? [attempt, ...replies] : [attempt];
    this.#board.highlight([]);
    this.#setTools("sowing");
    await Promise.all(moves.map(({ steps, after }) => this.#board.play(steps, after)));
    if (this.#signal.aborted) return;

    const { stores, turn } = moves[moves.length - 1].after;
    /** @type {(key: string) => HTMLElement} */
    const verdict = (key) => h("strong", {}, t(key));
    if (pit !== answer) {
      const outcome = t(attempt.margin ? "puzzle.loses" : "puzzle.draws", { pit, n: -attempt.margin });
      this.#say("wrong", verdict("puzzle.wrong"), ` ${outcome}`);
    } else if (this.#step + 1 < this.#puzzle.steps.length) {
      this.#step += 1;
      reached.set(this.#puzzle.puzzle, this.#step);
      this.#hints = 0;
      this.#ask(verdict("puzzle.right"), ` ${t("puzzle.go_on")}`);
    } else {
      markSolved(this.#puzzle.puzzle);
      reached.delete(this.#puzzle.puzzle);
      playTune("win");
      const ending = t(turn === null ? "puzzle.won" : "puzzle.safe", { mine: stores[0], theirs: stores[1] });
      this.#say("solved", verdict("puzzle.solved"), ` ${ending}`);
    }
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} text
   */
  #say(tone, ...text) {
    this.#layout.say(tone, noteTitle(this.#title, t(`level.${this.#puzzle.difficulty}`)), h("p", {}, ...text));
    this.#layout.setTurn(tone === "task" ? 0 : null);
    this.#layout.readAloud();
    this.#setTools(tone);
    if (tone !== "task") this.#layout.toolbar.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Tone} tone */
  #setTools(tone) {
    /** @type {Tool} */
    const next = { id: "next", icon: "forward", label: t("puzzle.next"), run: () => this.#goOn() };
    // One button changes its job, so that it keeps the keyboard's focus.
    /** @type {Tool} */
    const lead =
      tone === "wrong"
        ? { id: "lead", icon: "undo", label: t("common.retry"), run: () => this.#retry(), primary: true }
        : { id: "lead", icon: "hint", label: t("action.hint"), run: () => this.#hint(), disabled: tone === "sowing" };
    this.#layout.toolbar.set(tone === "solved" ? [{ ...next, primary: true }] : [lead, next]);
  }

  /** Goes to the next unsolved puzzle, of this set if it has one. */
  #goOn() {
    const { puzzle, variant } = this.#puzzle;
    const { sets } = this.#list;
    const solved = solvedPuzzles();
    /** @type {(ids: string[]) => string | undefined} */
    const after = (ids) => [...ids.slice(ids.indexOf(puzzle)), ...ids].find((id) => id !== puzzle && !solved.has(id));
    const own = sets.find(({ puzzles }) => puzzles.includes(puzzle))?.puzzles ?? [];
    const next = after(own) ?? after(sets.flatMap(({ puzzles }) => puzzles));
    navigate(next ? puzzlePath(variant, next) : "puzzles");
  }
}
