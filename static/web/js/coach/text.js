// The coach's numbers and reasons as sentences.

/** @import { Cause, Choice, IdeaView, Merit, MoveView, Seat, Value, Variant } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat } from "../board/holes.js";
import { seatText } from "../board/text.js";
import { hasText, t } from "../i18n.js";
import { causeWords } from "./causes.js";

/** @type {(value: Pick<Value, "proven">) => "proven" | "estimate"} */
export const certainty = ({ proven }) => (proven ? "proven" : "estimate");

/** @type {(value: Value) => string} */
export const shortValue = ({ margin, proven }) =>
  `${proven ? "" : "≈"}${margin > 0 ? "+" : margin < 0 ? "−" : ""}${Math.abs(margin)}`;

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

/** @param {Merit} merit */
export function meritText(merit) {
  const key = "rule" in merit ? `merit.${merit.kind}.${merit.rule}` : `merit.${merit.kind}`;
  return hasText(key) ? t(key, merit) : "";
}

/** @type {(merit: Merit) => boolean} Otherwise only the moves that follow show the point. */
export const isPlain = ({ kind }) => kind !== "plan";

/**
 * What a good move does, and what it leads to.
 * @param {IdeaView} idea
 */
export function ideaText({ merit, gain, line }) {
  const isNews = gain && line.length > 1 && !("stones" in merit && merit.stones === gain.stones);
  return isNews ? `${meritText(merit)} ${t(`gain.${gain.kind}`, gain)}` : meritText(merit);
}

/**
 * Why a move was bad.
 * @param {Sides} sides
 * @param {Variant} variant
 * @param {Cause | null} cause
 * @param {MoveView[]} line The move, and what follows it.
 */
export function causeText(sides, variant, cause, line) {
  const [mover, values] = [line[0].steps.seat, causeValues(cause)];
  const sentences = causeWords(variant, cause, line).sentences.map(({ key, about }) =>
    about ? seatText(sides, about === "mover" ? mover : otherSeat(mover), key, values) : t(key, values),
  );
  return sentences.join(" ");
}

/** @type {(variant: Variant, cause: Cause | null, line: MoveView[]) => string} A few words for a list. */
export const causeName = (variant, cause, line) => t(causeWords(variant, cause, line).name, causeValues(cause));

/** @type {(cause: Cause | null) => Record<string, number>} */
const causeValues = (cause) => ({
  pit: cause && "pit" in cause ? cause.pit : 0,
  stones: cause && "stones" in cause ? cause.stones : 0,
});
