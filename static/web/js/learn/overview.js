// The learning page: the next step, and under it the whole path. Nothing on it is locked.

/** @import { Progress, Variant } from "protocol" */
/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Lesson } from "./course.js" */

import { h } from "../dom.js";
import { language, loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { showFailure } from "../net/errors.js";
import { setTitle } from "../router.js";
import { CHOICES, settings, settingsChanged } from "../settings.js";
import { patch } from "../ui/patch.js";
import { rulesChoice } from "../ui/preferences.js";
import { lessonTitle } from "./course.js";
import { ladder, loadLadder } from "./ladder.js";
import { gainList, nextCard } from "./next.js";
import { courseOf, nextStep, ownRung } from "./path.js";
import { fetchProgress, knownProgress, progressChanged } from "./progress.js";

/** Lessons need no socket, so after this long the page is shown without the player's progress. */
const WAIT_MS = 2000;

/** @type {Map<Variant, boolean>} Whether a list of lessons is open, once the player has opened or closed it. */
const chosen = new Map();

const refresh = () => fetchProgress(settings.variant).catch(showFailure);

export function loadOverview() {
  const waited = new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  return Promise.all([Promise.race([refresh(), waited]), loadLadder(), loadTexts("path")]);
}

/** @type {(picture: IconName, title: string, note: string, ...body: Child[]) => HTMLElement} */
function stage(picture, title, note, ...body) {
  const heading = h("h2", {}, h("span", { class: "learn-badge" }, icon(picture)), title);
  return h("li", {}, heading, h("p", { class: "ui-muted" }, note), ...body);
}

/** @type {(progress: Progress | undefined, lessons: Lesson[]) => HTMLElement} */
function lessonStage(progress, lessons) {
  const isDone = (/** @type {Lesson} */ { id }) => progress?.lessons.includes(id);
  /** @param {Lesson} lesson */
  const item = (lesson) => {
    const mark = isDone(lesson)
      ? h("span", { class: "learn-mark learn-finished", role: "img", "aria-label": t("learn.done") }, icon("check"))
      : h("span", { class: "learn-mark" }, String(lessons.indexOf(lesson) + 1));
    return h("li", {}, h("a", { href: `learn/${lesson.id}` }, mark, lessonTitle(lesson.id)));
  };
  const step = progress && nextStep(progress, lessons, ownRung(progress, settings.level));
  const next = step ? step.kind === "lesson" && step.lesson : lessons[0].id;
  /** @param {Variant} variant Only the list with the next step is open, so that the rest of the path is near. */
  const list = (variant) => {
    const own = lessons.filter((it) => it.variant === variant);
    const open = chosen.get(variant) ?? own.some(({ id }) => id === next);
    const onclick = (/** @type {Event} */ { currentTarget }) =>
      chosen.set(variant, !(/** @type {Element} */ (currentTarget).closest("details[open]")));
    const summary = h("summary", { onclick }, t(`learn.${variant}`));
    return h("details", { open }, summary, h("ol", { class: "learn-list" }, ...own.map(item)));
  };
  const course = courseOf(lessons, settings.variant);
  const counts = { done: course.filter(isDone).length, total: course.length };
  const note = progress ? t("learn.progress", counts) : t("learn.intro");
  return stage("learn", t("path.lessons"), note, h("div", {}, list("mangala"), list("kalah")));
}

/** @param {Progress} progress */
function puzzleStage({ variant, puzzles, now }) {
  return stage(
    "puzzle",
    t("path.puzzles"),
    now.puzzles ? t("path.puzzles.solved", { n: now.puzzles }) : t("path.puzzle.text"),
    h(
      "div",
      { class: "learn-actions" },
      puzzles.next && h("a", { class: "ui-button", href: `puzzles/${variant}/next` }, t("path.puzzle.go")),
      h("a", { class: "ui-button", href: "puzzles" }, t("path.puzzles.all")),
    ),
  );
}

/** @param {Progress} progress */
function practiceStage({ variant, practice: { due, waiting } }) {
  const title = t("path.practice");
  if (!due) return stage("rematch", title, t(waiting ? "path.practice.waiting" : "path.practice.none", { n: waiting }));
  const go = h("a", { class: "ui-button", href: `practice/${variant}` }, t("path.practice.go"));
  return stage("rematch", title, t("path.practice.due", { n: due }), h("div", { class: "learn-actions" }, go));
}

/**
 * @param {Lesson[]} lessons
 * @param {AbortSignal} signal
 */
export function overview(lessons, signal) {
  setTitle(t("learn.title"));
  const top = h("div", { class: "ui-stack" });
  const stages = h("ol", { class: "learn-path" });

  function draw() {
    const progress = knownProgress(settings.variant);
    if (!progress) {
      patch(top, h("p", { class: "ui-card ui-muted" }, t("common.loading")));
      return patch(stages, lessonStage(progress, lessons));
    }
    patch(top, nextCard(progress, lessons), gainList(progress));
    const opponents = stage("trophy", t("path.ladder"), t("ladder.about"), ladder(progress));
    patch(stages, lessonStage(progress, lessons), opponents, puzzleStage(progress), practiceStage(progress));
  }
  draw();
  progressChanged.on(draw, signal);
  settingsChanged.on(refresh, signal);
  // A lesson or a game may have been finished in another tab.
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });

  const guides = CHOICES.variant.map((variant) =>
    h("a", { class: "ui-button", href: `guide/${language}/${variant}` }, icon("book"), t(`variant.${variant}`)),
  );
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("learn.title")),
    rulesChoice(signal),
    top,
    stages,
    h("h2", {}, t("learn.guides")),
    h("p", { class: "learn-actions" }, ...guides),
  );
}
