// Takes an entrant to their board when a round starts, from whichever page they are on.

/** @import { MyRoom, TournamentView } from "protocol" */

import { isBoard } from "../game/players.js";
import { boardPaths } from "../net/rooms.js";
import { isHiddenOnPhone, me } from "../net/socket.js";
import { BASE, navigate } from "../router.js";
import { readStored, writeStored } from "../storage.js";
import { follow, refresh } from "./following.js";
import { boardOf } from "./view.js";

/** After a school day the device stops listening until its tournament's page is opened again. */
export const LISTEN_MS = 12 * 60 * 60 * 1000;

/** @type {{ tournament: string, stop: AbortController } | null} */
let listening = null;
/** An entrant is taken to each room only once, so that they can leave the board to look at the standings. */
const joined = new Set();
/** @type {TournamentView | null} A view whose board waits until the player's live game is over. */
let postponed = null;
/** @type {Promise<typeof import("./round-notice.js")> | undefined} */
let notice;

/**
 * The address of the player's unfinished online match.
 * @param {TournamentView} view
 */
export function openBoardPath(view) {
  const board = boardOf(view, view.you ?? 0);
  return board?.room && !board.result ? `t/${view.tournament}/r/${board.room}` : null;
}

/** @type {(room: MyRoom) => boolean} */
const isOfTournament = (room) => isBoard(room) && !room.paired;

/**
 * Tells of a bye or a wooden board, which opens no room. The notice's code is loaded only once there is one.
 * @param {string} tournament
 * @param {TournamentView | null} view `null` takes the notice away.
 */
export function noteRound(tournament, view) {
  const board = view?.status === "playing" && boardOf(view, view.you ?? 0);
  const news = board && !board.room && !board.result ? { view, board } : null;
  if (news) notice ??= import("./round-notice.js");
  notice?.then(({ showRound }) => showRound(tournament, news)).catch(() => {});
}

/** @param {TournamentView} view */
function onView(view) {
  noteRound(view.tournament, view);
  const path = openBoardPath(view);
  const here = location.pathname.slice(BASE.pathname.length);
  const room = path?.split("/").pop();
  if (path && room) boardPaths.set(room, path);
  // Another tournament board holds nobody back: it was left running by the device's last user.
  postponed = me.liveGame && !isOfTournament(me.liveGame) ? view : null;
  if (postponed) return;
  const seat = `${view.you} ${path}`;
  // The clock starts once both are at the board, so a hidden phone doesn't join.
  if (!path || joined.has(seat) || isHiddenOnPhone()) return;
  // At `t` the next pupil may be entering a code. A teacher who also plays is not taken from the other two.
  if (/^t(\/?|\/.+\/(organise|live))$/.test(here)) return;
  joined.add(seat);
  // Going back leads to the tournament, and not through every round's room.
  if (here !== path) navigate(path, { replace: /(^|\/)r\//.test(here) });
}

function stopListening() {
  listening?.stop.abort();
  listening = null;
  writeStored("entered", null);
}

/** @param {string} tournament */
function listen(tournament) {
  if (listening?.tournament === tournament) return;
  listening?.stop.abort();
  listening = { tournament, stop: new AbortController() };
  const { signal } = listening.stop;
  signal.addEventListener("abort", () => noteRound(tournament, null));
  follow(tournament, { brief: true, onView, onLost: stopListening }, signal);
  me.changed.on(() => postponed?.tournament === tournament && onView(postponed), signal);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(tournament), { signal });
}

/** @param {string} tournament One that the player has entered. It replaces any earlier one. */
export function autoJoin(tournament) {
  if (listening?.tournament !== tournament) writeStored("entered", { tournament, until: Date.now() + LISTEN_MS });
  listen(tournament);
}

/**
 * A code has been typed or scanned, so the device's earlier tournament and boards may be its last user's. Links to those
 * boards now go through this tournament's page, which seats nobody else's entrant.
 * @param {string} tournament
 * @param {boolean} hasEntered
 */
export function takeOver(tournament, hasEntered) {
  if (!hasEntered) return stopListening();
  for (const { room } of me.rooms.filter(isOfTournament)) boardPaths.set(room, `t/${tournament}/r/${room}`);
  autoJoin(tournament);
}

/** Listens again after a reload. */
export function resume() {
  const { tournament, until } = Object(readStored("entered"));
  if (typeof tournament === "string" && until > Date.now()) listen(tournament);
  else if (!listening) stopListening();
}
