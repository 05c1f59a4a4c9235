import { Board } from "../board/board.js";
import { h } from "../dom.js";

/**
 * A game left in the middle, as a picture.
 */
export function showpiece() {
  const board = new Board({ signal: AbortSignal.abort() });
  board.show({
    pits: [
      [5, 1, 4, 0, 6, 2],
      [3, 5, 0, 4, 1, 2],
    ],
    stores: [9, 6],
  });
  return h("div", { class: "board-stage home-sample", inert: true, "aria-hidden": "true" }, board.element);
}
