// Starting a game on the ladder. With `from`, it begins at a position of a finished game, and earns nothing.

/** @import { GamePly, Rung, Variant } from "protocol" */

import { openRoom } from "../net/rooms.js";
import { settings } from "../settings.js";
import { ownRung } from "./path.js";
import { fetchProgress } from "./progress.js";

/** @type {(variant: Variant, rung: Rung, from?: GamePly) => unknown} */
export const playRung = (variant, rung, from) => openRoom({ type: "play_rung", variant, rung, from });

/** @type {(variant: Variant, from?: GamePly) => unknown} */
export function playOwnRung(variant, from) {
  const own = fetchProgress(variant).then((progress) => ownRung(progress, settings.level));
  return openRoom(own.then((rung) => ({ type: "play_rung", variant, rung, from })));
}
