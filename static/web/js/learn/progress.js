// The player's progress, which the server keeps with their identity.

/** @import { Progress, PuzzleTry, Variant } from "protocol" */

import { Emitter } from "../emitter.js";
import { connection } from "../net/socket.js";
import { carryOver, holdLesson } from "./carry.js";

/** @type {Emitter<Progress>} Each one that the server sends. */
export const progressChanged = new Emitter();

/** @type {Map<Variant, Progress>} */
const known = new Map();

/** @param {Progress} progress */
function remember(progress) {
  known.set(progress.variant, progress);
  progressChanged.emit(progress);
  return progress;
}

/** @type {(variant: Variant) => Progress | undefined} The last that this page heard, to draw with until more is known. */
export const knownProgress = (variant) => known.get(variant);

/** @param {Variant} variant It waits for a connection. */
export async function fetchProgress(variant) {
  await carryOver(connection);
  return remember((await connection.request({ type: "get_progress", variant })).progress);
}

/**
 * Has a try judged and recorded.
 * @param {"try_puzzle" | "try_practice"} type
 * @param {PuzzleTry} attempt
 */
export async function sendTry(type, attempt) {
  const { result, progress } = await connection.request({ type, ...attempt });
  return { result, progress: remember(progress) };
}

/** @param {string} lesson A teacher can then see who is stuck. */
export function missLesson(lesson) {
  connection.request({ type: "try_lesson", lesson, finished: false }, { once: true }).catch(() => {});
}

/** @param {string} lesson The browser holds it until the server has it, since a lesson can be finished offline. */
export function finishLesson(lesson) {
  const release = holdLesson(lesson);
  connection.request({ type: "try_lesson", lesson, finished: true }).then(release, () => {});
}
