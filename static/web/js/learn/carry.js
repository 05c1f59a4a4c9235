// Lessons and puzzles that only this browser knows of, on their way to the server. They are in the present player's
// storage, so they never reach the next one.

/** @import { Connection } from "../net/connection.js" */

import { isStale, readStored, writeStored } from "../storage.js";

/** This many ids fit in a message. */
const BATCH = 200;

/** @typedef {"lessons" | "puzzles"} Key */

/** @type {(key: Key) => string[]} A page from before a change of player would read the new player's. */
function held(key) {
  const stored = !isStale() && readStored(key);
  return Array.isArray(stored) ? stored.filter((id) => typeof id === "string") : [];
}

/** @type {(key: Key, ids: string[]) => void} */
function release(key, ids) {
  const left = held(key).filter((id) => !ids.includes(id));
  writeStored(key, left.length ? left : null);
}

/**
 * @param {string} lesson
 * @returns {() => void} Call it once the server has the lesson.
 */
export function holdLesson(lesson) {
  writeStored("lessons", [...new Set([...held("lessons"), lesson])]);
  return () => release("lessons", [lesson]);
}

/** @param {Pick<Connection, "request">} connection What it refuses stays for another time. */
export async function carryOver(connection) {
  for (const key of /** @type {Key[]} */ (["lessons", "puzzles"])) {
    const all = held(key);
    while (all.length) {
      const ids = all.splice(0, BATCH);
      await connection.request({ type: "import_progress", lessons: [], puzzles: [], [key]: ids }).then(
        () => release(key, ids),
        () => {},
      );
    }
  }
}
