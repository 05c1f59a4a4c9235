// The list of lessons, with what is done and where to go on.

/** @import { Variant } from "protocol" */
/** @import { Lesson } from "./course.js" */

import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { openRoom } from "../net/rooms.js";
import { setTitle } from "../router.js";
import { CHOICES } from "../settings.js";
import { finishedLessons } from "./course.js";

/** @param {Lesson} lesson */
export const lessonTitle = ({ id }) => t(`lesson.${id}.title`);

/**
 * Starts a game against the easiest bot.
 * @param {Variant} variant
 */
export function playButton(variant) {
  const play = () => openRoom({ type: "play_bot", variant, level: "easy" });
  return h("button", { class: "ui-button ui-primary", onclick: play }, t("learn.play"));
}

/** @param {Lesson[]} lessons */
export function lessonList(lessons) {
  setTitle(t("learn.title"));
  const finished = finishedLessons();
  const done = lessons.filter(({ id }) => finished.has(id)).length;
  const next = lessons.find(({ id }) => !finished.has(id));

  /** @param {Lesson} lesson */
  const item = (lesson) => {
    const mark = finished.has(lesson.id)
      ? h("span", { class: "learn-mark learn-finished", role: "img", "aria-label": t("learn.done") }, icon("check"))
      : h("span", { class: "learn-mark" }, String(lessons.indexOf(lesson) + 1));
    return h("li", {}, h("a", { href: `learn/${lesson.id}` }, mark, lessonTitle(lesson)));
  };
  /** @param {Variant} variant */
  const group = (variant) => [
    h("h2", {}, t(`learn.group.${variant}`)),
    h("ol", { class: "learn-list" }, ...lessons.filter((lesson) => lesson.variant === variant).map(item)),
  ];
  /** @param {Variant} variant */
  const guide = (variant) =>
    h("a", { class: "ui-button", href: `guide/${language}/${variant}` }, icon("book"), t(`variant.${variant}`));
  /** @param {Lesson} lesson */
  const goOn = (lesson) => {
    const label = done ? t("learn.continue", { title: lessonTitle(lesson) }) : t("learn.start");
    return h("a", { class: "ui-button ui-primary", href: `learn/${lesson.id}` }, label);
  };

  const progress = h(
    "label",
    { class: "ui-muted" },
    t("learn.progress", { done, total: lessons.length }),
    h("progress", { value: done, max: lessons.length }),
  );
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("learn.title")),
    h("p", {}, t("learn.intro")),
    h("div", { class: "ui-card learn-course" }, progress, next ? goOn(next) : playButton(lessons[0].variant)),
    ...[...new Set(lessons.map(({ variant }) => variant))].flatMap(group),
    h("h2", {}, t("learn.guides")),
    h("p", { class: "learn-actions" }, ...CHOICES.variant.map(guide)),
  );
}
