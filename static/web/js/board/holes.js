// A pit or a store on the page, and the stones that lie in it.

/** @import { Hole, Pit, Seat } from "protocol" */

import { h } from "../dom.js";

export const SEATS = /** @type {const} */ ([0, 1]);
export const PITS = [1, 2, 3, 4, 5, 6];

/** @type {(seat: Seat) => Seat} */
export const otherSeat = (seat) => (seat ? 0 : 1);
/** @type {(seat: Seat, pit: Pit) => Hole} */
export const pitHole = (seat, pit) => seat * 7 + pit - 1;
/** @type {(seat: Seat) => Hole} */
export const storeHole = (seat) => seat * 7 + 6;

const COLOURS = 6;
const SHAPES = 5;
const TRIES = 48;
/** How far inside the rim a stone's centre stays, in stone widths. board.css has the same figure. */
const RIM = 0.62;

let stonesMade = 0;

function newStone() {
  const stone = h("i", { class: "board-stone" });
  stone.dataset.colour = String((stonesMade++ * 5 + Math.floor(Math.random() * 2)) % COLOURS);
  stone.dataset.shape = String(Math.floor(Math.random() * SHAPES));
  return stone;
}

const newPile = () => h("span", { class: "board-pile" });

export class HoleView {
  #pile = newPile();
  // The hole's label has its count. A screen reader that was told of every stone would drop what matters.
  bowl = h("span", { class: "board-bowl", "aria-hidden": "true" }, this.#pile);
  #number = document.createTextNode("0");
  #count = h(
    "span",
    { class: "board-count", "aria-hidden": "true" },
    h("span", { class: "board-number" }, this.#number),
  );
  /** @type {{ stone: HTMLElement, x: number, y: number }[]} */
  #stones = [];
  /** How far a stone's centre can lie from the middle, in stone widths. */
  #reach = { x: 1.2, y: 1.3 };

  /** @param {Hole} hole */
  constructor(hole) {
    this.hole = hole;
    /** @type {Seat} */
    this.seat = hole < 7 ? 0 : 1;
    /** `null` for a store. */
    this.pit = hole === storeHole(this.seat) ? null : (hole % 7) + 1;
    this.element = this.pit
      ? h("button", { class: "board-hole board-pit", type: "button", "data-pit": this.pit }, this.bowl, this.#count)
      : h("div", { class: "board-hole board-store", role: "img" }, this.bowl, this.#count);
    this.element.dataset.hole = String(hole);
    if (this.pit) this.element.style.setProperty("--pit", String(this.pit));
  }

  get size() {
    return this.#stones.length;
  }

  /**
   * Puts a stone in a free spot near the middle. It stays there until it is lifted.
   * @param {HTMLElement} stone
   */
  add(stone) {
    const reach = this.#reach;
    let best = { x: 0, y: 0, cost: Infinity };
    for (let i = 0; i < TRIES; i++) {
      const [angle, radius] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random())];
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      // The first stones keep off the very middle, so that the next have room beside them.
      let cost = Math.abs(Math.hypot(x * reach.x, y * reach.y) - (this.pit && this.size < 5 ? 0.72 : 0)) * 0.6;
      for (const other of this.#stones) {
        cost += 14 * Math.max(0, 1.08 - Math.hypot((x - other.x) * reach.x, (y - other.y) * reach.y)) ** 2;
      }
      if (cost < best.cost) best = { x, y, cost };
    }
    stone.style.setProperty("--x", best.x.toFixed(3));
    stone.style.setProperty("--y", best.y.toFixed(3));
    this.#stones.push({ stone, x: best.x, y: best.y });
    this.#pile.append(stone);
  }

  /**
   * Places the stones again if the bowl has changed shape, as when a phone is turned.
   * @param {{ width: number, height: number }} bowl In stone widths.
   */
  reshape({ width, height }) {
    const reach = { x: width / 2 - RIM, y: height / 2 - RIM };
    if (Math.hypot(reach.x - this.#reach.x, reach.y - this.#reach.y) < 0.25) return;
    this.#reach = reach;
    for (const stone of this.take()) this.add(stone);
  }

  /**
   * Takes stones off the top. Their elements stay in the bowl until they are put elsewhere.
   * @param {number} [count]
   */
  take(count = this.size) {
    return this.#stones
      .splice(this.size - count)
      .map(({ stone }) => stone)
      .reverse();
  }

  /** Takes every stone, with the element that holds them, so that they can be moved as one. */
  lift() {
    const hand = this.#pile;
    this.#pile = this.bowl.appendChild(newPile());
    return { hand, stones: this.take() };
  }

  /** The number beside the hole, which lags while stones are in the air. */
  get shown() {
    return Number(this.#number.data);
  }

  set shown(count) {
    if (count !== this.shown) this.#number.data = String(count);
    this.element.classList.toggle("board-empty", count === 0);
  }
}

/**
 * Calls `reshape` on each hole whose size changes.
 * @param {HoleView[]} holes
 * @param {HTMLElement} stoneSizer An element as wide as a stone.
 */
export function watchShapes(holes, stoneSizer) {
  const observer = new ResizeObserver((entries) => {
    const stone = stoneSizer.getBoundingClientRect().width;
    if (!stone) return;
    for (const { target, contentRect } of entries) {
      const shape = { width: contentRect.width / stone, height: contentRect.height / stone };
      holes.find(({ bowl }) => bowl === target)?.reshape(shape);
    }
  });
  for (const { bowl } of holes) observer.observe(bowl);
}

/**
 * Gives each hole its count, moving as few stones as it can.
 * @param {HoleView[]} holes
 * @param {number[]} counts
 */
export function arrange(holes, counts) {
  const spare = holes.flatMap((hole, i) => hole.take(Math.max(0, hole.size - counts[i])));
  holes.forEach((hole, i) => {
    while (hole.size < counts[i]) hole.add(spare.pop() ?? newStone());
    hole.shown = counts[i];
  });
  for (const stone of spare) stone.remove();
}
