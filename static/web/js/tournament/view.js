// What can be read off a tournament's frame. It has no DOM.

/** @import { BoardPairing, BySeat, EntrantView, RoomView, Seat, TieBreak, TournamentView } from "protocol" */

import { lastOf } from "../lists.js";

/** @type {(view: TournamentView, entrant?: number | null) => EntrantView | undefined} */
export const entrantOf = ({ entrants }, entrant) => entrants.find((one) => one.entrant === entrant);

/** @type {(view: TournamentView) => EntrantView[]} */
export const active = ({ entrants }) => entrants.filter(({ status }) => status === "active");

/** @type {(board: BoardPairing) => boolean} */
export const isBye = ({ entrants }) => entrants.includes(null);

/** @type {(board: BoardPairing) => boolean} */
export const isUnfinished = (board) => !board.result && !isBye(board);

/**
 * @param {BoardPairing} board
 * @returns {Seat | null}
 */
export function winnerOf({ result }) {
  if (!result) return null;
  const [a, b] = result.kind === "played" ? result.sets : result.absent.map((absent) => Number(!absent));
  return a === b ? null : a > b ? 0 : 1;
}

/** @type {(view: TournamentView, entrant: number) => BoardPairing | undefined} In the latest round. */
export const boardOf = ({ rounds }, entrant) =>
  lastOf(rounds)?.boards.find(({ entrants }) => entrants.includes(entrant));

/** @type {(board: BoardPairing, entrant: number) => boolean} */
export const wasAbsent = ({ result, entrants }, entrant) =>
  result?.kind === "forfeit" && result.absent[entrants.indexOf(entrant)];

/**
 * Whether both of a board's entrants are there to play it again.
 * @param {TournamentView} view
 * @param {BoardPairing} board
 * @param {number} [returning] One who is about to be brought back.
 */
export const canReplay = (view, { entrants }, returning) =>
  entrants.every((one) => one === returning || !["withdrawn", "removed"].includes(entrantOf(view, one)?.status ?? ""));

/**
 * Each match that has a result, once for each side, the earliest first.
 * @param {TournamentView} view
 */
const attendance = ({ rounds }) =>
  rounds
    .flatMap(({ boards }) => boards.filter(({ result }) => result))
    .flatMap((board) =>
      board.entrants.flatMap((entrant) => (entrant ? { entrant, came: !wasAbsent(board, entrant) } : [])),
    );

/**
 * Those who would be paired next, though they missed their last match.
 * @param {TournamentView} view
 */
export function absentees(view) {
  const cameLast = new Map(attendance(view).map(({ entrant, came }) => [entrant, came]));
  return active(view).filter(({ entrant }) => cameLast.get(entrant) === false);
}

/** @type {(view: TournamentView) => Set<number>} Those who came to at least one match. */
export const participants = (view) => new Set(attendance(view).flatMap(({ entrant, came }) => (came ? entrant : [])));

/**
 * The boards that are waiting for someone, and for whom.
 * @param {TournamentView} view
 */
export function noShows({ rounds }) {
  return (lastOf(rounds)?.boards ?? []).flatMap((board) => {
    const { entrants, result, progress } = board;
    if (result || !progress || progress.started) return [];
    const absent = entrants.flatMap((entrant, seat) => (progress.here[seat] ? [] : (entrant ?? [])));
    return absent.length ? [{ board, absent }] : [];
  });
}

/**
 * Whether the organiser has replaced the result to which a room was played.
 * @param {BoardPairing} board
 * @param {Pick<RoomView, "result" | "match">} room
 */
export function isOverruled(board, { result, match }) {
  if (!board.result || !result || match?.over === false) return false;
  if (board.result.kind === "forfeit") return true;
  return match ? String(match.points) !== String(board.result.sets) : result.winner !== winnerOf(board);
}

/**
 * The first figure on which two entrants differ, with each one's value. `null` if they are level on all.
 * @param {Pick<TournamentView, "tie_breaks">} view
 * @param {EntrantView} one
 * @param {EntrantView} other
 * @returns {{ by: "points" | TieBreak, values: BySeat<number> } | null}
 */
export function firstDifference({ tie_breaks }, one, other) {
  for (const by of /** @type {const} */ (["points", ...tie_breaks])) {
    const [ours, theirs] = [one, other].map((entrant) => [entrant[by] ?? []].flat());
    const at = ours.findIndex((value, i) => value !== theirs[i]);
    if (at >= 0) return { by, values: [ours[at], theirs[at]] };
  }
  return null;
}

/** @typedef {{ schools: boolean, category: string | null }} Table Which standings: of pupils or schools, and among whom. */

/** @type {Table} */
export const OVERALL = { schools: false, category: null };

/**
 * The schools, or the categories, that entrants have.
 * @param {TournamentView} view
 * @param {"school" | "category"} detail
 */
export const valuesOf = ({ entrants }, detail) =>
  [...new Set(entrants.flatMap((one) => one[detail] ?? []))].sort(new Intl.Collator("tr", { numeric: true }).compare);

/** @type {(view: TournamentView) => boolean} */
export const hasDetails = ({ entrants }) => entrants.some(({ school, category }) => school || category);

/** @type {(view: TournamentView, category: string | null) => TournamentView["schools"]} */
export const schoolsIn = ({ schools }, category) => schools.filter((school) => school.category === category);

/**
 * All the standings that there are to show.
 * @param {TournamentView} view
 * @returns {Table[]}
 */
export function tablesOf(view) {
  const groups = [null, ...valuesOf(view, "category")];
  const withSchools = groups.filter((category) => schoolsIn(view, category).length);
  return [
    ...groups.map((category) => ({ schools: false, category })),
    ...withSchools.map((category) => ({ schools: true, category })),
  ];
}

/** @type {(one: EntrantView, category: string | null) => number | null} */
export const rankIn = (one, category) => (category === null ? one.rank : (one.category_rank ?? null));
