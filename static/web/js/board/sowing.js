// Shows one move. A stone is put in its new hole at once and then flown there by a transform alone, so the
// compositor does the work, and cutting an animation short leaves the right board.

/** @import { Steps } from "protocol" */
/** @import { HoleView } from "./holes.js" */
/** @import { Animator } from "./animator.js" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { playDrop, playTune } from "../sound.js";
import { PITS, pitHole, storeHole } from "./holes.js";

const LIFT_MS = 150;
const STEP_MS = 210;
/** A pit with many stones is sown faster, to stay within this. */
const MAX_SOWING_MS = 2600;
const TO_STORE_MS = 450;
const MAX_GATHERING_MS = 1200;
const PAUSE_MS = 320;
const FLASH_MS = 1500;
const LIFTED = 1.15;

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(x: number, y: number, scale: number) => Keyframe} */
const keyframe = (x, y, scale) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})`, easing: "ease-in-out" });

/**
 * Waits, and then moves one stone. Stones that all set off in one frame would stall a slow phone.
 * @param {Animator} animator
 * @param {HTMLElement} stone
 * @param {HoleView} target
 * @param {{ delay: number, duration: number }} timing
 */
async function fly(animator, stone, target, { delay, duration }) {
  await animator.pause(delay);
  if (animator.instant) target.add(stone);
  else {
    // Each `await` lets the other stones of this frame catch up, so that the page is laid out once for them all.
    const from = await centre(stone);
    stone.classList.add("board-flying");
    await target.add(stone);
    const to = await centre(stone);
    await animator.animate(stone, [keyframe(from.x - to.x, from.y - to.y, LIFTED), keyframe(0, 0, 1)], duration);
    stone.classList.remove("board-flying");
  }
  if (!animator.instant) playDrop(target.shown > 0);
  target.shown += 1;
}

/**
 * Carries the lifted stones over each hole in turn.
 * @param {Animator} animator
 * @param {HTMLElement} hand
 * @param {HoleView[]} holes
 * @param {number} step
 */
function carry(animator, hand, holes, step) {
  const stops = holes.map((hole) => centre(hole.bowl));
  const height = holes[0].bowl.offsetWidth * 0.16;
  const duration = LIFT_MS + (stops.length - 1) * step;
  const keyframes = stops.map(({ x, y }, stop) => ({
    ...keyframe(x - stops[0].x, y - stops[0].y - height, LIFTED),
    offset: (LIFT_MS + stop * step) / duration,
  }));
  hand.classList.add("board-flying");
  animator.animate(hand, [keyframe(0, -height / 2, LIFTED), ...keyframes], duration);
}

/**
 * The lifted stones travel from hole to hole, and one stays in each.
 * @param {Animator} animator
 * @param {HoleView} source
 * @param {HoleView[]} path
 */
async function sow(animator, source, path) {
  const step = Math.min(STEP_MS, MAX_SOWING_MS / path.length);
  const { hand, stones } = source.lift();
  source.shown = 0;
  if (!animator.instant) carry(animator, hand, [source, ...path], step);
  const drops = stones
    .slice(0, path.length)
    .map((stone, i) => fly(animator, stone, path[i], { delay: LIFT_MS + i * step, duration: 1.25 * step }));
  await Promise.all(drops);
  hand.remove();
}

/**
 * Empties pits into a store.
 * @param {Animator} animator
 * @param {HoleView[]} pits
 * @param {HoleView} store
 */
async function moveToStore(animator, pits, store) {
  for (const pit of pits) pit.element.classList.toggle("board-taking", pit.size > 0);
  await animator.pause(PAUSE_MS);
  const stones = pits.flatMap((pit) => pit.take());
  for (const pit of pits) pit.shown = 0;
  const gap = Math.min(55, MAX_GATHERING_MS / stones.length);
  flash(store, `+${stones.length}`);
  await Promise.all(stones.map((stone, i) => fly(animator, stone, store, { delay: i * gap, duration: TO_STORE_MS })));
  for (const pit of pits) pit.element.classList.remove("board-taking");
}

/**
 * @param {HoleView} store
 * @param {string} text
 */
function flash(store, text) {
  store.element.querySelector(".board-flash")?.remove();
  const label = store.element.appendChild(h("span", { class: "board-flash" }, text));
  setTimeout(() => label.remove(), FLASH_MS);
}

/**
 * @param {Animator} animator
 * @param {HoleView[]} holes
 * @param {Steps} steps
 * @param {() => void} onLanded Called when the last stone has fallen.
 */
export async function showMove(animator, holes, { seat, pit, path, taken, again, sweep }, onLanded) {
  /** @param {number[]} numbers */
  const views = (numbers) => numbers.map((hole) => holes[hole]);
  await sow(animator, holes[pitHole(seat, pit)], views(path));
  if (animator.instant) playDrop(true);
  onLanded();
  if (again) {
    playTune("again");
    flash(holes[storeHole(seat)], t("board.again"));
  }
  if (taken.length) {
    playTune("capture");
    await moveToStore(animator, views(taken), holes[storeHole(seat)]);
  }
  if (sweep)
    await moveToStore(animator, views(PITS.map((pit) => pitHole(sweep.from, pit))), holes[storeHole(sweep.to)]);
}
