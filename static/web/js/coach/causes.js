// Which texts put a cause into words. engine/tests/reasons.rs checks that each is true of its line. It has no DOM.

/** @import { Cause, MoveView, Variant } from "protocol" */

/** @typedef {{ key: string, about?: "mover" | "opponent" }} Sentence One that is about someone has two forms. */

/** @type {(key: string) => Sentence} */
const mover = (key) => ({ key, about: "mover" });
/** @type {(key: string) => Sentence} */
const opponent = (key) => ({ key, about: "opponent" });

/**
 * @param {Variant} variant
 * @param {Cause | null} cause
 * @param {MoveView[]} line The bad move, and what follows it.
 * @returns {{ name: string, sentences: Sentence[] }}
 */
export function causeWords(variant, cause, line) {
  /** @type {(...sentences: Sentence[]) => { name: string, sentences: Sentence[] }} */
  const words = (...sentences) => ({ name: `named.${cause?.kind}`, sentences });
  switch (cause?.kind) {
    case "odd_pit":
      return words(mover("fault.odd_pit"), opponent("takes.even"));
    case "open_pit":
      return words(mover("fault.open_pit"), opponent("takes.across"));
    case "loses_pit":
      return words(mover("fault.loses_pit"), opponent(`takes.${cause.rule}`));
    case "last_row": {
      if (variant === "mangala" && line[line.length - 1].steps.seat === line[0].steps.seat) {
        return { name: "named.empties", sentences: [mover("fault.empties"), opponent("takes.last_row.mangala")] };
      }
      const rules = variant === "mangala" ? "mangala" : "kalah";
      const sentences = [mover(`fault.last_row.${rules}`), opponent(`takes.last_row.${rules}`)];
      return { name: `named.last_row.${rules}`, sentences };
    }
    case "gives_free_turn":
      return words(opponent("fault.gives_free_turn"));
    case "missed_capture":
      return words({ key: cause.at_once ? "fault.missed_capture.now" : "fault.missed_capture.later" });
    case "feeds":
    case "wrong_order":
    case "missed_free_turn":
    case "missed_last_row":
      return words({ key: `fault.${cause.kind}` });
    default:
      return { name: "named.deep", sentences: [{ key: "fault.deep" }] };
  }
}
