// `analysis/VARIANT/POSITION`: a board on which both sides can be played, with the value of each pit.

/** @import { Analysis, BoardView, MoveView, Pit, Seat, ServerMessage, Variant } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { announce } from "../announce.js";
import { fetchJson, fetchPosition, Refused } from "../api.js";
import { Board } from "../board/board.js";
import { fill, h, setText } from "../dom.js";
import { resultText } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { messagePage, pageTitle, throwIfLeft } from "../router.js";
import { settings } from "../settings.js";
import { replaceAddress } from "../ui/address.js";
import { shareDialog } from "../ui/share.js";
import { askCoach } from "./ask.js";
import { editPosition } from "./editor.js";
import { CoachLayout, legend, noteTitle } from "./layout.js";
import { analysisPath, TOP_TO_MOVE } from "./links.js";
import { certainty, choiceText, ideaText, leadText, meritText } from "./text.js";
import { watchLine } from "./watch.js";

/** @typedef {{ board: BoardView, move?: MoveView, analysis?: Analysis }} LineNode */

class AnalysisView {
  #variant;
  #signal;
  #board;
  #layout;
  #stepTools;
  /** @type {Sides} */
  #sides;
  /** @type {LineNode[]} The moves tried so far. A different move cuts off those after it. */
  #line;
  #at = 0;
  #asking = new AbortController();
  /** @type {(() => void) | null} */
  #stopWatching = null;
  #choices = h("ol");
  #watchButton = h("button", { class: "ui-button", onclick: () => this.#watch() });

