import { Board } from "../board/board.js";
import { h } from "../dom.js";

/** A board in mid-game, as a picture for the home page. */
export function sampleBoard() {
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
