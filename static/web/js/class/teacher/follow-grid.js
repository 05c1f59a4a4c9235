// Keeping the pupils' progress up to date, for the grid and for the homework.

/** @import { GridRow, Homework, PupilView } from "protocol" */
/** @import { ClassSession } from "./session.js" */

import { connection } from "../../net/socket.js";
import { poll } from "../poll.js";
import { byName } from "../text.js";

const EVERY_MS = 15_000;

/** @typedef {GridRow & Pick<PupilView, "name" | "detail" | "seen_at">} Line */
/** @typedef {{ homework: Homework[], lines: Line[] }} Grid The lines are by name, without those who have left. */

/**
 * @param {ClassSession} session
 * @param {(grid: Grid) => unknown} draw
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} Asks again now.
 */
export function followGrid(session, draw, signal) {
  async function ask() {
    const answer = await connection.request({ type: "get_grid", ...session.link }, { once: true });
    if (!answer || signal.aborted) return;
    const rows = new Map(answer.rows.map((row) => [row.pupil, row]));
    const lines = session.pupils.flatMap(({ pupil, name, detail, seen_at }) => {
      const row = rows.get(pupil);
      return row ? [{ ...row, name, detail, seen_at }] : [];
    });
    await draw({ homework: answer.homework, lines: byName(lines) });
  }
  poll(ask, EVERY_MS, signal);
  return () => ask().catch(() => {});
}
