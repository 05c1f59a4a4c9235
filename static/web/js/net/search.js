// The search for an opponent. It outlives pages, since a player can keep it running behind a game with the computer.

/** @import { RoomView, ServerMessage, Variant } from "protocol" */

import { toast } from "../announce.js";
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { CHOICES } from "../settings.js";
import { recall, remember } from "../storage.js";
import { isPutAway, messages, onConnected, send } from "./connection.js";
import { isPassing, refusalText } from "./errors.js";
import { goToRoom, isNewRoom } from "./rooms.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} Search
 * @property {Variant} variant
 * @property {boolean} background Whether it starts again each time that nobody turns up.
 * @property {number} [timeoutMs] Set once the server has begun.
 * @property {boolean} [nobody] It ended with nobody found.
 */

/** @type {Search | null} */
export let search = null;
export const searchChanged = new Emitter();
/** A pairing can overtake a cancellation, and then the opponent is already waiting at the board. */
let mayBePaired = false;

/** @param {Search | null} next */
function set(next) {
  search = next;
  remember("search", next?.background ? next.variant : null, "sessionStorage");
  searchChanged.emit();
}

/** The search waits for the player to come back, so that nobody is paired with an empty chair. */
let resting = false;

function seek() {
  resting = isPutAway();
  if (resting) return;
  if (search && !search.nobody) mayBePaired = send({ type: "seek", variant: search.variant });
}

/** @type {(variant: Variant, options?: { background?: boolean }) => void} */
export function startSearch(variant, { background = false } = {}) {
  set({ variant, background });
  seek();
}

export function stopSearch() {
  if (search && !search.nobody) send({ type: "cancel_seek" });
  if (search) set(null);
}

/** @param {RoomView} view */
function noticeRoom(view) {
  if (view.you === null || view.status !== "playing") return;
  if (view.kind === "queue" && mayBePaired && isNewRoom(view)) {
    const name = view.players[view.you ? 0 : 1]?.name ?? "";
    toast(t(search?.background ? "search.found.bot" : "search.found", { name }));
    mayBePaired = false;
    set(null);
    goToRoom(view);
  } else if (view.clock_ms !== null) {
    // Nobody is called away from a game with a person.
    stopSearch();
  }
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "room") noticeRoom(message);
  if (!search) return;
  if (message.type === "seeking") set({ ...search, timeoutMs: message.timeout_ms });
  // Until `seeking` arrives, these two are about an earlier search.
  if (message.type === "seek_cancelled" && search.timeoutMs) set(null);
  if (message.type === "no_opponent" && search.timeoutMs) {
    if (search.background) seek();
    else set({ ...search, nobody: true });
  }
  if (message.type === "error" && message.request === "seek") {
    if (isPassing(message)) setTimeout(seek, RETRY_MS);
    else {
      toast(refusalText(message));
      set(null);
    }
  }
}

export function resumeSearch() {
  const variant = CHOICES.variant.find((known) => known === recall("search", "sessionStorage"));
  if (variant) search = { variant, background: true };
  messages.on(receive);
  onConnected(seek);
  document.addEventListener("visibilitychange", () => resting && seek());
}
