// Which of the player's rooms the home page lists, as what, and in which order. It has no DOM.

/** @import { Concern } from "../net/me.js" */

import { isAlone } from "../net/me.js";

/** In the order in which they are listed. Those before `board` wait for the player. */
const ROLES = /** @type {const} */ ([
  "live",
  "guest",
  "rematch",
  "challenge",
  "move",
  "board",
  "invite",
  "challenged",
  "joined",
  "waiting",
  "alone",
]);
/** The rest are under "My games". */
const MAX_ALONE = 2;

/** @typedef {{ room: Concern, role: (typeof ROLES)[number] }} Entry */

/** @type {(entry: Entry) => boolean} */
export const waitsForPlayer = ({ role }) => ROLES.indexOf(role) < ROLES.indexOf("board");

/** @type {(room: Concern, isBoard: boolean) => Entry["role"]} */
function roleOf(room, isBoard) {
  if (room.live) return "live";
  if (isBoard) return "board";
  if (isAlone(room)) return "alone";
  if (room.needs_you) return room.needs_you;
  if (room.status !== "waiting") return "waiting";
  if (room.you !== 0) return "joined";
  return room.challenge ? "challenged" : "invite";
}

/**
 * @param {Concern[]} rooms Newest first.
 * @param {(room: Concern) => boolean} isBoard
 * @returns {Entry[]} Among equals, the nearest deadline comes first.
 */
export function listing(rooms, isBoard) {
  const entries = rooms.map((room) => ({ room, role: roleOf(room, isBoard(room)) }));
  const old = entries.filter(({ role }) => role === "alone").slice(MAX_ALONE);
  return entries
    .filter((entry) => !old.includes(entry))
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || (a.room.deadline ?? 0) - (b.room.deadline ?? 0));
}
