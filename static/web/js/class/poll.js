// The server sends nothing about a class unasked, so its pages ask again while they are in view.

import { connection } from "../net/socket.js";

/**
 * Asks now, on each new connection, when the tab returns, and at intervals. A failure waits for the next time.
 * @param {() => Promise<unknown>} ask
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export function poll(ask, everyMs, signal) {
  if (signal.aborted) return;
  let isAsking = false;
  async function run() {
    if (isAsking || !connection.welcome) return;
    isAsking = true;
    await ask().catch(() => {});
    isAsking = false;
  }
  const runIfSeen = () => document.hidden || run();
  const timer = setInterval(runIfSeen, everyMs);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", runIfSeen, { signal });
  connection.onConnected(run, signal);
}
