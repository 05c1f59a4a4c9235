// Keeps the screen on while a clock runs: a phone may lock in less time than an opponent has to think.

import { runningClock } from "./match.js";

/** @type {import("./game-screen.js").Part} */
export function stayAwake({ signal }) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;

  /** @param {boolean} wanted */
  function hold(wanted) {
    // Missing on plain HTTP, and refused on a low battery.
    if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  }
  signal.addEventListener("abort", () => hold(false));
  // A hidden page loses its lock. It gets a fresh frame when it returns.
  document.addEventListener("visibilitychange", () => hold(false), { signal });
  return { now: ({ view }) => hold(runningClock(view) !== null && !document.hidden) };
}
