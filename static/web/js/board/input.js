// Taps, clicks and keys on a board, turned into picks and previews.

/** @import { HoleView } from "./holes.js" */

import { onShortcut } from "../keys.js";
import { isStrayTap } from "../taps.js";

/** A second press of one pit within this time is ignored, even if a free turn has made it a legal move. */
const DOUBLE_PRESS_MS = 500;
const LONG_PRESS_MS = 380;
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @typedef {object} Handlers
 * @property {(hole: HoleView) => boolean} pick Returns whether that was a move.
 * @property {(hole: HoleView | null) => boolean} showPreview Returns whether there was a preview to show.
 * @property {(pit: number) => HoleView | undefined} holeForKey
 * @property {() => boolean} hasArrows
 * @property {() => void} read
 */

/**
 * @param {HoleView[]} pits
 * @param {Handlers} handlers
 * @param {AbortSignal} signal
 */
export function listen(pits, { pick, showPreview, holeForKey, hasArrows, read }, signal) {
  let chosen = { pit: 0, time: -Infinity };
  const createdAt = performance.now();
  let pressTimer = 0;
  let longPressed = false;
  /** @type {HoleView | null} The pit whose focus, if it comes, is from a pointer and not the keyboard. */
  let pointed = null;

  /**
   * @param {HoleView} hole
   * @param {UIEvent} event
   */
  function press(hole, event) {
    const same = chosen.pit === hole.pit;
    const double = event.timeStamp - chosen.time < (event.detail > 1 ? 2 : 1) * DOUBLE_PRESS_MS;
    if (!(same && double) && pick(hole)) chosen = { pit: hole.pit ?? 0, time: event.timeStamp };
  }

  /**
   * Moves the focus round the board, the way that stones go or against it.
   * @param {number} by
   * @param {KeyboardEvent} event
   */
  function walk(by, event) {
    if (!(event.target instanceof Element && event.target.closest(".board"))) return;
    const at = pits.findIndex(({ element }) => element === event.target);
    event.preventDefault();
    (at < 0 ? holeForKey(1) : pits[(at + by + pits.length) % pits.length])?.element.focus();
  }

  function endPreview() {
    clearTimeout(pressTimer);
    showPreview(null);
  }

  for (const hole of pits) {
    /** @type {HTMLElement} */
    const button = hole.element;
    button.addEventListener("click", (event) => {
      const byKeyboard = event.detail === 0;
      if (byKeyboard || !(longPressed || isStrayTap(event, createdAt))) press(hole, event);
      longPressed = false;
    });
    button.addEventListener("pointerdown", (event) => {
      longPressed = false;
      pointed = hole;
      if (event.pointerType === "mouse") return;
      pressTimer = setTimeout(() => {
        longPressed = showPreview(hole);
      }, LONG_PRESS_MS);
    });
    button.addEventListener("pointerup", () => clearTimeout(pressTimer));
    button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && showPreview(hole));
    button.addEventListener("pointerleave", endPreview);
    button.addEventListener("focus", () => hole !== pointed && showPreview(hole));
    button.addEventListener("blur", () => showPreview(null));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A held Enter would click again and again.
    button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }

  addEventListener("keydown", () => (pointed = null), { signal });
  onShortcut((event) => {
    const by = hasArrows() && ARROWS[event.key];
    if (by) return walk(by, event);
    if (event.repeat) return;
    if (event.key.toLowerCase() === "b") return read();
    // The key's position comes first, since on some layouts the digits need Shift.
    const digit = /^(?:Digit|Numpad)?([1-6])$/.exec(event.code)?.[1] ?? /^[1-6]$/.exec(event.key)?.[0];
    const hole = digit && holeForKey(Number(digit));
    if (!hole) return;
    event.preventDefault();
    press(hole, event);
  }, signal);
}
