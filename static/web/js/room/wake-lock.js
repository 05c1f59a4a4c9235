// Keeps the screen on while a clock of seconds runs: a phone may lock in less time than an opponent has to think.

import { runningClock } from "./match.js";

/** @type {import("./game-screen.js").Part} */
export function wakeLock({ signal }) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isTimed = false;
  let isAsking = false;

  // The API is missing on plain HTTP and in older browsers.
  async function update() {
    const isWanted = () => isTimed && !signal.aborted && !document.hidden;
    if (isWanted() && !isAsking && (!lock || lock.released)) {
      isAsking = true;
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
      isAsking = false;
    }
    if (isWanted()) return;
    lock?.release();
    lock = undefined;
  }
  signal.addEventListener("abort", update);
  // A hidden page loses its lock, and WebKit grants the first only during a gesture.
  for (const type of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(type, update, { capture: true, signal });
  }
  return {
    now({ view }) {
      isTimed = runningClock(view) !== null && !view.days;
      update();
    },
  };
}
