// The addresses of the coach's pages.

/** @import { BoardView, MoveView, Seat, Variant } from "protocol" */

/** The side to move is at the bottom, unless the fragment says otherwise. */
export const TOP_TO_MOVE = "#top";
/** The puzzle was picked by its theme, so the next one is of that theme too. */
export const BY_THEME = "#theme";

/** @type {(variant: Variant, position: string, topMoves?: boolean) => string} */
export const positionPath = (variant, position, topMoves) =>
  `analysis/${variant}/${position}${topMoves ? TOP_TO_MOVE : ""}`;

/**
 * The analysis board, the same way up as a board that is showing.
 * @param {Variant} variant
 * @param {BoardView} board
 * @param {Seat} bottom
 * @param {MoveView | null} [last] Once a game is over, its last mover comes first in the position's text.
 */
export const analysisPath = (variant, { position, turn }, bottom, last) =>
  positionPath(variant, position, (turn ?? last?.steps.seat ?? 0) !== bottom);

/** @type {(variant: Variant, puzzle: string, byTheme?: boolean) => string} */
export const puzzlePath = (variant, puzzle, byTheme) => `puzzles/${variant}/${puzzle}${byTheme ? BY_THEME : ""}`;

/** @type {(variant: Variant) => string} */
export const practicePath = (variant) => `practice/${variant}`;
