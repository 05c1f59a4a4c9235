// Opening rooms, and what this page knows of the rooms that it has been in.

/** @import { BySeat, ClientMessage, Person, RoomView } from "protocol" */

import { toast } from "../announce.js";
import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { attempt } from "./errors.js";
import { connection, me } from "./socket.js";

/** @typedef {Extract<ClientMessage, { type: "challenge" | "create_room" | `play_${string}` }>} Opening */

/** The rooms that this page has asked to follow. */
const entered = new Set();
/** @type {RoomView | null} The first frame of a new room, kept until its page is built. */
let opening = null;
/** @type {Map<string, string>} The addresses of tournament boards, whose pages show the entrants' names. */
export const boardPaths = new Map();
/** @type {Map<string | null, BySeat<Person | null>>} By game, as this player was told of them. */
export const seenPlayers = new Map();

/** @type {(room: string) => string} */
export const roomPath = (room) => boardPaths.get(room) ?? `r/${room}`;

/**
 * People copy a room's code by hand, so its case and hyphens don't count.
 * @param {string} room
 */
export const roomKey = (room) => room.toLowerCase().replaceAll("-", "");

/** @type {(room: string) => boolean} Whether this is the room's page. */
export const isAtRoom = (room) => roomKey(location.pathname).includes(`/r/${roomKey(room)}`);

/** @type {(view: RoomView) => boolean} */
export const isNewRoom = (view) => !entered.has(roomKey(view.room));

/**
 * Notes that the page follows a room.
 * @param {string} room
 * @returns {RoomView | null} Its first frame, if it has only just been opened.
 */
export function enterRoom(room) {
  entered.add(roomKey(room));
  const first = opening?.room === room ? opening : null;
  opening = null;
  return first;
}

/** @param {RoomView} view */
export function goToRoom(view) {
  entered.add(roomKey(view.room));
  opening = view;
  return navigate(`r/${view.room}`);
}

/**
 * Asks for a new room and goes there. A second tap meanwhile does nothing.
 * @param {Opening | Promise<Opening>} request
 */
export function openRoom(request) {
  return attempt(async () => {
    // A page may change its fragment meanwhile, as a review does after each step.
    const from = location.pathname;
    const view = await connection.request(await request);
    if (location.pathname === from) await goToRoom(view);
    else connection.send({ type: "leave", room: view.room });
  });
}

/**
 * Withdraws an invite, or declines a challenge. One that has gone already is as good.
 * @param {string} room
 */
export function cancelRoom(room) {
  return attempt(() =>
    connection.request({ type: "cancel_room", room }).catch((error) => {
      if (error.refusal.code !== "room_not_found") throw error;
    }),
  );
}

/** Nobody should have two clocks running, so a player who has a live game is taken to it. Says whether they were. */
export function returnToLiveGame() {
  const game = me.liveGame;
  if (!game) return false;
  toast(t("error.game_running"));
  navigate(roomPath(game.room));
  return true;
}
