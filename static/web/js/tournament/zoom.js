// How much the projector enlarges a few boards or standings, so that they fill the screen. It has no DOM.

/** How many fit at once, at the smallest size. */
export const FIT = { boards: 16, standings: 32, names: 48, podium: 4 };

// In the screen's `em`, as css/projector.css lays it out.
const WIDTH = 87;
const BOARDS_HEIGHT = 40;
const STANDINGS_WIDTH = 24;
const BOARD = { width: 15.75, height: 10 };

/**
 * @param {number} rows
 * @param {boolean} isFinished With no boards beside them, they can take more of the width.
 */
export const standingsZoom = (rows, isFinished) => Math.min((FIT.standings + 3) / (rows + 3), isFinished ? 1.75 : 1.35);

/**
 * The grid in which the boards are largest.
 * @param {number} count
 * @param {number} sideZoom That of the standings beside them.
 */
export function boardGrid(count, sideZoom) {
  const width = WIDTH - STANDINGS_WIDTH * sideZoom;
  const grids = [1, 2, 3, 4].map((columns) => {
    const rows = Math.ceil(count / columns) || 1;
    return { columns, rows, zoom: Math.min(width / columns / BOARD.width, BOARDS_HEIGHT / rows / BOARD.height) };
  });
  return grids.reduce((best, grid) => (grid.zoom > best.zoom ? grid : best));
}