  /**
   * @param {Variant} variant
   * @param {BoardView} board Its mover is seat 0.
   * @param {Seat} bottom
   * @param {AbortSignal} signal
   */
  constructor(variant, board, bottom, signal) {
    this.#variant = variant;
    this.#signal = signal;
    this.#line = [{ board }];
    const [near, far] = [t("analysis.bottom"), t("analysis.top")];
    this.#sides = { bottom, you: null, names: bottom ? [far, near] : [near, far] };
    this.#board = new Board({ signal, onPick: (pit) => this.#play(pit) });
    this.#layout = new CoachLayout(this.#board, t("analysis.title"), signal);
    this.#stepTools = this.#layout.stepping((by) => this.#line[this.#at + by] && this.#goTo(this.#at + by));
    this.element = this.#layout.element;
    this.element.classList.add("coach-valued");
    this.#layout.setSides(this.#sides);
    fill(this.#layout.more, this.#watchButton, h("h2", {}, t("analysis.pits")), this.#choices, legend());
    signal.addEventListener("abort", () => this.#asking.abort());
    this.#goTo(0);
  }

  /** @param {Pit} pit */
  #play(pit) {
    const move = this.#line[this.#at].analysis?.moves.find(({ steps }) => steps.pit === pit);
    if (!move) return;
    const next = this.#at + 1;
    if (this.#line[next]?.move?.steps.pit !== pit) this.#line.splice(next, Infinity, { board: move.after, move });
    this.#goTo(next);
  }

  /** @param {number} at */
  #goTo(at) {
    const { board, move, analysis } = this.#line[at];
    this.#stopWatching?.();
    this.#board.finishAnimations();
    if (move && at === this.#at + 1) this.#board.play(move.steps, board);
    else this.#board.show(board, move?.steps);
    this.#at = at;
    replaceAddress(this.#path, this.#signal);
    this.#asking.abort();
    this.#draw();
    if (analysis?.done || board.turn === null) this.#layout.readAloud();
    else this.#ask(this.#line[at], board.turn);
  }

  get #path() {
    const { board, move } = this.#line[this.#at];
    return analysisPath(this.#variant, board, this.#sides.bottom, move);
  }

  /**
   * @param {LineNode} node
   * @param {Seat} turn
   */
  #ask(node, turn) {
    const [variant, { position }] = [this.#variant, node.board];
    /** @param {ServerMessage} message */
    const onMessage = (message) => {
      if (message.type !== "analysis" || message.variant !== variant) return false;
      if (message.board.position !== position || message.board.turn !== turn) return false;
      node.analysis = message;
      this.#draw();
      if (message.done) this.#layout.readAloud();
      return message.done;
    };
    let said = "";
    /** @param {string} why */
    const onRefused = (why) => {
      if (why !== said) announce(why);
      said = why;
      this.#draw(why);
    };
    this.#asking = new AbortController();
    askCoach({ type: "analyse", variant, position, turn }, { onMessage, onRefused }, this.#asking.signal);
  }

  #watch() {
    const { board, move, analysis } = this.#line[this.#at];
    if (this.#stopWatching || !analysis?.idea) return this.#stopWatching?.();
    const restore = () => {
      this.#stopWatching = null;
      this.#board.show(board, move?.steps);
      this.#draw();
    };
    this.#layout.showValues(null, []);
    this.#stopWatching = watchLine(this.#board, board, analysis.idea.line, restore, this.#signal);
    setText(this.#watchButton, t("watch.stop"));
    scrollTo(0, 0);
  }

  /** @param {string} [refusal] */
  #draw(refusal) {
    const [layout, { board, analysis }] = [this.#layout, this.#line[this.#at]];
    const choices = analysis?.advice?.choices ?? [];
    const previews = analysis?.moves.map(({ steps }) => steps) ?? [];
    this.#board.offer(
      board.turn === null ? null : { seat: board.turn, pits: previews.map(({ pit }) => pit), previews },
    );
    this.element.dataset.done = String(analysis?.done ?? board.turn === null);
    layout.setTurn(board.turn);
    layout.showValues(board.turn, choices);
    layout.say("", ...this.#note(refusal));
    fill(this.#choices, ...choices.map((choice) => h("li", {}, choiceText(choice))));
    this.#watchButton.hidden = !analysis?.idea;
    setText(this.#watchButton, t("watch.title", { pit: analysis?.idea?.line[0].steps.pit ?? 0 }));
    const playBest = () => this.#play(choices[0].pit);
    const edit = () => editPosition(this.#variant, board, this.#sides, this.#signal);
    layout.toolbar.set([
      ...this.#stepTools(this.#at === 0, this.#at === this.#line.length - 1),
      { id: "best", icon: "play", label: t("analysis.play"), run: playBest, repeats: true, disabled: !choices.length },
      { id: "edit", icon: "settings", label: t("analysis.edit"), run: edit },
      { id: "share", icon: "share", label: t("analysis.share"), run: () => this.#share() },
    ]);
  }

  /** @param {string} [refusal] */
  #note(refusal) {
    const { board, analysis } = this.#line[this.#at];
    const { stores, turn } = board;
    if (turn === null) {
      const winner = stores[0] === stores[1] ? null : stores[0] > stores[1] ? 0 : 1;
      return [noteTitle(resultText(this.#sides, { winner, reason: "stones" }, stores))];
    }
    const title = `${t(`variant.${this.#variant}`)} · ${t("turn.other", { name: this.#sides.names[turn] })}`;
    if (refusal || !analysis?.advice) return [noteTitle(title), h("p", {}, refusal ?? t("coach.thinking"))];
    const { choices, merit } = analysis.advice;
    // A proven pit says nothing certain of the position while another might still beat it.
    const value = { ...choices[0].value, proven: choices.every((choice) => choice.value.proven) };
    const best = h("strong", {}, t(`analysis.best.${certainty(value)}`, { pit: choices[0].pit }));
    return [
      noteTitle(title, t(analysis.done ? `coach.${certainty(value)}` : "coach.thinking")),
      h("p", {}, leadText(this.#sides, value, turn)),
      h("p", {}, best, ` ${analysis.idea ? ideaText(analysis.idea) : meritText(merit)}`),
    ];
  }

  #share() {
    const path = this.#path;
    shareDialog(
      { title: t("analysis.share.title"), path, label: t("analysis.link"), message: `${pageTitle} · Mangala` },
      this.#signal,
    );
  }
}

/** @type {import("../router.js").Page} */
export default async function analysisPage({ params: [rules, ...rows], signal }) {
  const position = rows.join("/");
  await Promise.all([loadTexts("coach"), loadTexts("replay")]);
  try {
    /** @type {import("protocol").PositionView} */
    const { variant, board } = await (position
      ? // Some chat apps escape the commas of a link.
        fetchPosition(/** @type {Variant} */ (rules), position.replace(/%2C/gi, ","))
      : fetchJson(`api/position?variant=${settings.variant}`));
    throwIfLeft(signal);
    return new AnalysisView(variant, board, location.hash === TOP_TO_MOVE ? 1 : 0, signal).element;
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === "bad_message")) throw error;
    const restart = h("a", { class: "ui-button ui-primary", href: "analysis" }, t("analysis.title"));
    return messagePage(t("missing.title"), t("analysis.bad"), restart);
  }
}
