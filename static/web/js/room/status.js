// Whose turn it is, or how the game ended: under the board, and in the tab's title.

/** @import { RoomView, Steps } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Change, Room } from "./room.js" */

import { announce } from "../announce.js";
import { otherSeat } from "../board/holes.js";
import { seatText } from "../board/text.js";
import { matchHeadline, reasonText, resultText } from "../game/players.js";
import { t } from "../i18n.js";
import { setTitle } from "../router.js";
import { breakText, isBetweenSets, setName } from "./match.js";
import { can } from "./room.js";

/**
 * @param {RoomView} view
 * @param {Sides} sides
 */
export function headline(view, sides) {
  if (view.result && view.match) return matchHeadline(view, view.match, sides);
  if (view.result) return resultText(sides, view.result, view.stores);
  return seatText(sides, view.turn ?? 0, view.last?.again ? "turn.again" : "turn");
}

/**
 * Why the game ended, and that it wasn't rated if it might have been.
 * @param {RoomView} view
 * @param {Sides} sides
 * @param {Steps | null} last The last move, to tell of its sweep.
 */
export function endingText({ result, match, rated, repeat, players }, sides, last) {
  if (!result) return "";
  if (match?.claimed && match.winner !== null) return seatText(sides, otherSeat(match.winner), "match.claimed");
  const reason = reasonText(sides, result, last);
  if (repeat) return `${reason} ${t("rating.repeat")}`;
  const unrated = rated && players.every((player) => player?.rating_change === undefined);
  if (!unrated) return reason;
  return result.winner === null ? t("result.unrated") : `${reason} ${t("result.unrated")}`;
}

/**
 * The state of a rematch offer, or of the break between two sets. `null` keeps the previous text.
 * @param {Room} room
 * @param {Change & { sides: Sides }} change
 */
function rematchText(room, { view, before, sides }) {
  if (view.match && isBetweenSets(view)) return breakText(view, view.match, sides);
  const { you, names } = sides;
  if (you === null || !view.result || (before && isBetweenSets(before))) return "";
  const them = otherSeat(you);
  const name = names[them];
  if (view.rematch[them]) return t("rematch.received", { name });
  if (view.rematch[you]) return t("rematch.sent", { name });
  if (before?.rematch[you]) {
    if (room.offerEnd === "away") return t(view.days ? "rematch.lapsed" : "rematch.dropped");
    return room.offerEnd === "withdrawn" ? "" : t("rematch.declined", { name });
  }
  if (before?.rematch[them]) return t("rematch.lapsed");
  return null;
}

/**
 * @param {RoomView} view
 * @param {Sides} sides
 * @param {string} rematch It follows the reason, which is then kept short.
 */
function detail(view, sides, rematch) {
  if (view.result) return `${endingText(view, sides, rematch ? null : view.last)} ${rematch}`.trim();
  const variant = t(`variant.${view.variant}`) + (view.match ? ` · ${setName(view.match)}` : "");
  if (view.you === null) return `${variant} · ${t("room.spectator")}`;
  if (view.repeat) return t("rating.repeat");
  const isStart = view.round === 1 && view.ply <= 2;
  if (view.days) {
    const advice = t(isStart && view.turn === view.you ? "slow.pick" : "slow.leave");
    return `${view.variant === "mangala" ? "" : `${variant} · `}${t("slow.kind", { n: view.days })} ${advice}`;
  }
  if (!isStart) return variant;
  // A guest, whose opponent sets the room's options, did not choose the rule set and may be expecting Mangala.
  const isGuest = !can(view, "set_previews") && view.can[otherSeat(view.you)].includes("set_previews");
  if (isGuest && view.variant !== "mangala") {
    return `${variant} · ${t(`variant.${view.variant}.about`)}`;
  }
  return view.turn === view.you && !view.match ? t("turn.first") : `${variant} · ${t("turn.new")}`;
}

/** @type {import("./game-screen.js").Part} */
export function status({ room, layout, signal }) {
  layout.showToasts(signal);
  let rematch = "";
  let opponent = "";
  return {
    now({ view, sides }) {
      setTitle(headline(view, sides));
    },
    shown(change) {
      const { view, sides } = change;
      const name = sides.names[otherSeat(sides.bottom)];
      // A line that names someone goes when their name does.
      const text = rematchText(room, change) ?? (name === opponent ? rematch : "");
      if (text && text !== rematch) announce(text);
      [rematch, opponent] = [text, name];
      const emphasised =
        view.you !== null &&
        view.you === (view.result ? (view.match?.over ? view.match : view.result).winner : view.turn);
      layout.setStatus(headline(view, sides), detail(view, sides, rematch), emphasised);
    },
  };
}
