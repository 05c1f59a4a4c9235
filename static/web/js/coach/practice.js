// `practice/VARIANT`: the first of the player's own mistakes that is due, as a puzzle.

/** @import { Mistake } from "protocol" */

import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { fetchProgress } from "../learn/progress.js";
import { connection } from "../net/socket.js";
import { messagePage, navigate, throwIfLeft } from "../router.js";
import { CHOICES } from "../settings.js";
import { ExerciseBoard } from "./exercise.js";
import { practicePath } from "./links.js";

/**
 * @param {Mistake} mistake
 * @param {boolean} isLast Whether no other is due.
 * @param {AbortSignal} signal
 */
function practiceBoard({ exercise, from, left }, isLast, signal) {
  const game = from && `review/${from.game}#${from.ply}`;
  /** @type {import("./exercise.js").Setting} */
  const setting = {
    request: "try_practice",
    title: t("practice.title"),
    tag: t(`variant.${exercise.variant}`),
    task: t("practice.task"),
    mustWin: false,
    spoilers: game ? [h("a", { class: "ui-button", href: game }, icon("history"), t("practice.game"))] : [],
    afterword: (wasHelped) => t(wasHelped ? "practice.soon" : left > 1 ? "practice.again" : "practice.learned"),
    ways: () => [
      isLast
        ? { icon: "learn", label: t("coach.onward"), run: () => navigate("learn") }
        : { icon: "forward", label: t("practice.next"), run: () => navigate(practicePath(exercise.variant)) },
    ],
  };
  return new ExerciseBoard(exercise, setting, signal).element;
}

/** @type {import("../router.js").Page} */
export default async function practicePage({ params: [rules], signal }) {
  const variant = CHOICES.variant.find((it) => it === rules);
  if (!variant) return messagePage(t("missing.title"), t("missing.page"));
  const [{ mistake }, { practice }] = await Promise.all([
    connection.request({ type: "get_practice", variant }),
    fetchProgress(variant),
    loadTexts("coach"),
    loadTexts("replay"),
  ]);
  throwIfLeft(signal);
  if (mistake) return practiceBoard(mistake, practice.due <= 1, signal);
  const text = practice.waiting ? t("practice.waiting", { n: practice.waiting }) : t("practice.none");
  const onward = h("a", { class: "ui-button ui-primary", href: "learn" }, t("coach.onward"));
  return messagePage(t("practice.done"), text, onward);
}
