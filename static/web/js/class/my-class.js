// Keeping a pupil's view of their class up to date.

/** @import { MyClass } from "protocol" */

import { connection, me } from "../net/socket.js";
import { poll } from "./poll.js";

/**
 * @param {(mine: MyClass | null) => void} draw It gets `null` for someone in no class.
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export function followMyClass(draw, everyMs, signal) {
  async function ask() {
    const [answer] = await Promise.all([connection.request({ type: "my_class" }, { once: true }), me.current()]);
    if (answer && !signal.aborted) draw(me.pupil && answer.class);
  }
  poll(ask, everyMs, signal);
}
