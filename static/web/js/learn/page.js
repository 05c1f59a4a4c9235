// `learn` shows the whole path, and `learn/LESSON` plays a lesson.

import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { messagePage, throwIfLeft } from "../router.js";
import { settings } from "../settings.js";
import { fetchExercises, fetchLessons } from "./course.js";
import { LessonView } from "./lesson.js";
import { loadOverview, overview } from "./overview.js";
import { courseOf } from "./path.js";

/** @type {import("../router.js").Page} */
export default async function learnPage({ params: [id], signal }) {
  const [lessons] = await Promise.all([fetchLessons(), loadTexts("learn"), id || loadOverview()]);
  throwIfLeft(signal);
  if (!id) return overview(lessons, signal);

  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) {
    const toList = h("a", { class: "ui-button ui-primary", href: "learn" }, t("learn.all"));
    return messagePage(t("missing.title"), t("learn.missing"), toList);
  }
  const exercises = await fetchExercises(lessons[index]);
  throwIfLeft(signal);
  const [lesson, following] = lessons.slice(index);
  const isNext = following?.variant === lesson.variant || courseOf(lessons, settings.variant).includes(following);
  return new LessonView({ lesson, next: isNext ? following : undefined, exercises, signal }).element;
}
