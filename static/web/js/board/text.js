// Moves and boards in words, for captions and screen readers.

/** @import { BySeat, Person, Seat, Steps } from "protocol" */

import { t } from "../i18n.js";
import { otherSeat, pitHole, storeHole } from "./holes.js";

/**
 * @typedef {object} Sides
 * @property {Seat} bottom The seat whose row is nearest.
 * @property {Seat | null} you The seat that is addressed as "you".
 * @property {BySeat<string>} names
 * @property {BySeat<Person | null>} [players]
 */

/**
 * The text `KEY.you` for the player's own seat, or `KEY.other`, with the name, for another.
 * @param {Sides} sides
 * @param {Seat} seat
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function seatText(sides, seat, key, values = {}) {
  return t(`${key}.${seat === sides.you ? "you" : "other"}`, { name: sides.names[seat], ...values });
}

/**
 * @param {Sides} sides
 * @param {number} hole
 */
export function holeName(sides, hole) {
  const seat = hole < 7 ? 0 : 1;
  if (hole === storeHole(seat)) return seatText(sides, seat, "hole.store");
  return seatText(sides, seat, "hole.pit", { pit: hole - pitHole(seat, 1) + 1 });
}

/**
 * The rule that applied to a move, or "".
 * @param {Steps} steps
 */
export function ruleText({ rule, again, captured }) {
  if (rule) return t(`rule.${rule}`, { n: captured });
  return again ? t("rule.again") : "";
}

/**
 * @param {Sides} sides
 * @param {Steps | null} steps
 */
export function sweepText(sides, steps) {
  if (!steps?.sweep) return "";
  const { from, to, stones } = steps.sweep;
  return seatText(sides, to, from === to ? "sweep.own" : "sweep.won", { n: stones });
}

/**
 * Where a move ends and what it takes.
 * @param {Sides} sides
 * @param {Steps} steps
 */
export function outcomeText(sides, steps) {
  const landing = t("move.lands", { hole: holeName(sides, steps.path[steps.path.length - 1]) });
  return [!steps.again && landing, ruleText(steps), sweepText(sides, steps)].filter(Boolean).join(" ");
}

/**
 * @param {Sides} sides
 * @param {Steps} steps
 */
export function moveText(sides, steps) {
  const played = seatText(sides, steps.seat, "move.played", { pit: steps.pit, n: steps.path.length });
  return `${played} ${outcomeText(sides, steps)}`;
}

/**
 * @param {Sides} sides
 * @param {number[]} counts By hole.
 */
export function boardText(sides, counts) {
  /** @param {Seat} seat */
  const row = (seat) => {
    const pits = counts.slice(pitHole(seat, 1), storeHole(seat)).join(", ");
    return seatText(sides, seat, "board.row", { pits, n: counts[storeHole(seat)] });
  };
  return `${row(sides.bottom)} ${row(otherSeat(sides.bottom))}`;
}
