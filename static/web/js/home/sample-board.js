import { Board } from "../board/board.js";
import { boardStage } from "../board/stage.js";

/** A board in mid-game, as a picture for the home page. */
export function sampleBoard() {
  const deaf = new AbortController();
  deaf.abort();
  const board = new Board({ signal: deaf.signal });
  board.show({
    pits: [
      [5, 1, 4, 0, 6, 2],
      [3, 5, 0, 4, 1, 2],
    ],
    stores: [9, 6],
  });
  for (const button of board.element.querySelectorAll("button")) button.disabled = true;
  const stage = boardStage({ turns: false });
  stage.classList.add("home-sample");
  stage.setAttribute("aria-hidden", "true");
  stage.append(board.element);
  return stage;
}
