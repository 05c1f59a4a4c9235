// Starting a game on the ladder.

/** @import { Rung, Variant } from "protocol" */

import { openRoom } from "../net/rooms.js";
import { settings } from "../settings.js";
import { ownRung } from "./path.js";
import { fetchProgress } from "./progress.js";

/** @type {(variant: Variant, rung: Rung) => unknown} */
export const playRung = (variant, rung) => openRoom({ type: "play_rung", variant, rung });

/** @param {Variant} variant */
export function playOwnRung(variant) {
  return openRoom(
    fetchProgress(variant).then((progress) => ({
      type: "play_rung",
      variant,
      rung: ownRung(progress, settings.level),
    })),
  );
}
