// The board of a puzzle, or of one of the player's own mistakes. It comes with every move and what follows it, so the
// server is only told how it went.

/** @import { BoardView, ExerciseOption, ExerciseView, MoveView, Pit, Progress, PuzzleTry } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Child } from "../dom.js" */
/** @import { Tool } from "../game/toolbar.js" */

import { Board } from "../board/board.js";
import { pitHole } from "../board/holes.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { sendTry } from "../learn/progress.js";
import { attempt, showFailure } from "../net/errors.js";
import { playTune } from "../sound.js";
import { setHelped, wasHelped } from "./helped.js";
import { CoachLayout, noteTitle } from "./layout.js";
import { analysisPath } from "./links.js";
import { Solving } from "./solving.js";
import { causeText, ideaText, isPlain } from "./text.js";
import { watchLine } from "./watch.js";

/** @typedef {"task" | "sowing" | "watching" | "wrong" | "solved"} Tone */
/** @typedef {Pick<Tool, "icon" | "label" | "run">} Way */

/**
 * @typedef {object} Setting What differs between a puzzle and practice.
 * @property {"try_puzzle" | "try_practice"} request
 * @property {string} title
 * @property {string} tag
 * @property {string} task
 * @property {boolean} mustWin Whether the right moves are those that win, and not only the better ones.
 * @property {HTMLElement[]} [links]
 * @property {HTMLElement[]} [spoilers] Links that give the answer away.
 * @property {(wasHelped: boolean) => string} [afterword] For when it is solved.
 * @property {(progress: Progress | null) => Way[]} ways On from a solved one, the main way first. The progress is
 *   the server's answer to the try, once there is one.
 * @property {Way} [skip]
 */

/** Of the 48 stones. */
const WINNING_STORE = 25;

/** @type {Map<string, Solving>} Each unsolved exercise as it was left, so that it waits for the player. */
const unsolved = new Map();

/** @type {(moves: MoveView[]) => BoardView} */
const endOf = (moves) => moves[moves.length - 1].after;

/** @type {(line: MoveView[]) => boolean} Whether the game ends before the solver moves again. */
const isLastMove = (line) => endOf(line).turn === null && line.slice(1).every(({ steps }) => steps.seat !== 0);

export class ExerciseBoard {
  #key;
  #solving;
  #setting;
  #signal;
  #board;
  #layout;
  #stepTools;
  /** @type {Sides} */
  #sides = { bottom: 0, you: 0, names: [t("player.you"), t("player.opponent")] };
  /** @type {Tone} */
  #tone = "task";
  #stopWatching = () => {};
  #analysis;
  /** @type {Promise<unknown>} What comes next depends on how this one went. */
  #recorded = Promise.resolve();
  /** @type {Progress | null} */
  #progress = null;

