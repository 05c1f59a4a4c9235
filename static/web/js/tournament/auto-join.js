// Takes an entrant to their board when a round starts, from whichever page they are on.

/** @import { TournamentView } from "protocol" */

import { lastOf } from "../lists.js";
import { boardPaths } from "../net/rooms.js";
import { isHiddenOnPhone, me } from "../net/socket.js";
import { BASE, navigate } from "../router.js";
import { readStored, writeStored } from "../storage.js";
import { follow, refresh } from "./following.js";

/** After a school day the device stops listening until its tournament's page is opened again. */
const LISTEN_MS = 12 * 60 * 60 * 1000;

/** @type {{ tournament: string, stop: AbortController } | null} */
let listening = null;
/** Each room is joined only once, so that a pupil can leave the board to look at the standings. */
const joined = new Set();
/** @type {TournamentView | null} A view whose board waits until the player's live game is over. */
let postponed = null;

/**
 * The address of the player's unfinished online match.
 * @param {TournamentView} view
 */
export function openBoardPath({ tournament, you, rounds }) {
  const board = lastOf(rounds)?.boards.find(({ entrants }) => you !== null && entrants.includes(you));
  return board?.room && !board.result ? `t/${tournament}/r/${board.room}` : null;
}

/** @param {TournamentView} view */
function onView(view) {
  const path = openBoardPath(view);
  const here = location.pathname.slice(BASE.pathname.length);
  const room = path?.split("/").pop();
  if (path && room) boardPaths.set(room, path);
  postponed = me.liveGame && me.liveGame.room !== room ? view : null;
  if (postponed) return;
  // The clock starts once both are at the board, so a hidden phone doesn't join.
  if (!path || joined.has(path) || isHiddenOnPhone()) return;
  // A teacher who also plays is not taken from these pages.
  if (/^t\/.+\/(organise|live)$/.test(here)) return;
  joined.add(path);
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
  follow(tournament, { brief: true, onView, onLost: stopListening }, signal);
  me.changed.on(() => postponed?.tournament === tournament && onView(postponed), signal);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(tournament), { signal });
}

/** @param {string} tournament One that the player has entered. It replaces any earlier one. */
export function autoJoin(tournament) {
  if (listening?.tournament !== tournament) writeStored("entered", { tournament, until: Date.now() + LISTEN_MS });
  listen(tournament);
}

/** Listens again after a reload. */
export function resume() {
  const { tournament, until } = Object(readStored("entered"));
  if (typeof tournament === "string" && until > Date.now()) listen(tournament);
  else if (!listening) stopListening();
}
