// A tournament's names, scores and state, in the page's language.

/** @import { BoardPairing, BySeat, EntrantView, Seat, TournamentView } from "protocol" */

import { pointsText } from "../format.js";
import { language, t } from "../i18n.js";
import { repeated } from "../ui/names.js";

/** @type {(sets: BySeat<number>) => string} */
export const scoreText = (sets) => sets.map(pointsText).join("–");

/** @type {(code: string) => string} */
export const codeText = (code) => code.toUpperCase();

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
 * Best first; those who share a place are in alphabetical order.
 * @param {TournamentView} view
 */
export const ranked = (view) => alphabetical(view).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));

/** @param {TournamentView} view */
export function settingsText({ settings: { format, variant, sets, move_seconds } }) {
  const [setsText, clock] = [t("tour.sets.count", { n: sets }), t("tour.clock.each", { n: move_seconds })];
  return [t(`tour.format.${format}`), t(`variant.${variant}`), setsText, clock].join(" · ");
}

/**
 * @param {TournamentView} view
 * @param {number} round
 */
export function roundName({ settings, planned_rounds }, round) {
  const named = settings.format === "knockout" && ["final", "semi", "quarter"][planned_rounds - round];
  return t(named ? `tour.round.${named}` : "tour.round", { n: round });
}

/** @param {TournamentView} view */
export function statusText(view) {
  if (view.status !== "finished") {
    const n = view.rounds.length;
    return t(`tour.status.${view.status}`, { n, total: Math.max(n, view.planned_rounds) });
  }
  const winners = view.brief || !view.rounds.length ? [] : ranked(view).filter(({ rank }) => rank === 1);
  if (!winners.length || winners.length > 3) return t("tour.status.finished");
  const names = new Intl.ListFormat(language).format(winners.map(({ entrant }) => nameOf(view, entrant)));
  return t("tour.status.won", { names, n: winners.length });
}

/**
 * The player's rank, once a round has started.
 * @param {TournamentView} view
 */
export function placeText({ entrants, you, rounds, entered }) {
  const { rank, points = 0 } = entrants.find(({ entrant }) => entrant === you) ?? {};
  return rank && rounds.length ? t("tour.you.place", { rank, n: entered, points: pointsText(points) }) : "";
}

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

/**
 * The text beside each name: sets won, or a word for one who isn't there.
 * @param {BoardPairing} board
 */
export function sideTexts({ result, progress }) {
  if (result?.kind === "forfeit") return result.absent.map((absent) => t(absent ? "tour.absent" : "tour.by_default"));
  if (result) return result.sets.map(pointsText);
  if (progress?.started) return progress.sets.some(Boolean) ? progress.sets.map(pointsText) : ["", ""];
  return progress?.arrived.map((arrived) => t(arrived ? "tour.arrived" : "tour.awaited")) ?? ["", ""];
}
