// `puzzles`: the one that fits, the day's, and all of them by theme and level.

/** @import { ExerciseList, ExerciseSet, Variant } from "protocol" */

import { fetchJson } from "../api.js";
import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { fetchProgress, knownProgress } from "../learn/progress.js";
import { showFailure } from "../net/errors.js";
import { setTitle, throwIfLeft } from "../router.js";
import { CHOICES, changeSettings, settings } from "../settings.js";
import { segmented } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { practicePath, puzzlePath } from "./links.js";

/** In teaching order. */
const THEMES = ["free_turns", "even", "across", "defence", "trap", "ending"];

/**
 * @param {Variant} variant
 * @param {ExerciseList} list
 */
function collection(variant, { daily, sets }) {
  const progress = knownProgress(variant);
  const solved = new Set(progress?.puzzles.solved);
  const due = progress?.practice.due;
  const isDone = solved.has(daily ?? "");
  const ways = h(
    "div",
    { class: "coach-ways" },
    h("a", { class: "ui-button ui-primary", href: puzzlePath(variant, "next") }, icon("puzzle"), t("puzzles.fitting")),
    daily &&
      h(
        "a",
        { class: "ui-button", href: puzzlePath(variant, "daily") },
        isDone && icon("check"),
        t(isDone ? "puzzles.daily.solved" : "puzzles.daily"),
      ),
    due ? h("a", { class: "ui-button", href: practicePath(variant) }, t("practice.due", { n: due })) : null,
  );

  /** @param {ExerciseSet} set */
  function setLink({ level, exercises }) {
    const left = exercises.filter((id) => !solved.has(id));
    const score = { done: exercises.length - left.length, total: exercises.length };
    return h(
      "a",
      {
        class: left.length ? "ui-button" : "ui-button coach-complete",
        href: puzzlePath(variant, left[0] ?? exercises[0], true),
      },
      t("puzzles.level", { n: level }),
      h("small", { class: "ui-muted" }, t("puzzles.score", score)),
    );
  }
  const themes = THEMES.filter((theme) => sets.some((set) => set.theme === theme)).map((theme) =>
    h(
      "section",
      { class: "ui-card coach-theme" },
      h("h2", {}, t(`theme.${theme}`)),
      h("p", { class: "ui-muted" }, t(`theme.${theme}.about`)),
      h("div", { class: "coach-sets" }, ...sets.filter((set) => set.theme === theme).map(setLink)),
    ),
  );
  return [ways, h("div", { class: "coach-themes" }, ...themes)];
}

/** @type {import("../router.js").Page} */
export default async function puzzlesPage({ signal }) {
  const variants = CHOICES.variant;
  const fetching = Promise.all(variants.map((variant) => fetchJson(`api/exercises/${variant}`)));
  const [lists] = await Promise.all([fetching, loadTexts("coach")]);
  throwIfLeft(signal);
  setTitle(t("puzzles.title"));
  const body = h("div", { class: "ui-stack" });
  const draw = () => patch(body, ...collection(settings.variant, lists[variants.indexOf(settings.variant)]));

  /** The list doesn't wait for the socket, which brings what has been solved. */
  function show() {
    draw();
    fetchProgress(settings.variant).then(draw, showFailure);
  }
  const picker = segmented({
    legend: t("home.rules"),
    hideLegend: true,
    values: variants,
    value: settings.variant,
    label: (variant) => t(`variant.${variant}`),
    onChange(variant) {
      changeSettings({ variant });
      show();
    },
  });
  show();
  return h("div", { class: "ui-page" }, h("h1", {}, t("puzzles.title")), h("p", {}, t("puzzles.intro")), picker, body);
}
