// One lesson: a coach sets a task, the board shows what the chosen move does, and the coach says why.

/** @import { Pit } from "protocol" */
/** @import { Answer, Exercise, Lesson } from "./course.js" */

import { announce } from "../announce.js";
import { Board } from "../board/board.js";
import { boardStage } from "../board/stage.js";
import { fill, h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { lastOf } from "../lists.js";
import { setTitle } from "../router.js";
import { settings } from "../settings.js";
import { playTune } from "../sound.js";
import { causeHoles } from "./cause.js";
import { lessonTitle } from "./course.js";
import { isOfOtherRules } from "./path.js";
import { playOwnRung } from "./play.js";
import { finishLesson, missLesson } from "./progress.js";

/** @typedef {{ lesson: Lesson, next: Lesson | undefined, exercises: Exercise[], signal: AbortSignal }} Options */

/** @type {Map<string, number>} The step at which each unfinished lesson was left, so that it waits for the player. */
const reached = new Map();

export class LessonView {
  #options;
  #board;
  #step = 0;
  #idea = "";
  /** The wrong moves at this step. */
  #misses = 0;
  #counter = h("p", { class: "ui-muted" });
  #textBox = h("div", { class: "learn-text" });
  #actions = h("div", { class: "learn-actions" });
  #coach = h("div", { class: "ui-card learn-coach" }, this.#textBox, this.#actions);

  /** @param {Options} options */
  constructor(options) {
    const { lesson, signal } = options;
    this.#options = options;
    this.#board = new Board({ signal, onPick: (pit) => this.#answer(pit) });
    setTitle(lessonTitle(lesson.id));
    const back = h("a", { class: "ui-nav-item", href: "learn", "aria-label": t("learn.all") }, icon("back"));
    const stage = boardStage();
    stage.append(this.#board.element);
    this.element = h(
      "div",
      { class: "learn-lesson" },
      h("div", { class: "learn-head" }, back, h("h1", {}, lessonTitle(lesson.id)), this.#counter),
      this.#coach,
      stage,
    );
    this.#ask(reached.get(lesson.id) ?? 0);
    this.#readAloud();
  }

  /**
   * @param {number} step
   * @param {string} [praise] The comment on the move that this step continues from.
   */
  #ask(step, praise) {
    const { exercises, lesson } = this.#options;
    const { board, answers, continues, highlight = [] } = exercises[step];
    const previews = answers.map(({ move }) => move.steps);
    if (step !== this.#step) this.#misses = 0;
    this.#step = step;
    const rules = isOfOtherRules(lesson, settings.variant) && t(`variant.${lesson.variant}`);
    const place = exercises.length > 1 && t("learn.step", { step: step + 1, total: exercises.length });
    setText(this.#counter, [rules, place].filter(Boolean).join(" · "));
    if (!continues) reached.set(lesson.id, step);
    if (!continues) this.#idea = this.#text("idea");
    // The second try has a tip, and any later one the answer, so that nobody is left stuck.
    const tip = this.#misses === 1 ? [h("p", { class: "learn-tip ui-muted" }, t("learn.tip"))] : [];
    const given = this.#misses > 1 && answers.find(({ why }) => !why)?.move.steps.pit;
    const words = given ? `${this.#text("task")} ${t("learn.answer", { pit: given })}` : this.#text("task");
    const task = h("p", { class: "learn-task" }, words);
    this.#say("task", [h("p", {}, praise ?? this.#idea), task, ...tip], []);
    if (!praise) this.#board.show(board);
    this.#board.highlight(given ? [given - 1] : highlight);
    this.#board.offer({ seat: 0, pits: previews.map(({ pit }) => pit), previews });
  }

  /** @param {Pit} pit */
  async #answer(pit) {
    const { exercises, signal } = this.#options;
    const answer = exercises[this.#step].answers.find(({ move }) => move.steps.pit === pit);
    if (!answer) return;
    this.#board.highlight([]);
    await Promise.all([answer.move, ...answer.replies].map(({ steps, after }) => this.#board.play(steps, after)));
    if (signal.aborted) return;

    if (answer.why) this.#correct(answer);
    else this.#praise(this.#text("done", facts(answer)));
    this.#readAloud();
  }

  /** @param {Answer} answer */
  #correct(answer) {
    const exercise = this.#options.exercises[this.#step];
    const why = t(`why.${answer.why}`, facts(answer));
    const missedTurn = /^(again|chain)/.test(exercise.goal) && !answer.move.steps.again;
    this.#misses++;
    missLesson(this.#options.lesson.id);
    this.#board.highlight(causeHoles(answer, exercise));
    const line = verdict(missedTurn ? "learn.missed" : "learn.wrong", why);
    this.#say("wrong", [line], [this.#stepButton(this.#step, "learn.retry")]);
  }

  /** @param {string} praise */
  #praise(praise) {
    const following = this.#options.exercises[this.#step + 1];
    if (following?.continues) return this.#ask(this.#step + 1, praise);
    const actions = following ? [this.#stepButton(this.#step + 1, "learn.next-step")] : this.#finish();
    this.#say("right", [verdict("learn.right", praise)], actions);
  }

  /** Records the lesson as done, and returns the buttons that lead on. */
  #finish() {
    const { lesson, next } = this.#options;
    finishLesson(lesson.id);
    reached.delete(lesson.id);
    playTune("win");
    const primary = { class: "ui-button ui-primary" };
    if (next) return [h("a", { ...primary, href: `learn/${next.id}` }, t("learn.next-lesson"))];
    const variant = isOfOtherRules(lesson, settings.variant) ? lesson.variant : settings.variant;
    return [
      h("button", { ...primary, onclick: () => playOwnRung(variant) }, t("learn.play")),
      h("a", { class: "ui-button", href: "learn" }, t("learn.all")),
    ];
  }

  /**
   * @param {number} step
   * @param {string} label
   */
  #stepButton(step, label) {
    const ask = () => {
      this.#ask(step);
      this.#board.focus();
      this.#readAloud();
    };
    return h("button", { class: "ui-button ui-primary", onclick: ask }, t(label));
  }

  /**
   * @param {"task" | "right" | "wrong"} tone
   * @param {HTMLElement[]} lines
   * @param {HTMLElement[]} actions
   */
  #say(tone, lines, actions) {
    this.#coach.dataset.tone = tone;
    fill(this.#textBox, ...lines);
    fill(this.#actions, ...actions);
    actions[0]?.focus();
  }

  #readAloud() {
    for (const line of this.#textBox.querySelectorAll("p:not(.learn-tip)")) announce(line.textContent);
  }

  /**
   * @param {"idea" | "task" | "done"} part
   * @param {Record<string, number>} [values]
   */
  #text(part, values = {}) {
    return t(`lesson.${this.#options.lesson.id}.${this.#step + 1}.${part}`, values);
  }
}

/** @type {(key: string, text: string) => HTMLElement} */
const verdict = (key, text) => h("p", {}, h("strong", {}, t(key)), ` ${text}`);

/**
 * The numbers that the coach's texts may name, all from the engine.
 * @param {Answer} answer
 */
function facts({ move, replies }) {
  const landing = move.steps.path[move.steps.path.length - 1];
  const last = lastOf(replies) ?? move;
  return {
    pit: move.steps.pit,
    landing: (landing % 7) + 1,
    count: move.after.pits[landing < 7 ? 0 : 1][landing % 7],
    captured: move.steps.captured,
    reply: last.steps.pit,
    lost: last.steps.captured,
    swept: last.steps.sweep?.stones ?? 0,
    mine: last.after.stores[0],
    theirs: last.after.stores[1],
  };
}
