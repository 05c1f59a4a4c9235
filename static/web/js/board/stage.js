// The space that a board may fill. board.css sizes everything in it from the measures written here.

import { h } from "../dom.js";

const MAX_UPRIGHT_RATIO = 5 / 4;
const MAX_NARROW_PX = 400;

/**
 * The page must give it a size that doesn't depend on its content.
 * @param {{ turns?: boolean }} [options] Whether the board turns upright where it is narrow.
 */
export function boardStage({ turns = true } = {}) {
  const stage = h("div", { class: "board-stage" });
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    stage.style.setProperty("--stage-width", `${width}px`);
    stage.style.setProperty("--stage-height", `${height}px`);
    stage.classList.toggle("board-upright", turns && width <= Math.max(MAX_NARROW_PX, height * MAX_UPRIGHT_RATIO));
  }).observe(stage);
  return stage;
}
