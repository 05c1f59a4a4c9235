// `puzzles/VARIANT/PUZZLE`. PUZZLE is an id, `daily`, or `next` for the one that fits the player.

/** @import { ExerciseList, ExerciseView, Progress, Variant } from "protocol" */

import { fetchJson, Refused } from "../api.js";
import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { ownRung, puzzlesLeft } from "../learn/path.js";
import { fetchProgress } from "../learn/progress.js";
import { messagePage, navigate, throwIfLeft } from "../router.js";
import { settings } from "../settings.js";
import { replaceAddress } from "../ui/address.js";
import { ExerciseBoard } from "./exercise.js";
import { BY_THEME, puzzlePath } from "./links.js";
import { nextInTheme } from "./solving.js";

/**
 * @param {ExerciseView} exercise
 * @param {ExerciseList} list
 * @param {AbortSignal} signal
 */
function puzzleBoard(exercise, list, signal) {
  const { id, variant, theme, level } = exercise;
  const byTheme = location.hash === BY_THEME;

  async function goOn() {
    const { solved, next } = (await fetchProgress(variant)).puzzles;
    // A puzzle that is skipped untried is still the one that fits.
    const following = byTheme || next === id ? nextInTheme(list, exercise, solved) : next;
    if (!signal.aborted) await navigate(following ? puzzlePath(variant, following, byTheme) : "puzzles");
  }
  const another = /** @type {const} */ ({ icon: "forward", label: t("puzzle.next"), run: goOn });
  const toPath = /** @type {const} */ ({ icon: "learn", label: t("coach.onward"), run: () => navigate("learn") });
  /** @type {(progress: Progress) => boolean} Whether this was the last puzzle that the path asked for. */
  const isEnough = (progress) => !byTheme && puzzlesLeft(progress, ownRung(progress, settings.level)) === 0;

  // `daily` and `next` give way to the puzzle's own address, which still leads to it tomorrow.
  replaceAddress(puzzlePath(variant, id, byTheme), signal);
  /** @type {import("./exercise.js").Setting} */
  const setting = {
    request: "try_puzzle",
    title: `${t(`variant.${variant}`)} · ${t(id === list.daily ? "puzzles.daily" : `theme.${theme}`)}`,
    tag: t("puzzles.level", { n: level }),
    task: t("puzzle.task"),
    mustWin: true,
    links: [h("a", { class: "ui-button", href: "puzzles" }, icon("puzzle"), t("puzzles.all"))],
    ways: (progress) => (progress && isEnough(progress) ? [toPath, another] : [another, toPath]),
    skip: another,
  };
  return new ExerciseBoard(exercise, setting, signal).element;
}

/** @type {import("../router.js").Page} */
export default async function puzzlePage({ params: [rules, name], signal }) {
  await Promise.all([loadTexts("coach"), loadTexts("replay")]);
  const toList = h("a", { class: "ui-button ui-primary", href: "puzzles" }, t("puzzles.all"));
  try {
    /** @type {ExerciseList} */
    const list = await fetchJson(`api/exercises/${rules}`);
    const fitting = async () => (await fetchProgress(/** @type {Variant} */ (rules))).puzzles.next;
    const id = name === "next" ? await fitting() : name === "daily" ? (list.daily ?? (await fitting())) : name;
    throwIfLeft(signal);
    if (!id) return messagePage(t("puzzles.title"), t("puzzles.finished"), toList);
    const exercise = await fetchJson(`api/exercises/${rules}/${id}`);
    throwIfLeft(signal);
    return puzzleBoard(exercise, list, signal);
  } catch (error) {
    if (!(error instanceof Refused && ["puzzle_not_found", "bad_message"].includes(error.refusal.code))) throw error;
    return messagePage(t("missing.title"), t("puzzles.missing"), toList);
  }
}
