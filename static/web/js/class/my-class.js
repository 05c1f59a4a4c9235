// Keeping a pupil's view of their class up to date.

/** @import { MyClass } from "protocol" */

import { connection, me } from "../net/socket.js";
import { followLatest } from "./latest-tournament.js";
import { poll } from "./poll.js";

const SELDOM_MS = 30_000;
/** The pages that show the class now. */
let showing = 0;

/** @param {(mine: MyClass | null) => void} [draw] */
async function ask(draw) {
  const [answer] = await Promise.all([connection.request({ type: "my_class" }, { once: true }), me.current()]);
  if (!answer) return;
  const mine = me.pupil && answer.class;
  followLatest(mine?.tournaments[0]);
  draw?.(mine);
}

/**
 * @param {(mine: MyClass | null) => void} draw It gets `null` for someone in no class.
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export function followMyClass(draw, everyMs, signal) {
  if (signal.aborted) return;
  showing++;
  signal.addEventListener("abort", () => showing--);
  poll(() => ask((mine) => signal.aborted || draw(mine)), everyMs, signal);
}

/** On the other pages too, a pupil must learn of a new tournament. */
export function watchMyClass() {
  poll(async () => me.pupil && !showing && ask(), SELDOM_MS, new AbortController().signal);
}
