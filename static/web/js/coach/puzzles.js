// `puzzles` lists them, and `puzzles/VARIANT/PUZZLE` plays one. PUZZLE may be `daily`.

/** @import { PuzzleList, PuzzleSet, PuzzleView, Variant } from "protocol" */

import { fetchJson, Refused } from "../api.js";
import { fill, h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { messagePage, setTitle, throwIfLeft } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { segmented } from "../ui/fields.js";
import { puzzlePath } from "./links.js";
import { PuzzleBoard } from "./puzzle.js";
import { solvedPuzzles } from "./solved.js";

const VARIANTS = /** @type {const} */ (["mangala", "kalah"]);

/** @type {(variant: string) => Promise<PuzzleList>} */
const fetchList = (variant) => fetchJson(`api/puzzles/${variant}`);

/**
 * @param {Variant} variant
 * @param {PuzzleList} list
 */
function collection(variant, { daily, sets }) {
  const solved = solvedPuzzles();
  const isDone = solved.has(daily ?? "");
  const today = h(
    "a",
    { class: "ui-button ui-primary coach-daily", href: puzzlePath(variant, "daily") },
    icon(isDone ? "check" : "puzzle"),
    t(isDone ? "puzzles.daily.solved" : "puzzles.daily"),
  );

  /** @param {PuzzleSet} set */
  function setLink({ difficulty, puzzles }) {
    const left = puzzles.filter((puzzle) => !solved.has(puzzle));
    const score = { done: puzzles.length - left.length, total: puzzles.length };
    return h(
      "a",
      {
        class: left.length ? "ui-button" : "ui-button coach-complete",
        href: puzzlePath(variant, left[0] ?? puzzles[0]),
      },
      t(`level.${difficulty}`),
      h("small", { class: "ui-muted" }, t("puzzles.score", score)),
    );
  }
  const themes = [...new Set(sets.map(({ theme }) => theme))].map((theme) =>
    h(
      "section",
      { class: "ui-card coach-theme" },
      h("h2", {}, t(`theme.${theme}`)),
      h("p", { class: "ui-muted" }, t(`theme.${theme}.about`)),
      h("div", { class: "coach-sets" }, ...sets.filter((set) => set.theme === theme).map(setLink)),
    ),
  );
  return [today, h("div", { class: "coach-themes" }, ...themes)];
}

/** @param {AbortSignal} signal */
async function listPage(signal) {
  const lists = await Promise.all(VARIANTS.map(fetchList));
  throwIfLeft(signal);
  setTitle(t("puzzles.title"));
  const body = h("div", { class: "ui-stack" });
  /** @param {(typeof VARIANTS)[number]} variant */
  const show = (variant) => fill(body, ...collection(variant, lists[VARIANTS.indexOf(variant)]));
  const value = settings.variant === "mangala" ? "mangala" : "kalah";
  const picker = segmented({
    legend: t("home.rules"),
    hideLegend: true,
    values: VARIANTS,
    value,
    label: (variant) => t(`variant.${variant}`),
    onChange(variant) {
      changeSettings({ variant });
      show(variant);
    },
  });
  show(value);
  return h("div", { class: "ui-page" }, h("h1", {}, t("puzzles.title")), h("p", {}, t("puzzles.intro")), picker, body);
}

/** @type {import("../router.js").Page} */
export default async function puzzlesPage({ params: [variant, id], signal }) {
  await loadTexts("coach");
  if (!id) return listPage(signal);
  try {
    const list = await fetchList(variant);
    /** @type {PuzzleView} */
    const puzzle = await fetchJson(`api/puzzles/${variant}/${id === "daily" ? list.daily : id}`);
    throwIfLeft(signal);
    return new PuzzleBoard(puzzle, list, signal).element;
  } catch (error) {
    if (!(error instanceof Refused && ["puzzle_not_found", "bad_message"].includes(error.refusal.code))) throw error;
    const toList = h("a", { class: "ui-button ui-primary", href: "puzzles" }, t("puzzles.all"));
    return messagePage(t("missing.title"), t("puzzles.missing"), toList);
  }
}
