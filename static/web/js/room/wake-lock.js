// Keeps the screen on while a clock of seconds runs: a phone may lock in less time than an opponent has to think.

import { runningClock } from "./match.js";

/** @type {import("./game-screen.js").Part} */
export function wakeLock({ signal }) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;

  /** @param {boolean} wanted */
  function setLocked(wanted) {
    // The API is missing on plain HTTP, and refuses on a low battery.
    if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  }
  signal.addEventListener("abort", () => setLocked(false));
  // A hidden page loses its lock. The frame that it gets on returning takes a new one.
  document.addEventListener("visibilitychange", () => setLocked(false), { signal });
  return { now: ({ view }) => setLocked(runningClock(view) !== null && !view.days && !document.hidden) };
}
