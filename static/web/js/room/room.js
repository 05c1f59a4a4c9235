// Following one room through reconnections, and getting a move to the server exactly once.

/** @import { ClientMessage, Pit, Refusal, RoomView, ServerMessage } from "protocol" */

import { toast } from "../announce.js";
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { isPutAway, messages, onConnected, send } from "../net/connection.js";
import { isPassing, refusalText } from "../net/errors.js";
import { enterRoom, roomKey } from "../net/rooms.js";

const REJOIN_MS = 1500;
/** The first sending, and one more. */
const MOST_SENDINGS = 2;

/** @typedef {{ view: RoomView, before: RoomView | null }} Change */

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
  /** Whether this side may be why the player's rematch offer has gone. */
  mayHaveWithdrawn = false;

  #id;
  #signal;
  /** @type {{ move: Extract<ClientMessage, { type: "move" }>, sendings: number } | null} */
  #pending = null;
  /** The socket is new, and hasn't brought a frame yet. */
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
    messages.on((message) => this.#receive(message), signal);
    const first = enterRoom(this.#id);
    if (first) this.#update(first);
    onConnected(() => {
      this.#rejoining = true;
      this.mayHaveWithdrawn = true;
      this.#join();
    }, signal);
    // A sleeping device's timers stand still, so the clock is asked for again.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#stepOut() : this.#join()), { signal });
    // A page that is only being rebuilt, in another language, must not take its player offline.
    const path = location.pathname;
    signal.addEventListener("abort", () => location.pathname === path || send({ type: "leave", room: this.#id }));
  }

  get moving() {
    return this.#pending !== null;
  }

  /** @param {Pit} pit */
  move(pit) {
    if (!this.view) return;
    const { room, round, ply } = this.view;
    this.#pending = { move: { type: "move", room, round, ply, pit }, sendings: 0 };
    if (!this.#rejoining) this.#sendMove();
  }

  /**
   * Anything but a move: it is sent now or not at all.
   * @param {ClientMessage} message
   */
  request(message) {
    if (message.type === "rematch") this.mayHaveWithdrawn = !message.agree;
    if (!send(message)) toast(t("error.hello_required"));
  }

  /** Whether a game could start unseen. Whoever is off sending the link must not come back to a loss on time. */
  get #mustStepOut() {
    if (!this.view || !isPutAway()) return false;
    const { status, you, rematch } = this.view;
    return status === "waiting" || (you !== null && rematch[you]);
  }

  #stepOut() {
    if (!this.#mustStepOut) return;
    this.mayHaveWithdrawn = true;
    send({ type: "leave", room: this.#id });
  }

  #join() {
    if (!this.#signal.aborted && !this.#mustStepOut) send({ type: "join", room: this.#id });
  }

  #sendMove() {
    if (this.#pending && send(this.#pending.move)) this.#pending.sendings += 1;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (!("room" in message) || roomKey(message.room ?? "") !== roomKey(this.#id)) return;
    if (message.type === "room") this.#update(message);
    if (message.type === "said") this.said.emit(message);
    if (message.type === "error") this.#refused(message);
  }

  /** @param {RoomView} view */
  #update(view) {
    const before = this.view;
    this.view = view;
    const { move, sendings = 0 } = this.#pending ?? {};
    const open = view.status === "playing" && move?.round === view.round && move.ply === view.ply;
    if (!open || (this.#rejoining && sendings >= MOST_SENDINGS)) this.#pending = null;
    if (this.#rejoining) this.#sendMove();
    this.#rejoining = false;
    // The guest's seat has come free, as when they leave a chat app's browser for this one.
    if (view.status === "waiting" && view.you === null && view.players.includes(null)) this.#join();
    this.#stepOut();
    this.changed.emit({ view, before });
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (refusal.code === "room_not_found") return this.lost.emit(refusal);
    if (refusal.request === "join") {
      if (isPassing(refusal)) setTimeout(() => this.#join(), REJOIN_MS);
      else this.lost.emit(refusal);
      return;
    }
    // The current frame follows a stale request, and says all that there is to say.
    if (refusal.code === "stale" || refusal.request === "leave") return;
    toast(refusalText(refusal));
    if (refusal.request === "move") {
      this.#pending = null;
      this.moveDropped.emit();
    }
  }
}
