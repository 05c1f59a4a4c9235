// Taps, clicks and keys on a board, turned into picks and previews.

/** @import { HoleView } from "./holes.js" */

import { onShortcut } from "../keys.js";
import { isStrayTap } from "../taps.js";

/** A second press of one pit within this time is ignored, even if a free turn has made it a legal move. */
const DOUBLE_PRESS_MS = 500;
const LONG_PRESS_MS = 380;

/**
 * @typedef {object} Handlers
 * @property {(hole: HoleView) => boolean} pick Returns whether that was a move.
 * @property {(hole: HoleView | null) => boolean} showPreview Returns whether there was a preview to show.
 * @property {(pit: number) => HoleView | undefined} holeForKey
 * @property {() => void} read
 */

/**
 * @param {HoleView[]} pits
 * @param {Handlers} handlers
 * @param {AbortSignal} signal
 */
export function listen(pits, { pick, showPreview, holeForKey, read }, signal) {
  let chosen = { pit: 0, time: -Infinity };
  const createdAt = performance.now();
  let pressTimer = 0;
  let longPressed = false;

  /**
   * @param {HoleView} hole
   * @param {UIEvent} event
   */
  function press(hole, event) {
    const same = chosen.pit === hole.pit;
    const double = event.timeStamp - chosen.time < (event.detail > 1 ? 2 : 1) * DOUBLE_PRESS_MS;
    if (!(same && double) && pick(hole)) chosen = { pit: hole.pit ?? 0, time: event.timeStamp };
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
      if (event.pointerType === "mouse") return;
      pressTimer = setTimeout(() => {
        longPressed = showPreview(hole);
      }, LONG_PRESS_MS);
    });
    button.addEventListener("pointerup", () => clearTimeout(pressTimer));
    button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && showPreview(hole));
    button.addEventListener("pointerleave", endPreview);
    button.addEventListener("focus", () => button.matches(":focus-visible") && showPreview(hole));
    button.addEventListener("blur", () => showPreview(null));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A held Enter would click again and again.
    button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }

  onShortcut((event) => {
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
