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
const TO_STORE_MS = 520;
const PAUSE_MS = 320;
const FLASH_MS = 1500;
const LIFTED = 1.22;

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { time: number, scale: number }} Waypoint */

/** @type {(element: Element) => Point} */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Moves each stone to its target, along the waypoints that `route` gives it.
 * @param {Animator} animator
 * @param {HTMLElement[]} stones
 * @param {HoleView[]} targets
 * @param {(index: number, from: Point, to: Point) => Waypoint[]} route
 */
async function fly(animator, stones, targets, route) {
  const starts = animator.instant ? [] : stones.map(centre);
  for (const [i, stone] of stones.entries()) targets[i].add(stone);
  if (animator.instant) {
    for (const target of targets) target.shown = target.size;
    return;
  }
  const routes = stones.map((stone, i) => route(i, starts[i], centre(stone)));
  const flights = routes.map(async (waypoints, i) => {
    const end = waypoints[waypoints.length - 1];
    const keyframes = waypoints.map(({ x, y, time, scale }) => ({
      transform: `translate(${x - end.x}px, ${y - end.y}px) scale(${scale})`,
      offset: time / end.time,
      easing: "ease-in-out",
    }));
    stones[i].classList.add("board-flying");
    await animator.animate(stones[i], keyframes, end.time);

    if (!animator.instant) playDrop(targets[i].shown > 0);
    targets[i].shown += 1;
  });
  await Promise.all(flights);
  // All at once, since each change of layers repaints the board.
  for (const stone of stones) stone.classList.remove("board-flying");
}

/**
 * The lifted stones travel from hole to hole, and one stays in each.
 * @param {Animator} animator
 * @param {HoleView} source
 * @param {HoleView[]} path
 */
function sow(animator, source, path) {
  const step = Math.min(STEP_MS, MAX_SOWING_MS / path.length);
  const stops = animator.instant ? [] : [source, ...path].map((hole) => centre(hole.bowl));
  const height = animator.instant ? 0 : source.bowl.offsetWidth * 0.16;
  source.shown = 0;
  return fly(animator, source.take().slice(0, path.length), path, (index, from, to) => [
    { ...from, time: 0, scale: 1.1 },
    ...stops.slice(0, index + 1).map(({ x, y }, stop) => ({
      x: x + (from.x - stops[0].x) * 0.7,
      y: y + (from.y - stops[0].y) * 0.55 - height,
      time: LIFT_MS + stop * step,
      scale: LIFTED,
    })),
    { ...to, time: LIFT_MS + (index + 1.25) * step, scale: 1 },
  ]);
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
  const gap = Math.min(55, 600 / stones.length);
  flash(store, `+${stones.length}`);
  await fly(animator, stones, Array(stones.length).fill(store), (index, from, to) => [
    { ...from, time: 0, scale: 1 },
    { ...from, time: 100 + index * gap, scale: LIFTED },
    { ...to, time: TO_STORE_MS + index * gap, scale: 1 },
  ]);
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
