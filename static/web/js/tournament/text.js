// A tournament's names, scores and state, in the page's language.

/** @import { BoardPairing, BySeat, EntrantView, TieBreak, TournamentView } from "protocol" */
/** @import { Table } from "./view.js" */

import { pointsText } from "../format.js";
import { language, t } from "../i18n.js";
import { repeated } from "../ui/names.js";
import { entrantOf, isBye, winnerOf } from "./view.js";

/** @type {(sets: BySeat<number>) => string} */
export const scoreText = (sets) => sets.map(pointsText).join("–");

/** @type {(code: string) => string} */
export const codeText = (code) => code.toUpperCase();

/** @type {(figure: "points" | TieBreak, value: number) => string} */
export const figureText = (figure, value) =>
  figure === "buchholz" || figure === "sonneborn_berger" ? value.toLocaleString(language) : pointsText(value);

/** @type {(points: number) => string} */
export const pointsCount = (points) => t("tour.points.count", { points: pointsText(points), n: points });

/** @type {WeakMap<TournamentView, Map<number, string>>} */
const namesByView = new WeakMap();

/**
 * Entrants with the same name get their numbers added.
 * @param {TournamentView} view
 * @param {number | null} entrant
 */
export function nameOf(view, entrant) {
  let names = namesByView.get(view);
  if (!names) {
    const shared = repeated(view.entrants.map(({ name }) => name));
    /** @param {EntrantView} one */
    const label = (one) => (one.name && shared(one.name) ? `${one.name} (${one.entrant})` : one.name);
    names = new Map(view.entrants.map((one) => [one.entrant, label(one)]));
    namesByView.set(view, names);
  }
  return entrant === null ? t("tour.bye") : names.get(entrant) || t("tour.removed");
}

/** @type {(view: TournamentView, entrants: number[]) => string} */
export const namesText = (view, entrants) =>
  new Intl.ListFormat(language).format(entrants.map((entrant) => nameOf(view, entrant)));

/** @type {(one: EntrantView) => string} Whichever of the school and the category the frame gives. */
export const detailsText = ({ school, category }) => [school, category].filter(Boolean).join(" · ");

/**
 * Those who were not removed, in the order of the language's alphabet.
 * @param {TournamentView} view
 */
export function alphabetical({ entrants }) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const listed = entrants.filter(({ status }) => status !== "removed");
  return listed.sort((a, b) => compare(a.name, b.name) || a.entrant - b.entrant);
}

/**
 * Best first. Those who share a place are in alphabetical order, and those without one are last.
 * @param {TournamentView} view
 * @param {string | null} [category]
 */
export function ranked(view, category = null) {
  const last = view.entered + 2;
  const listed = alphabetical(view).filter((one) => category === null || one.category === category);
  return listed.sort((a, b) => (a.rank ?? last) - (b.rank ?? last));
}

/** @param {Table} table */
export function tableName({ schools, category }) {
  const name = t(schools ? "tour.schools.standings" : "tour.standings");
  return category === null ? name : `${name}: ${category}`;
}

/** @param {TournamentView} view */
export function settingsText({ settings: { format, variant, sets, move_seconds } }) {
  const [setsText, clock] = [t("tour.sets.count", { n: sets }), t("tour.clock.each", { n: move_seconds })];
  return [t(`tour.format.${format}`), t(`variant.${variant}`), setsText, clock].join(" · ");
}

/**
 * @param {TournamentView} view
 * @param {number} round
 */
export function roundName({ settings, final_round, planned_rounds }, round) {
  const named = settings.format === "knockout" && ["final", "semi", "quarter"][(final_round ?? planned_rounds) - round];
  return t(named ? `tour.round.${named}` : "tour.round", { n: round });
}

/** @param {TournamentView} view */
export function statusText(view) {
  if (view.status !== "finished") {
    const n = view.rounds.length;
    return t(`tour.status.${view.status}`, { n, total: Math.max(n, view.planned_rounds) });
  }
  if (view.brief || !view.entered) return t("tour.status.finished");
  const winners = ranked(view).flatMap(({ rank, entrant }) => (rank === 1 ? entrant : []));
  if (!winners.length) return t("tour.status.no_winner");
  if (winners.length > 3) return t("tour.status.finished");
  return t("tour.status.won", { names: namesText(view, winners), n: winners.length });
}

/**
 * What the player should do about their unfinished board, or their bye.
 * @param {TournamentView} view
 * @param {BoardPairing} board
 */
export function boardText(view, board) {
  if (isBye(board)) return t("tour.you.bye");
  const opens = board.entrants[0] === view.you;
  const name = nameOf(view, board.entrants[opens ? 1 : 0]);
  if (board.room) return t("tour.you.online", { name });
  return t(opens ? "tour.you.wooden.first" : "tour.you.wooden.second", { name, n: board.board });
}

/**
 * The player's rank, once a round has started.
 * @param {TournamentView} view
 */
export function placeText(view) {
  const { rank, points = 0 } = entrantOf(view, view.you) ?? {};
  return rank && view.rounds.length ? t("tour.you.place", { rank, n: view.entered, points: pointsText(points) }) : "";
}

/**
 * Who won at a board, or "" while it has no result.
 * @param {TournamentView} view
 * @param {BoardPairing} board
 */
export function outcomeText(view, board) {
  if (isBye(board)) return t("tour.bye");
  if (!board.result) return "";
  const winner = winnerOf(board);
  const played = board.result.kind === "played";
  if (winner === null) return t(played ? "result.draw" : "tour.result.neither");
  return t(played ? "result.won.other" : "tour.result.by_default", { name: nameOf(view, board.entrants[winner]) });
}

/** @type {(view: TournamentView, board: BoardPairing) => string} The same with the score, the winner's first. */
export function resultText(view, board) {
  const sets = board.result?.kind === "played" && board.result.sets;
  return outcomeText(view, board) + (sets ? `, ${scoreText([Math.max(...sets), Math.min(...sets)])}` : "");
}

/**
 * The text beside each name: sets won, or a word on whether they are there.
 * @param {BoardPairing} board
 */
export function sideTexts({ result, progress }) {
  if (result?.kind === "forfeit") return result.absent.map((absent) => t(absent ? "tour.absent" : "tour.by_default"));
  if (result) return result.sets.map(pointsText);
  if (!progress) return ["", ""];
  if (progress.started) return progress.sets.some(Boolean) ? progress.sets.map(pointsText) : ["", ""];
  return progress.here.map((here, seat) =>
    t(here ? "tour.here" : progress.arrived[seat] ? "tour.left" : "tour.awaited"),
  );
}
