// A match of several sets: its score beside each name, and the texts that describe it.

/** @import { MatchView, RoomView } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { announce } from "../announce.js";
import { otherSeat, SEATS } from "../board/holes.js";
import { seatText } from "../board/text.js";
import { h, setText } from "../dom.js";
import { pointsText } from "../format.js";
import { language, t } from "../i18n.js";
import { can } from "./room.js";

/** @type {(view: RoomView) => boolean} */
export const isBetweenSets = ({ result, match }) => Boolean(result && match && !match.over);

/**
 * What is left of the mover's clock, or of the break between two sets.
 * @param {RoomView} view
 */
export const runningClock = (view) => view.clock_ms ?? view.match?.next_set_ms ?? null;

/**
 * The set being played, or the next.
 * @param {MatchView} match
 */
export function setName({ sets, results }) {
  const n = results.length + 1;
  return n > sets ? t("match.extra") : t("match.set", { n, sets });
}

/**
 * What to say between two sets.
 * @param {RoomView} view
 * @param {MatchView} match
 * @param {Sides} sides
 */
export function breakText(view, match, sides) {
  if (can(view, "claim")) return t("match.claimable");
  const ready = SEATS.find((seat) => view.rematch[seat]);
  const next = t("match.next", { set: setName(match) });
  if (ready === undefined) return next;
  const name = sides.names[ready === sides.you ? otherSeat(ready) : ready];
  return `${seatText(sides, ready, "match.ready", { name })} ${next}`;
}

/** @type {import("./game-screen.js").Part} */
export function matchScore({ layout }) {
  const chips = SEATS.map(() => h("span", { class: "game-points", role: "img" }));
  return {
    shown({ view, before, sides }) {
      const { match } = view;
      if (!match) return;
      const spoken = match.points.map((points) => points.toLocaleString(language));
      for (const seat of SEATS) {
        const chip = chips[seat];
        setText(chip, pointsText(match.points[seat]));
        chip.title = t("match.points", { points: spoken[seat] });
        chip.setAttribute("aria-label", chip.title);
        if (!chip.parentNode) layout.seats[seat].element.prepend(chip);
      }
      if (match.results.length && match.results.length !== before?.match?.results.length) {
        announce(t("match.score", { a: sides.names[0], x: spoken[0], b: sides.names[1], y: spoken[1] }));
      }
      if (!view.result && view.game !== before?.game) announce(setName(match));
    },
  };
}
