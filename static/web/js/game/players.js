// What to call the players of a game, and how it ended for them.

/** @import { BySeat, GameResult, MatchView, Person, RoomKind, RoomView, Rung, Seat, Steps } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat } from "../board/holes.js";
import { seatText, sweepText } from "../board/text.js";
import { h } from "../dom.js";
import { pointsText } from "../format.js";
import { hasText, t } from "../i18n.js";
import { icon } from "../icons.js";

/** @typedef {{ kind: RoomKind, players: BySeat<Person | null> }} Seated */

/** @type {(game: Seated) => boolean} Whether one player holds both seats. */
export const isOneDevice = ({ players }) => players[0] !== null && players[0].id === players[1]?.id;

/** @type {(game: Seated) => boolean} Whether the game is against a bot, or on one device. */
export const isSolo = (game) => isOneDevice(game) || game.players.some((player) => player?.bot);

/** @type {(rung: Rung) => string} */
export const rungName = (rung) => t(`rung.${rung}`);

/** @type {(rung: Rung) => string} */
export const rungTitle = (rung) => `${rungName(rung)} · ${t("rung.number", { n: rung })}`;

/** @type {(rung: Rung, alt?: string) => HTMLElement} */
export const face = (rung, alt = "") =>
  h("img", { class: "game-face", src: new URL(`../../img/faces/${rung}.svg`, import.meta.url).href, alt });

/**
 * The only way to name someone. A stranger's `name` may be one that they typed, so it is never shown.
 * @param {Partial<Person> | null} [person]
 */
export function personName(person) {
  if (!person) return "";
  const { name, alias, known, bot, rung, deleted } = person;
  if (bot) return rung ? rungName(rung) : t("player.bot");
  return deleted ? t("player.deleted") : (known ? name : alias) || t("player.opponent");
}

/**
 * A bot's face, or the badge of a deleted player. It is drawn, so no typed name can imitate it.
 * @param {Partial<Person> | null} [person]
 */
export function personMark(person) {
  const mark = person?.rung ? face(person.rung, t("player.bot")) : person?.deleted && icon("person");
  return mark ? h("span", { class: "game-mark", "data-mark": person?.bot ? "bot" : "person" }, mark) : null;
}

/**
 * @param {Seated} game
 * @param {Seat} seat
 */
export function seatName({ kind, players }, seat) {
  return kind === "local" ? t("player.local", { n: seat + 1 }) : personName(players[seat]);
}

/**
 * On one device the board doesn't turn, and neither of them is "you".
 * @param {Seated} game
 * @param {Seat | null} seat The viewer's seat.
 * @returns {Sides}
 */
export function sidesOf(game, seat) {
  const you = isOneDevice(game) ? null : seat;
  return { you, bottom: you ?? 0, names: [seatName(game, 0), seatName(game, 1)], players: game.players };
}

/**
 * @param {Sides} sides
 * @param {GameResult} result
 * @param {BySeat<number>} stores
 */
export function resultText(sides, { winner, reason }, stores) {
  if (reason === "stopped") return t("result.stopped");
  if (reason !== "stones") return winner === null ? t("result.none") : seatText(sides, winner, "result.won");
  const score = `${Math.max(...stores)}–${Math.min(...stores)}`;
  return `${winner === null ? t("result.draw") : seatText(sides, winner, "result.won")}, ${score}`;
}

/**
 * How the last set ended, or the whole match once it has.
 * @param {Pick<RoomView, "result" | "stores">} view
 * @param {MatchView} match
 * @param {Sides} sides
 */
export function matchHeadline({ result, stores }, match, sides) {
  if (match.stopped) return t("match.stopped");
  const [draw, won, winner, numbers] = match.over
    ? ["match.draw", "match.won", match.winner, match.claimed ? null : match.points]
    : ["set.draw", "set.won", result?.winner ?? null, result?.reason === "stones" ? stores : null];
  const text = winner === null ? t(draw) : seatText(sides, winner, won);
  return numbers ? `${text}, ${pointsText(Math.max(...numbers))}–${pointsText(Math.min(...numbers))}` : text;
}

/**
 * @param {Sides} sides
 * @param {GameResult} result
 * @param {Steps | null} last
 */
export function reasonText(sides, { winner, reason }, last) {
  if (reason === "stones" && last?.sweep) return sweepText(sides, last);
  if (winner !== null && hasText(`reason.${reason}.you`)) return seatText(sides, otherSeat(winner), `reason.${reason}`);
  return hasText(`reason.${reason}`) ? t(`reason.${reason}`) : "";
}

/** @type {(room: { kind: RoomKind }) => boolean} */
export const isBoard = ({ kind }) => kind === "tournament";

/** @param {Seated & { you: Seat }} game */
export function opponentName(game) {
  return game.kind === "local" ? t("home.local") : seatName(game, otherSeat(game.you));
}
