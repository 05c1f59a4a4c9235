// Following one room through reconnections, and getting a move to the server exactly once.

/** @import { ClientMessage, Pit, Refusal, RoomView, ServerMessage } from "protocol" */

import { toast } from "../announce.js";
import { isTemporary } from "../api.js";
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { enterRoom, roomKey } from "../net/rooms.js";
import { connection, isHiddenOnPhone } from "../net/socket.js";

const REJOIN_MS = 1500;
/** A move is sent again at most once. */
const MAX_SENDS = 2;

/** @typedef {{ view: RoomView, before: RoomView | null }} Change */

/** @type {(view: RoomView, request: ClientMessage["type"]) => boolean} Whether the player may send this request now. */
export const can = (view, request) => view.you !== null && view.can[view.you].includes(request);

/** @type {(refusal: Refusal) => void} */
const showRefusal = (refusal) => toast(refusalText(refusal));

export class Room {
  /** @type {RoomView | null} */
  view = null;
  /** @type {Emitter<Change>} */
  changed = new Emitter();
  /** @type {Emitter<Extract<ServerMessage, { type: "said" }>>} */
  said = new Emitter();
  /** @type {Emitter<Refusal>} The room can't be followed. */
  lost = new Emitter();
  /** A move that the player made was not taken, so they may choose again. */
  moveDropped = new Emitter();
  /** Whether this page may have ended the player's rematch offer, in which case the opponent didn't decline it. */
  mayHaveWithdrawn = false;

  #id;
  #signal;
  /** @type {{ move: Extract<ClientMessage, { type: "move" }>, sends: number } | null} */
  #pending = null;
  /** A new socket has brought no frame yet. A pending move waits for one, which shows whether it was already made. */
  #rejoining = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.#id = id;
    this.#signal = signal;
  }

  follow() {
    const signal = this.#signal;
    connection.messages.on((message) => this.#receive(message), signal);
    const first = enterRoom(this.#id);
    if (first) this.#update(first);
    connection.onConnected(() => {
      this.#rejoining = true;
      this.mayHaveWithdrawn = true;
      this.#join();
    }, signal);
    // A sleeping device's timers stop, so the clock is asked for again.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#leaveIfHidden() : this.#join()), {
      signal,
    });
    // A page that is only being rebuilt, in another language, must not take its player offline.
    const path = location.pathname;
    signal.addEventListener(
      "abort",
      () => location.pathname === path || connection.send({ type: "leave", room: this.#id }),
    );
  }

  get moving() {
    return this.#pending !== null;
  }

  /** @param {Pit} pit */
  move(pit) {
    if (!this.view) return;
    const { room, round, ply } = this.view;
    this.#pending = { move: { type: "move", room, round, ply, pit }, sends: 0 };
    if (!this.#rejoining) this.#sendMove();
  }

  /**
   * For anything but a move. It is sent now or never, and the player is told if it fails.
   * @param {ClientMessage} message
   * @returns {Promise<boolean>} Whether it was answered.
   */
  request(message) {
    if (message.type === "rematch") this.mayHaveWithdrawn = !message.agree;
    if (!connection.welcome) toast(t("error.hello_required"));
    return this.#requestOnce(message, showRefusal);
  }

  /**
   * @param {ClientMessage} message
   * @param {(refusal: Refusal) => void} onRefused
   */
  #requestOnce(message, onRefused) {
    return connection.request(message, { once: true }).then(Boolean, ({ refusal }) => {
      if (this.#signal.aborted) return false;
      if (refusal.code === "room_not_found") this.lost.emit(refusal);
      // The current frame follows a `stale` refusal, and shows what happened.
      else if (refusal.code !== "stale") onRefused(refusal);
      return false;
    });
  }

  /** Whether a game could start while the phone is hidden. A host who is sending the link would then lose on time. */
  get #mustLeave() {
    if (!this.view || !isHiddenOnPhone()) return false;
    const { status, you, rematch } = this.view;
    return status === "waiting" || (you !== null && rematch[you]);
  }

  #leaveIfHidden() {
    if (!this.#mustLeave) return;
    this.mayHaveWithdrawn = true;
    connection.send({ type: "leave", room: this.#id });
  }

  #join() {
    if (this.#signal.aborted || this.#mustLeave) return;
    this.#requestOnce({ type: "join", room: this.#id }, (refusal) => {
      if (isTemporary(refusal)) setTimeout(() => this.#join(), REJOIN_MS);
      else this.lost.emit(refusal);
    });
  }

  #sendMove() {
    if (!this.#pending || !connection.welcome) return;
    this.#pending.sends += 1;
    this.#requestOnce(this.#pending.move, (refusal) => {
      showRefusal(refusal);
      this.#pending = null;
      this.moveDropped.emit();
    });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (!("room" in message) || roomKey(message.room ?? "") !== roomKey(this.#id)) return;
    if (message.type === "room") this.#update(message);
    if (message.type === "said") this.said.emit(message);
    // An invite that expires is announced to those who follow it.
    if (message.type === "error" && message.code === "room_not_found") this.lost.emit(message);
  }

  /** @param {RoomView} view */
  #update(view) {
    const before = this.view;
    this.view = view;
    const { move, sends = 0 } = this.#pending ?? {};
    const open = view.status === "playing" && move?.round === view.round && move.ply === view.ply;
    if (!open || (this.#rejoining && sends >= MAX_SENDS)) this.#pending = null;
    if (this.#rejoining) this.#sendMove();
    this.#rejoining = false;
    // The guest's seat has come free, as when they leave a chat app's browser for this one.
    if (view.status === "waiting" && view.you === null && view.players.includes(null)) this.#join();
    this.#leaveIfHidden();
    this.changed.emit({ view, before });
  }
}