  /**
   * @param {ExerciseView} exercise
   * @param {Setting} setting
   * @param {AbortSignal} signal
   */
  constructor(exercise, setting, signal) {
    this.#key = `${setting.request} ${exercise.variant} ${exercise.id}`;
    this.#solving = unsolved.get(this.#key) ?? new Solving(exercise);
    unsolved.set(this.#key, this.#solving);
    this.#setting = setting;
    this.#signal = signal;
    this.#board = new Board({ signal, onPick: (pit) => this.#answer(pit) });
    this.#layout = new CoachLayout(this.#board, setting.title, signal);
    this.#stepTools = this.#layout.stepping((by) => this.#layout.line?.step(by));
    this.element = this.#layout.element;
    this.#layout.setSides(this.#sides);
    this.#analysis = h("a", { class: "ui-button" }, icon("analyse"), t("analysis.title"));
    const spoilers = [...(setting.spoilers ?? []), this.#analysis];
    for (const link of spoilers) link.addEventListener("click", () => this.#isOpen && this.#noteHelp());
    const ending = t(exercise.variant === "mangala" ? "rules.end.mangala" : "rules.end.kalah");
    const actions = h("div", { class: "coach-actions" }, ...(setting.links ?? []), ...spoilers);
    fill(this.#layout.more, h("p", { class: "ui-muted" }, ending), actions);
    this.#reset();
  }

  /** The move that a hint gives, which is always a good one. */
  get #idea() {
    return /** @type {Extract<ExerciseOption, { result: "good" }>} */ (this.#solving.step.options[0]);
  }

  /** Whether the player has yet to make this try. */
  get #isOpen() {
    return this.#tone !== "wrong" && this.#tone !== "solved";
  }

  #noteHelp() {
    this.#solving.isHelped = true;
    setHelped(this.#key, true);
  }

  /** @param {PuzzleTry} tried */
  async #record(tried) {
    const { progress } = await sendTry(this.#setting.request, tried);
    setHelped(this.#key, false);
    this.#progress = progress;
    if (!this.#signal.aborted) this.#drawTools();
  }

  /** @type {(way: Way) => Way} The same way on, taken once the server has the try. */
  #afterRecord(way) {
    const run = async () => {
      await this.#recorded;
      if (!this.#signal.aborted) await way.run();
    };
    return { ...way, run: () => attempt(run) };
  }

  /** Puts the board back to the current step. */
  #reset() {
    this.#layout.closeLine();
    this.#board.show(this.#solving.step.board);
    this.#ask(this.#solving.hasBegun ? t("puzzle.go_on") : this.#setting.task);
  }

  #retry() {
    this.#reset();
    this.#board.focus();
  }

  /** @param {Child[]} text */
  #ask(...text) {
    const { board, options } = this.#solving.step;
    const previews = options.map(({ line }) => line[0].steps);
    this.#board.offer({ seat: 0, pits: options.map(({ pit }) => pit), previews });
    this.#linkAnalysis(board);
    this.#layout.setTurn(0);
    this.#say("task", ...text);
  }

  /** First the idea, if it can be put in words, and then the move with what follows it. */
  #hint() {
    const [idea, { board }] = [this.#idea, this.#solving.step];
    this.#solving.takeHint();
    this.#noteHelp();
    if (this.#solving.hints === 1 && isPlain(idea.merit)) {
      return this.#ask(h("strong", {}, t("puzzle.hint.idea")), ` ${ideaText(idea)}`);
    }
    const restore = () => {
      this.#board.show(board);
      this.#board.highlight([pitHole(0, idea.pit)]);
      this.#ask(h("strong", {}, t("puzzle.hint.pit", { pit: idea.pit })), ` ${ideaText(idea)}`);
    };
    this.#stopWatching = watchLine(this.#board, board, idea.line, restore, this.#signal);
    this.#say("watching", h("strong", {}, `${t("watch.title", { pit: idea.pit })}:`), ` ${ideaText(idea)}`);
  }

  /** @param {Pit} pit */
  async #answer(pit) {
    const { board, options, replies } = this.#solving.step;
    const option = options.find((it) => it.pit === pit);
    if (!option) return;
    this.#solving.isHelped ||= wasHelped(this.#key);
    const tried = this.#solving.play(option);
    if (tried) this.#recorded = this.#record(tried).catch(showFailure);
    // The server now knows all that there is to remember, unless some steps are done and others left.
    if (tried && (option.result === "good" || !this.#solving.hasBegun)) unsolved.delete(this.#key);
    else unsolved.set(this.#key, this.#solving);
    this.#tone = "sowing";
    this.#drawTools();

    const moves = tried ? option.line : [option.line[0], ...replies];
    // The defence to a right move comes at once, as in a game.
    const atOnce = option.result === "good" && (!tried || isLastMove(moves)) ? moves.length : 1;
    const line = this.#layout.openLine(board, moves, option.result === "wrong" ? option.cause : null);
    line.moved.on(() => {
      this.#linkAnalysis(line.position, line.move);
      this.#drawTools();
    });
    while (line.ply < atOnce) {
      line.step(1);
      await this.#board.settled();
      if (this.#signal.aborted) return;
    }

    if (!tried) {
      this.#layout.closeLine();
      this.#ask(h("strong", {}, t("puzzle.right")), ` ${t("puzzle.go_on")}`);
    } else if (option.result === "wrong") {
      this.#say("wrong", h("strong", {}, t("puzzle.wrong")), ` ${this.#whyWrong(option)}`);
      line.playOn();
    } else {
      playTune("win");
      const afterword = this.#setting.afterword?.(tried.hinted) ?? "";
      this.#say(
        "solved",
        h("strong", {}, t("puzzle.solved")),
        ` ${this.#whyRight(option, line.position)} ${afterword}`,
      );
    }
  }

  /** @param {Extract<ExerciseOption, { result: "wrong" }>} option */
  #whyWrong({ cause, line, margin, was_played }) {
    const { stores, turn } = endOf(line);
    const [mine, theirs] = stores;
    const isSilent = turn === null ? mine > theirs : !this.#setting.mustWin;
    const outcome =
      turn === null
        ? t(mine === theirs ? "puzzle.over.drawn" : "puzzle.over.lost", { mine, theirs })
        : t(margin ? "puzzle.loses" : "puzzle.draws", { n: -margin });
    const why = (cause || line.length > 1) && causeText(this.#sides, this.#solving.exercise.variant, cause, line);
    return [was_played && t("practice.same"), why, !isSilent && outcome].filter(Boolean).join(" ");
  }

  /**
   * @param {Extract<ExerciseOption, { result: "good" }>} option
   * @param {BoardView} board
   */
  #whyRight(option, { stores, turn }) {
    const [mine, theirs] = stores;
    const idea = ideaText(option);
    if (mine < WINNING_STORE) return isPlain(option.merit) ? t("puzzle.why", { idea }) : idea;
    return t(turn === null ? "puzzle.over.won" : "puzzle.safe", { mine, theirs });
  }

  /**
   * @param {BoardView} board
   * @param {MoveView | null} [last]
   */
  #linkAnalysis(board, last) {
    this.#analysis.setAttribute("href", analysisPath(this.#solving.exercise.variant, board, 0, last));
  }

  /**
   * @param {Tone} tone
   * @param {Child[]} text
   */
  #say(tone, ...text) {
    const { title, tag } = this.#setting;
    this.#tone = tone;
    this.#layout.say(tone, noteTitle(title, tag), h("p", {}, ...text));
    this.#layout.readAloud();
    this.#drawTools();
    const lead = /** @type {HTMLElement | null} */ (this.#layout.toolbar.element.querySelector(".ui-primary"));
    lead?.focus({ preventScroll: true });
  }

  #drawTools() {
    this.#board.hasArrows = this.#isOpen;
    this.#layout.toolbar.set(this.#tools);
  }

  /** @returns {(Tool | false)[]} One button, "lead", changes its job, so that it keeps the keyboard's focus. */
  get #tools() {
    const [{ line }, { ways, skip }] = [this.#layout, this.#setting];
    const hasMore = line !== null && line.total > 1;
    /** @type {(label: string) => Tool | false} */
    const watch = (label) => hasMore && { id: "watch", icon: "play", label, run: () => line.playFromStart() };
    switch (this.#tone) {
      case "wrong":
        return [
          ...(hasMore ? this.#stepTools(line.ply === 0, line.ply === line.total) : []),
          watch(t("watch.again")),
          { id: "lead", icon: "undo", label: t("common.retry"), run: () => this.#retry(), primary: true },
        ];
      case "solved": {
        const [onward, aside] = ways(this.#progress).map((way) => this.#afterRecord(way));
        return [
          watch(t("watch.short")),
          aside ? { id: "aside", ...aside } : false,
          { id: "lead", ...onward, primary: true },
        ];
      }
      case "watching":
        return [{ id: "lead", icon: "close", label: t("watch.stop"), run: this.#stopWatching, primary: true }];
      default: {
        const disabled = this.#tone === "sowing";
        return [
          { id: "lead", icon: "hint", label: t("action.hint"), run: () => this.#hint(), disabled },
          skip ? { id: "skip", ...this.#afterRecord(skip) } : false,
        ];
      }
    }
  }
}
