// The learning page's card with the one next step, and its list of what is improving.

/** @import { Progress } from "protocol" */
/** @import { IconName } from "../icons.js" */
/** @import { Lesson } from "./course.js" */
/** @import { Step } from "./path.js" */

import { h } from "../dom.js";
import { face, rungName, rungTitle } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { settings } from "../settings.js";
import { lessonTitle } from "./course.js";
import { gains, nextStep, ownRung } from "./path.js";
import { playRung } from "./play.js";

/** @type {(name: IconName) => HTMLElement} */
const badge = (name) => h("span", { class: "learn-badge" }, icon(name));

/** @type {(href: string, label: string) => HTMLElement} */
const link = (href, label) => h("a", { class: "ui-button ui-primary", href }, label);

/**
 * @param {Step} step
 * @param {Progress} progress
 * @returns {{ picture: HTMLElement, title: string, text: string, action: HTMLElement }}
 */
function describe(step, { variant, lessons }) {
  if (step.kind === "lesson") {
    const isFirst = !lessons.length;
    return {
      picture: badge("learn"),
      title: lessonTitle(step.lesson),
      text: t(isFirst ? "learn.intro" : "path.lesson.text"),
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
  return {
    picture: badge(kind === "review" ? "analyse" : kind === "practice" ? "rematch" : "puzzle"),
    title: t(`path.${kind}.title`),
    text: t(`path.${kind}.text`),
    action: link(step.kind === "review" ? `review/${step.game}` : places[step.kind], t(`path.${kind}.go`)),
  };
}

/** @type {(progress: Progress, lessons: Lesson[]) => HTMLElement} */
export function nextCard(progress, lessons) {
  const step = nextStep(progress, lessons, ownRung(progress, settings.level));
  const { picture, title, text, action } = describe(step, progress);
  const heading = h("h2", {}, h("small", {}, t("path.next")), " ", title);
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
