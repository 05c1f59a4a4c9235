// The coach's numbers and reasons as sentences.

/** @import { Choice, Fault, Merit, Seat, Value } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat } from "../board/holes.js";
import { seatText } from "../board/text.js";
import { hasText, t } from "../i18n.js";

/** @type {(value: Value) => "proven" | "estimate"} */
export const certainty = ({ proven }) => (proven ? "proven" : "estimate");

/** @type {(value: Value) => string} */
export const shortValue = ({ margin, proven }) =>
  `${proven ? "" : "≈\u2009"}${margin > 0 ? "+" : margin < 0 ? "−" : ""}${Math.abs(margin)}`;

/**
 * Who is winning.
 * @param {Sides} sides
 * @param {Value} value
 * @param {Seat} seat Whose margin it is.
 */
export function leadText(sides, value, seat = 0) {
  if (!value.margin) return t(`lead.${certainty(value)}.level`);
  const leader = value.margin > 0 ? seat : otherSeat(seat);
  return seatText(sides, leader, `lead.${certainty(value)}`, { n: Math.abs(value.margin) });
}

/**
 * What a pit is worth to its mover, as a phrase.
 * @param {Value} value
 */
export function valueText(value) {
  const outcome = ["loss", "draw", "win"][Math.sign(value.margin) + 1];
  return t(`worth.${certainty(value)}.${outcome}`, { n: Math.abs(value.margin) });
}

/** @type {(choice: Choice) => string} */
export const choiceText = ({ pit, value }) => t("worth.pit", { pit, worth: valueText(value) });

/**
 * @param {"merit" | "fault"} group
 * @param {Merit | Fault} reason
 */
export function reasonText(group, reason) {
  const name = "rule" in reason ? `${reason.kind}.${reason.rule}` : reason.kind;
  const key = group === "merit" ? `merit.${name}` : `fault.${name}`;
  return hasText(key) ? t(key, reason) : "";
}
