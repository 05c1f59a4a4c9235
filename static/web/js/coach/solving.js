// How far a player has got in an exercise, and which puzzle comes after it. It has no DOM.

/** @import { ExerciseList, ExerciseOption, ExerciseView, Pit, PuzzleTry } from "protocol" */

export class Solving {
  /** @type {Pit[]} The right moves so far. */
  #pits = [];
  /** Whether they have had a hint, or been shown why a move fails. */
  isHelped = false;
  /** How many hints this step has had. */
  hints = 0;

  /** @param {ExerciseView} exercise */
  constructor(exercise) {
    this.exercise = exercise;
  }

  get step() {
    return this.exercise.steps[this.#pits.length];
  }

  get hasBegun() {
    return this.#pits.length > 0;
  }

  takeHint() {
    this.isHelped = true;
    this.hints += 1;
  }

  /**
   * A right move leads to the next step, if there is one.
   * @param {ExerciseOption} option
   * @returns {PuzzleTry | null} What to tell the server, if this move ends a try.
   */
  play({ pit, result }) {
    const { id, variant, steps } = this.exercise;
    const pits = [...this.#pits, pit];
    if (result === "good" && pits.length < steps.length) {
      this.#pits = pits;
      this.hints = 0;
      return null;
    }
    const hinted = this.isHelped;
    this.isHelped ||= result === "wrong";
    return { variant, puzzle: id, pits, hinted };
  }
}

/**
 * The next unsolved puzzle of the same theme: on through the levels, and then from the first again.
 * @param {ExerciseList} list
 * @param {Pick<ExerciseView, "id" | "theme">} exercise
 * @param {string[]} solved
 */
export function nextInTheme({ sets }, { id, theme }, solved) {
  const ids = sets.filter((set) => set.theme === theme).flatMap(({ exercises }) => exercises);
  return [...ids.slice(ids.indexOf(id)), ...ids].find((other) => other !== id && !solved.includes(other));
}
