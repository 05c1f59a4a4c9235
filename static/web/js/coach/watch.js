// Borrowing a board on which the player is to move, to show what a move leads to.

/** @import { MoveView } from "protocol" */
/** @import { Board, Counts } from "../board/board.js" */

import { announce } from "../announce.js";
import { t } from "../i18n.js";
import { onShortcut } from "../keys.js";
import { Line } from "./line.js";

/**
 * The board takes no moves meanwhile. A tap on it, or Escape, ends the showing early.
 * @param {Board} board
 * @param {Counts} start
 * @param {MoveView[]} moves
 * @param {() => void} restore Puts the player's own position back. It isn't called once the page is left.
 * @param {AbortSignal} page
 * @returns {() => void} Ends the showing.
 */
export function watchLine(board, start, moves, restore, page) {
  const watching = new AbortController();
  const { signal } = watching;
  const line = new Line(board, start, moves);
  const { whyIdle } = board;

  function stop() {
    if (signal.aborted) return;
    watching.abort();
    line.stop();
    board.whyIdle = whyIdle;
    if (page.aborted) return;
    announce(t("watch.ends"));
    restore();
  }

  board.offer(null);
  board.highlight([]);
  board.whyIdle = () => t("watch.busy");
  board.element.addEventListener("click", stop, { signal });
  page.addEventListener("abort", stop, { signal });
  onShortcut(({ key }) => key === "Escape" && stop(), signal);
  announce(t("watch.title", { pit: moves[0].steps.pit }));
  line.playFromStart().then(stop);
  return stop;
}
