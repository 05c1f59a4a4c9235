// The order of the learning path: where a player stands on it, and what comes next. It has no DOM.

/** @import { Level, Progress, Rung, RungRecord, Variant } from "protocol" */

/** @type {Rung[]} */
export const RUNGS = Array.from({ length: 12 }, (_, place) => place + 1);
export const MAX_STARS = 3;

/** Where someone starts who had chosen a level before there was a ladder. Easy was the default, and says nothing. */
const STARTS = { easy: 1, medium: 5, hard: 9, master: 12 };
/** Whoever has come this far knows the rules, and isn't sent back to the lessons. */
const PAST_LESSONS = 4;
const PUZZLES_FOR_A_RUNG = 2;
/** After this many losses to one opponent, a player could do with a win. */
const STUCK = 3;

/**
 * @typedef {{ kind: "lesson", lesson: string }
 *   | { kind: "review", game: string }
 *   | { kind: "practice" | "puzzle" }
 *   | { kind: "rung" | "stars", rung: Rung }} Step
 */

/** @type {(progress: Progress, rung: Rung) => RungRecord | undefined} */
const recordOf = ({ rungs }, rung) => rungs.find((it) => it.rung === rung);

/** @type {(progress: Progress, rung: Rung) => number} */
export const starsAt = (progress, rung) => recordOf(progress, rung)?.stars ?? 0;

/** @type {(progress: Progress, rung: Rung) => number} */
const lossesAt = (progress, rung) => recordOf(progress, rung)?.losses ?? 0;

/**
 * The opponent to offer.
 * @param {Progress} progress
 * @param {Level} level The stored setting. Whoever is stuck where it puts them comes down a rung at a time.
 */
export function ownRung(progress, level) {
  const fits = RUNGS.filter((rung) => rung <= STARTS[level] && lossesAt(progress, rung) < STUCK);
  return Math.max(progress.next_rung, ...fits);
}

/**
 * Kalah's lessons tell only how it differs, so they follow Mangala's.
 * @template {{ variant: Variant }} Lesson
 * @param {Lesson[]} lessons
 * @param {Variant} variant
 */
export const courseOf = (lessons, variant) => lessons.filter((it) => variant !== "mangala" || it.variant === variant);

/** @type {(lesson: { variant: Variant }, variant: Variant) => boolean} Both kinds of Kalah have the same lessons. */
export const isOfOtherRules = (lesson, variant) => (lesson.variant === "mangala") !== (variant === "mangala");

/**
 * How many more puzzles the path asks for before the next game. It is below zero for a player who has solved more.
 * @param {Progress} progress
 * @param {Rung} rung The player's own.
 */
export function puzzlesLeft(progress, rung) {
  const beaten = progress.rungs.filter(({ stars }) => stars).length;
  return PUZZLES_FOR_A_RUNG * beaten + Math.min(lossesAt(progress, rung), STUCK) - progress.now.puzzles;
}

/**
 * @param {Progress} progress
 * @param {{ id: string, variant: Variant }[]} lessons
 * @param {Rung} rung The player's own.
 * @returns {Step}
 */
export function nextStep(progress, lessons, rung) {
  const lesson = courseOf(lessons, progress.variant).find(({ id }) => !progress.lessons.includes(id));
  if (lesson && rung < PAST_LESSONS) return { kind: "lesson", lesson: lesson.id };
  if (progress.to_review) return { kind: "review", game: progress.to_review };
  if (progress.practice.due) return { kind: "practice" };

  const losses = lossesAt(progress, rung);
  const hasPuzzle = progress.puzzles.next !== null;
  if (hasPuzzle && puzzlesLeft(progress, rung) > 0) return { kind: "puzzle" };
  const isAtTop = starsAt(progress, rung) > 0;
  if (!isAtTop && losses < STUCK) return { kind: "rung", rung };

  const unfinished = RUNGS.filter((it) => starsAt(progress, it) < MAX_STARS).reverse();
  const again = unfinished.find((it) => isAtTop || it === rung - 1);
  if (again) return { kind: "stars", rung: again };
  return isAtTop && hasPuzzle ? { kind: "puzzle" } : { kind: "rung", rung };
}

/**
 * What has gone up lately. What hasn't is left unsaid.
 * @param {Progress} progress
 * @returns {{ kind: string, n: number }[]} `n` is how many more, or else the rung or level reached.
 */
export function gains({ earlier, now }) {
  const counts = /** @type {const} */ (["lessons", "puzzles", "learned"]);
  return [
    { kind: "rung", n: (now.rung ?? 0) > (earlier.rung ?? 0) ? (now.rung ?? 0) : 0 },
    ...counts.map((kind) => ({ kind, n: now[kind] - earlier[kind] })),
    { kind: "harder", n: now.puzzle_level > earlier.puzzle_level ? now.puzzle_level : 0 },
  ].filter(({ n }) => n > 0);
}
