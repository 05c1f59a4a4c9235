// `puzzles/VARIANT/PUZZLE`. PUZZLE is an id, `daily`, or `next` for the one that fits the player.

/** @import { ExerciseList, ExerciseView, Variant } from "protocol" */

import { fetchJson, Refused } from "../api.js";
import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { fetchProgress, sendTry } from "../learn/progress.js";
import { attempt, showFailure } from "../net/errors.js";
import { messagePage, navigate, throwIfLeft } from "../router.js";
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
  /** @type {Promise<unknown>} The next puzzle depends on how this one went. */
  let recorded = Promise.resolve();

  const goOn = () =>
    attempt(async () => {
      await recorded;
      const { solved, next } = (await fetchProgress(variant)).puzzles;
      // A puzzle that is skipped untried is still the one that fits.
      const following = byTheme || next === id ? nextInTheme(list, exercise, solved) : next;
      if (!signal.aborted) await navigate(following ? puzzlePath(variant, following, byTheme) : "puzzles");
    });
  const onward = /** @type {const} */ ({ icon: "forward", label: t("puzzle.next"), run: goOn });

  // `daily` and `next` give way to the puzzle's own address, which still leads to it tomorrow.
  replaceAddress(puzzlePath(variant, id, byTheme), signal);
  const setting = {
    title: `${t(`variant.${variant}`)} · ${t(id === list.daily ? "puzzles.daily" : `theme.${theme}`)}`,
    tag: t("puzzles.level", { n: level }),
    task: t("puzzle.task"),
    mustWin: true,
    links: [h("a", { class: "ui-button", href: "puzzles" }, icon("puzzle"), t("puzzles.all"))],
    record(/** @type {import("protocol").PuzzleTry} */ tried) {
      recorded = sendTry("try_puzzle", tried).catch(showFailure);
    },
    onward,
    aside: /** @type {const} */ ({ icon: "learn", label: t("coach.onward"), run: () => navigate("learn") }),
    skip: onward,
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
