// The learning page's card with the one next step, and its list of what is improving.

/** @import { Progress, Rung } from "protocol" */
/** @import { IconName } from "../icons.js" */
/** @import { Lesson } from "./course.js" */
/** @import { Step } from "./path.js" */

import { h } from "../dom.js";
import { face, rungName, rungTitle } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { settings } from "../settings.js";
import { lessonTitle } from "./course.js";
import { gains, isOfOtherRules, nextStep, ownRung, puzzlesLeft } from "./path.js";
import { playRung } from "./play.js";

/** A longer count of puzzles to go would put a child off. */
const FEW_PUZZLES = 5;

/** @type {(name: IconName) => HTMLElement} */
const badge = (name) => h("span", { class: "learn-badge" }, icon(name));

/** @type {(href: string, label: string) => HTMLElement} */
const link = (href, label) => h("a", { class: "ui-button ui-primary", href }, label);

/**
 * @param {Step} step
 * @param {Progress} progress
 * @param {Lesson[]} lessons
 * @param {Rung} own
 * @returns {{ picture: HTMLElement, title: string, text: string, action: HTMLElement }}
 */
function describe(step, progress, lessons, own) {
  const { variant } = progress;
  if (step.kind === "lesson") {
    const isFirst = !progress.lessons.length;
    const isBorrowed = lessons.some((it) => it.id === step.lesson && isOfOtherRules(it, variant));
    return {
      picture: badge("learn"),
      title: lessonTitle(step.lesson),
      text: t(isBorrowed ? "path.lesson.mangala" : isFirst ? "learn.intro" : "path.lesson.text"),
      action: link(`learn/${step.lesson}`, t(isFirst ? "learn.start" : "path.lesson.go")),
    };
  }
  if ("rung" in step) {
    const { kind, rung } = step;
    const onclick = () => playRung(variant, rung);
    return {
      picture: face(rung),
      title: rungTitle(rung),
      text: t(kind === "stars" ? "path.stars.text" : `ladder.hello.${rung}`),
      action: h(
        "button",
        { class: "ui-button ui-primary", "data-key": `${variant} ${rung}`, onclick },
        t("learn.play"),
      ),
    };
  }
  const { kind } = step;
  const places = { practice: `practice/${variant}`, puzzle: `puzzles/${variant}/next` };
  const left = kind === "puzzle" ? puzzlesLeft(progress, own) : 0;
  return {
    picture: badge(kind === "review" ? "analyse" : kind === "practice" ? "rematch" : "puzzle"),
    title: t(`path.${kind}.title`),
    text: left > 0 && left <= FEW_PUZZLES ? t("path.puzzle.left", { n: left }) : t(`path.${kind}.text`),
    action: link(step.kind === "review" ? `review/${step.game}` : places[step.kind], t(`path.${kind}.go`)),
  };
}

/** @type {(progress: Progress, lessons: Lesson[]) => HTMLElement} */
export function nextCard(progress, lessons) {
  const own = ownRung(progress, settings.level);
  const { picture, title, text, action } = describe(nextStep(progress, lessons, own), progress, lessons, own);
  const heading = h("h2", { tabindex: -1, "data-first-focus": true }, h("small", {}, t("path.next")), " ", title);
  return h("section", { class: "ui-card learn-next" }, picture, heading, h("p", {}, text), action);
}

/** @param {Progress} progress */
export function gainList(progress) {
  const lines = gains(progress).map(({ kind, n }) =>
    h("li", {}, icon("check"), t(`path.gain.${kind}`, kind === "rung" ? { n, name: rungName(n) } : { n })),
  );
  if (!lines.length) return null;
  return h("section", { class: "learn-gains" }, h("h2", {}, t("path.gains")), h("ul", {}, ...lines));
}
