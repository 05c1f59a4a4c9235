// The state of a search for an opponent. It has no DOM.

/** @import { Refusal, RoomView, ServerMessage, Variant } from "protocol" */
/** @import { Connection, Timers } from "./connection.js" */
/** @import { Me } from "./me.js" */

import { isTemporary } from "../api.js";
import { Emitter } from "../emitter.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} SearchState
 * @property {Variant} variant
 * @property {number} [timeoutMs] The short wait, once the server has begun.
 * @property {boolean} [nobody] Nobody came within it. The search goes on.
 */

/** @type {(view: RoomView) => boolean} Whether the player is starting or playing a game with a person, and not a slow one. */
const isWithPerson = ({ you, status, players, days }) =>
  you !== null && (status === "waiting" || (status === "playing" && !days && !players.some((player) => player?.bot)));

export class Search {
  /** @type {SearchState | null} */
  state = null;
  changed = new Emitter();
  /** @type {Emitter<RoomView>} */
  paired = new Emitter();
  /** @type {Emitter<Refusal>} */
  refused = new Emitter();

  #options;
  /** Stays set after `stop`: a pairing can overtake `cancel_seek`, and then an opponent is waiting at the board. */
  #mayBePaired = false;
  /** @type {{ answered: boolean } | null} The request that stands on the present socket. */
  #request = null;

  /**
   * @param {object} options
   * @param {Connection} options.connection
   * @param {Me} options.me
   * @param {Timers} options.timers
   * @param {() => boolean} options.isAway Whether the player would miss the start of a game.
   * @param {(view: RoomView) => boolean} options.isNewRoom Whether the page has not asked to follow this room.
   */
  constructor(options) {
    this.#options = options;
    options.connection.messages.on((message) => this.#receive(message));
    options.connection.stateChanged.on(() => {
      this.#request = null;
    });
    options.me.changed.on(() => this.update());
  }

  /** @param {Variant} variant */
  start(variant) {
    this.#request = null;
    this.#set({ variant });
    this.update();
  }

  stop() {
    this.#cancel();
    if (this.state) this.#set(null);
  }

  /** Keeps the search in the queue only while the player is looking, and has no live game. */
  update() {
    const { me, isAway } = this.#options;
    if (!this.state || !me.isCurrent) return;
    if (me.liveGame) this.stop();
    else if (isAway()) this.#cancel();
    // Someone who is barred while they wait asks again, and so is told why nobody will come.
    else if (!this.#request || (me.barred && this.#request.answered)) this.#seek(this.state.variant);
  }

  /** @param {SearchState | null} state */
  #set(state) {
    if (!state) this.#request = null;
    this.state = state;
    this.changed.emit();
  }

  #cancel() {
    if (this.#request) this.#options.connection.send({ type: "cancel_seek" });
    this.#request = null;
  }

  /** @param {Variant} variant */
  #seek(variant) {
    const { connection, timers } = this.#options;
    const request = { answered: false };
    this.#request = request;
    this.#mayBePaired = true;
    connection.request({ type: "keep_seeking", variant }, { once: true }).then(
      (answer) => {
        if (request !== this.#request || answer?.type !== "seeking") return;
        request.answered = true;
        this.#set({ ...this.state, variant, timeoutMs: answer.timeout_ms });
      },
      ({ refusal }) => {
        if (request !== this.#request) return;
        if (isTemporary(refusal)) {
          timers.setTimeout(() => request === this.#request && this.#seek(variant), RETRY_MS);
          return;
        }
        this.refused.emit(refusal);
        // A search under other rules may still stand.
        this.stop();
      },
    );
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "room" && isWithPerson(message)) this.#receiveRoom(message);
    // Until the request is answered, these two are about an earlier search.
    if (!this.state || !this.#request?.answered) return;
    if (message.type === "seek_cancelled") this.#set(null);
    else if (message.type === "no_opponent") this.#set({ ...this.state, nobody: true });
  }

  /** @param {RoomView} view */
  #receiveRoom(view) {
    if (!this.#mayBePaired || view.clock_ms === null || !this.#options.isNewRoom(view)) return this.stop();
    this.#mayBePaired = false;
    this.#set(null);
    this.paired.emit(view);
  }
}
