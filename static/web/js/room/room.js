// Following one room through reconnections, and getting a move to the server exactly once.

/** @import { ClientMessage, Pit, Refusal, RoomView, ServerMessage } from "protocol" */

import { toast } from "../announce.js";
import { isTemporary } from "../api.js";
import { Emitter, signalWhile } from "../emitter.js";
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
  /** @type {"withdrawn" | "away" | "declined"} Why the player's rematch offer ended, if the next frame is without it. */
  offerEnd = "declined";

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
      this.offerEnd = "away";
      this.#join();
    }, signal);
    // A sleeping device's timers stop, so the clock is asked for again.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#leaveIfHidden() : this.#join()), {
      signal,
    });
    // A page that is only being rebuilt, in another language, must not take its player offline.
    const path = location.pathname;
    signal.addEventListener("abort", () => {
      if (location.pathname === path) return;
      connection.send({ type: "leave", room: this.#id });
      if (this.#hasLiveOffer && this.view?.match?.over !== false) toast(t("rematch.dropped"));
    });
  }

  /**
   * A signal that aborts when this stops holding, or the room is lost or left.
   * @param {(view: RoomView) => boolean} isThere
   */
  during(isThere) {
    return signalWhile(() => this.view && isThere(this.view), [this.changed, this.lost], this.#signal);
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
  async request(message) {
    if (message.type === "rematch") this.offerEnd = message.agree ? "declined" : "withdrawn";
    const answered = await this.#requestOnce(message, showRefusal);
    if (!answered && !connection.welcome) toast(t("error.hello_required"));
    return answered;
  }

  /**
   * @param {ClientMessage} message
   * @param {(refusal: Refusal) => void} onRefused
   */
  #requestOnce(message, onRefused) {
    return connection.request(message, { once: true }).then(Boolean, ({ refusal }) => {
      if (this.#signal.aborted) return false;
      if (refusal.code === "room_not_found") this.#lose(refusal);
      // The current frame follows a `stale` refusal, and shows what happened.
      else if (refusal.code !== "stale") onRefused(refusal);
      return false;
    });
  }

  /** Whether the player has made an offer that ends when they leave. */
  get #hasLiveOffer() {
    const { view } = this;
    return view !== null && view.you !== null && view.rematch[view.you] && !view.days;
  }

  /** Whether a quick game could start while the phone is hidden. A host who is sending the link would then lose on time. */
  get #mustLeave() {
    return isHiddenOnPhone() && ((this.view?.status === "waiting" && !this.view.days) || this.#hasLiveOffer);
  }

  #leaveIfHidden() {
    if (!this.#mustLeave) return;
    this.offerEnd = "away";
    connection.send({ type: "leave", room: this.#id });
  }

  #join() {
    if (this.#signal.aborted || this.#mustLeave) return;
    this.#requestOnce({ type: "join", room: this.#id }, (refusal) => {
      if (isTemporary(refusal)) setTimeout(() => this.#join(), REJOIN_MS);
      else this.#lose(refusal);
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

  /** @param {Refusal} refusal */
  #lose(refusal) {
    this.view = null;
    this.lost.emit(refusal);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (!("room" in message) || roomKey(message.room ?? "") !== roomKey(this.#id)) return;
    if (message.type === "room") this.#update(message);
    if (message.type === "said") this.said.emit(message);
    // An invite that expires or is cancelled is announced to those who follow it.
    if (message.type === "error" && message.code === "room_not_found") this.#lose(message);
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
    if (view.status === "waiting" && view.you === null && view.players.includes(null) && !view.challenged) this.#join();
    if (this.offerEnd === "away" && view.you !== null && view.rematch[view.you]) this.offerEnd = "declined";
    this.#leaveIfHidden();
    this.changed.emit({ view, before });
  }
}
