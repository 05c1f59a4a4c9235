// The lessons, and what the engine says about their moves.

/** @import { BoardView, Hole, MoveView, Pit, Variant } from "protocol" */

import { fetchJson, fetchPosition } from "../api.js";
import { otherSeat } from "../board/holes.js";
import { t } from "../i18n.js";

/**
 * @typedef {object} Step
 * @property {string} position
 * @property {string} goal What a right move does, as a claim that the tests check.
 * @property {Record<Pit, string | undefined>} wrong Why a pit is wrong: the end of a `why.` key. Any other pit is right.
 * @property {Record<Pit, Pit[] | undefined>} [replies] What the opponent then plays.
 * @property {Hole[]} [highlight]
 * @property {boolean} [continues] It carries on from the last step's move, without a pause.
 */
/** @typedef {{ id: string, variant: Variant, steps: Step[] }} Lesson */
/** @typedef {{ move: MoveView, replies: MoveView[], why: string | undefined }} Answer */
/** @typedef {Step & { board: BoardView, answers: Answer[] }} Exercise */

/** @param {string} id */
export const lessonTitle = (id) => t(`lesson.${id}.title`);

/** @returns {Promise<Lesson[]>} */
export const fetchLessons = () => fetchJson(new URL("lessons.json", import.meta.url).href);

/**
 * Asks for every move of a lesson at once, so that no tap waits for the network.
 * @param {Lesson} lesson
 * @returns {Promise<Exercise[]>}
 */
export function fetchExercises({ variant, steps }) {
  /** @type {(step: Step, move: MoveView) => Promise<Answer>} */
  const answer = async (step, move) => {
    const replies = await fetchReplies(variant, move.after, step.replies?.[move.steps.pit] ?? []);
    return { move, replies, why: step.wrong[move.steps.pit] };
  };
  return Promise.all(
    steps.map(async (step) => {
      const { board, moves } = await fetchPosition(variant, step.position);
      return { ...step, board, answers: await Promise.all(moves.map((move) => answer(step, move))) };
    }),
  );
}

/** @type {(variant: Variant, board: BoardView, pits: Pit[]) => Promise<MoveView[]>} */
async function fetchReplies(variant, board, [pit, ...later]) {
  if (!pit) return [];
  const { moves } = await fetchPosition(variant, board.position);
  const reply = moves.find(({ steps }) => steps.pit === pit);
  if (!reply) throw new Error(`pit ${pit} is empty in ${board.position}`);
  return [fromOtherSeat(reply), ...(await fetchReplies(variant, reply.after, later))];
}

/**
 * The server puts whoever is to move in seat 0, but on a lesson's board the opponent has seat 1.
 * @param {MoveView} move
 * @returns {MoveView}
 */
function fromOtherSeat({ steps, after }) {
  const turned = (/** @type {Hole[]} */ holes) => holes.map((hole) => (hole + 7) % 14);
  const { path, taken, sweep } = steps;
  return {
    steps: {
      ...steps,
      seat: 1,
      path: turned(path),
      taken: turned(taken),
      sweep: sweep && { ...sweep, from: otherSeat(sweep.from), to: otherSeat(sweep.to) },
    },
    after: {
      ...after,
      pits: [after.pits[1], after.pits[0]],
      stores: [after.stores[1], after.stores[0]],
      turn: after.turn === null ? null : otherSeat(after.turn),
    },
  };
}
