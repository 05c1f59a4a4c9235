// Where on the board a lesson's wrong move went wrong. It has no DOM.

/** @import { Hole } from "protocol" */
/** @import { Answer, Exercise } from "./course.js" */

import { lastOf } from "../lists.js";

const THEIR_STORE = 13;

/** @type {(hole: Hole) => Hole} */
const across = (hole) => 12 - hole;

/**
 * The holes to light up while the coach says why.
 * @param {Answer} answer
 * @param {Pick<Exercise, "answers">} exercise
 * @returns {Hole[]}
 */
export function causeHoles({ move, replies, why }, { answers }) {
  const { pit, path } = move.steps;
  const landing = path[path.length - 1];
  const last = (lastOf(replies) ?? move).steps;
  if (last.sweep) return [THEIR_STORE];
  if (replies.length) return last.taken;
  if (why === "stays") return [pit - 1];
  if (why === "nothing-across") return [landing, across(landing)];
  if (why === "less") return answers.filter((it) => !it.why).flatMap((it) => it.move.steps.taken);
  if (why !== "spoils") return [landing];
  const nearer = answers.map((it) => it.move.steps).filter((it) => it.again && it.pit > pit);
  return nearer.map((it) => it.pit - 1);
}
