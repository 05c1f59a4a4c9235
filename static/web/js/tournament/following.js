// Following tournaments through reconnections. All watchers of one share a subscription that suits them all.

/** @import { Refusal, TournamentView } from "protocol" */

import { isTemporary } from "../api.js";
import { connection } from "../net/socket.js";

const RETRY_MS = 1500;

/**
 * @typedef {object} Watcher
 * @property {string} [key] The organiser's key.
 * @property {boolean} [brief] Whether the player's own boards are enough.
 * @property {(view: TournamentView) => void} onView
 * @property {(cause: Refusal["code"] | "deleted") => void} [onLost] The watcher is not called again.
 */

/** @type {Map<string, Set<Watcher>>} */
const watchers = new Map();

/**
 * A code as it was typed, without case, hyphens or spaces.
 * @param {string} code
 */
export const normaliseCode = (code) => code.toLowerCase().replace(/[^a-z\d]/g, "");

/** @type {(code: string) => Watcher[]} */
const watchersOf = (code) => [...(watchers.get(normaliseCode(code)) ?? [])];

/**
 * @param {string} code
 * @param {Watcher[]} lost
 * @param {Refusal["code"] | "deleted"} cause
 */
function dropWatchers(code, lost, cause) {
  for (const watcher of lost) if (watchers.get(normaliseCode(code))?.delete(watcher)) watcher.onLost?.(cause);
}

/**
 * Tells the server what the watchers need now, which also brings a fresh frame.
 * @param {string} code
 */
export function refresh(code) {
  const [tournament, all] = [normaliseCode(code), watchersOf(code)];
  if (!all.length) {
    if (watchers.delete(tournament)) connection.send({ type: "leave_tournament", tournament });
    return;
  }
  const key = all.find((watcher) => watcher.key)?.key;
  const brief = all.every((watcher) => watcher.brief);
  connection.request({ type: "follow_tournament", tournament, key, brief }, { once: true }).catch(({ refusal }) => {
    const refused = refusal.code === "not_organiser" ? all.filter((watcher) => watcher.key === key) : all;
    if (!isTemporary(refusal)) dropWatchers(tournament, refused, refusal.code);
    setTimeout(() => refresh(tournament), RETRY_MS);
  });
}

/**
 * @param {string} code
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export function follow(code, watcher, signal) {
  if (signal.aborted) return;
  const plain = normaliseCode(code);
  watchers.set(plain, new Set([...watchersOf(plain), watcher]));
  signal.addEventListener("abort", () => watchers.get(plain)?.delete(watcher) && refresh(plain));
  refresh(plain);
}

/**
 * One frame, with every entrant unless it is `brief`. `null` if the tournament is gone.
 * @param {string} code
 * @param {{ brief?: boolean }} [options]
 * @returns {Promise<TournamentView | null>}
 */
export function fetchView(code, options) {
  const done = new AbortController();
  return new Promise((resolve) =>
    follow(code, { ...options, onView: resolve, onLost: () => resolve(null) }, done.signal),
  ).finally(() => done.abort());
}

connection.onConnected(() => {
  for (const code of watchers.keys()) refresh(code);
});

connection.messages.on((message) => {
  if (message.type === "tournament_deleted")
    dropWatchers(message.tournament, watchersOf(message.tournament), "deleted");
  if (message.type !== "tournament") return;
  for (const { key, brief, onView } of watchersOf(message.tournament)) {
    if ((brief || !message.brief) && (!key || message.organiser)) onView(message);
  }
});
