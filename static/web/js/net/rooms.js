// Opening rooms, and what this page knows of the rooms that it has been in.

/** @import { ClientMessage, RoomView } from "protocol" */

import { navigate } from "../router.js";
import { showFailure } from "./errors.js";
import { connection } from "./socket.js";

/** The rooms that this page has asked to follow. */
const entered = new Set();
/** @type {RoomView | null} The first frame of a new room, kept until its page is built. */
let opening = null;
let busy = false;

/** The player's unfinished rooms, newest first, as far as this page knows. */
export let openRooms = /** @type {string[]} */ ([]);

connection.messages.on((message) => {
  if (message.type === "welcome") openRooms = message.rooms;
  if (message.type !== "room") return;
  openRooms = openRooms.filter((room) => room !== message.room);
  if (message.you !== null && (message.status !== "finished" || message.match?.over === false))
    openRooms.unshift(message.room);
});

/**
 * People copy a room's code by hand, so its case and hyphens don't count.
 * @param {string} room
 */
export const roomKey = (room) => room.toLowerCase().replaceAll("-", "");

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
 * @param {Extract<ClientMessage, { type: "create_room" | "play_bot" | "play_local" }>} request
 */
export async function openRoom(request) {
  if (busy) return;
  busy = true;
  document.body.classList.add("ui-busy");
  try {
    const from = location.href;
    const view = await connection.request(request);
    if (location.href === from) await goToRoom(view);
    else connection.send({ type: "leave", room: view.room });
  } catch (error) {
    showFailure(error);
  } finally {
    busy = false;
    document.body.classList.remove("ui-busy");
  }
}
