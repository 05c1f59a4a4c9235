// Noticing a tap that was meant for something that has just gone: a dialog, a notice or another page.

/** A slow double tap, from the first touch to the second release. */
const REPEAT_MS = 800;
const NEAR_PX = 40;
const KEPT = 6;

/** @typedef {Pick<MouseEvent, "clientX" | "clientY" | "timeStamp">} Tap */

/** @type {{ tap: Tap, control: Element }[]} */
let latest = [];

export function watchTaps() {
  /** @param {MouseEvent} tap */
  function keep(tap) {
    if (!(tap.target instanceof Element)) return;
    latest = [{ tap, control: tap.target.closest("a, button") ?? tap.target }, ...latest].slice(0, KEPT);
  }
  addEventListener("pointerdown", keep, { capture: true });
  addEventListener("pointerup", keep, { capture: true });
  dropSecondTaps();
}

/** A button that goes, or opens a dialog, leaves something else under the second half of a double tap. */
function dropSecondTaps() {
  /** @type {{ tap: Tap, control: Element | null } | null} */
  let first = null;
  let isTouch = false;

  /** @param {MouseEvent} tap */
  function onClick(tap) {
    // The keyboard's clicks have no count.
    if (!tap.detail || !(tap.target instanceof Element)) return;
    const isQuick = first && repeats(tap, first.tap, 0);
    const dialog = tap.target.closest("dialog");
    const control = first?.control;
    const isGone = control && (!control.isConnected || control.closest("dialog") !== dialog);
    if (isQuick && isGone && (isTouch || tap.detail > 1)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else first = { tap, control: tap.target.closest("a, button") };
  }
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/**
 * Whether `tap` repeats `earlier`. On a slow network people tap again much later, just as the page appears.
 * @param {Tap} tap
 * @param {Tap} earlier
 * @param {number} shownAt When the thing that was tapped appeared.
 */
export function repeats(tap, earlier, shownAt) {
  const distance = Math.hypot(tap.clientX - earlier.clientX, tap.clientY - earlier.clientY);
  return distance < NEAR_PX && tap.timeStamp - Math.max(earlier.timeStamp, shownAt) < REPEAT_MS;
}

/** @type {(tap: Tap, shownAt: number) => boolean} Whether it began, or repeats one, outside the present page. */
export const isStrayTap = (tap, shownAt) =>
  latest.some((earlier) => !earlier.control.closest("main") && repeats(tap, earlier.tap, shownAt));
