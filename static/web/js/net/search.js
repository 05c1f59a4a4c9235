// The state of a search for an opponent. It has no DOM.

/** @import { Refusal, RoomView, ServerMessage, Variant } from "protocol" */
/** @import { Connection, Timers } from "./connection.js" */

import { isTemporary } from "../api.js";
import { Emitter } from "../emitter.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} SearchState
 * @property {Variant} variant
 * @property {boolean} background Whether it starts again each time that nobody is found.
 * @property {number} [timeoutMs] Set once the server has begun.
 * @property {boolean} [nobody] It ended with nobody found.
 */

export class Search {
  /** @type {SearchState | null} */
  state = null;
  changed = new Emitter();
  /** @type {Emitter<{ view: RoomView, background: boolean }>} */
  paired = new Emitter();
  /** @type {Emitter<Refusal>} */
  refused = new Emitter();

  #options;
  /** Stays set after `stop`: a pairing can overtake `cancel_seek`, and then an opponent is waiting at the board. */
  #mayBePaired = false;
  #paused = false;
  /** Counts starts and stops, so that a late answer to an earlier search is ignored. */
  #generation = 0;

  /**
   * @param {object} options
   * @param {Connection} options.connection
   * @param {Timers} options.timers
   * @param {() => boolean} options.isAway Whether the player would miss the start of a game.
   * @param {(view: RoomView) => boolean} options.isNewRoom Whether the page has not asked to follow this room.
   */
  constructor(options) {
    this.#options = options;
    options.connection.messages.on((message) => this.#receive(message));
    options.connection.onConnected(() => this.#seek());
  }

  /** @type {(variant: Variant, options?: { background?: boolean }) => void} */
  start(variant, { background = false } = {}) {
    this.#generation += 1;
    this.#set({ variant, background });
    this.#seek();
  }

  stop() {
    if (this.state && !this.state.nobody) this.#options.connection.send({ type: "cancel_seek" });
    if (this.state) this.#set(null);
  }

  /** Goes on with a search that paused while the player was away. */
  resume() {
    if (this.#paused) this.#seek();
  }

  /** @param {SearchState | null} state */
  #set(state) {
    if (!state) this.#generation += 1;
    this.state = state;
    this.changed.emit();
  }

  #seek() {
    const { connection, timers, isAway } = this.#options;
    this.#paused = isAway();
    if (this.#paused || !this.state || this.state.nobody) return;
    const generation = this.#generation;
    this.#mayBePaired = connection.welcome !== null;
    connection.request({ type: "seek", variant: this.state.variant }, { once: true }).then(
      (answer) => {
        if (generation !== this.#generation || !this.state || answer?.type !== "seeking") return;
        this.#set({ ...this.state, timeoutMs: answer.timeout_ms });
      },
      ({ refusal }) => {
        if (generation !== this.#generation) return;
        if (isTemporary(refusal)) timers.setTimeout(() => generation === this.#generation && this.#seek(), RETRY_MS);
        else {
          this.refused.emit(refusal);
          this.#set(null);
        }
      },
    );
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "room") this.#receiveRoom(message);
    // Until `seek` is answered, these two are about an earlier search.
    if (!this.state?.timeoutMs) return;
    if (message.type === "seek_cancelled") this.#set(null);
    else if (message.type === "no_opponent") {
      if (this.state.background) this.#seek();
      else this.#set({ ...this.state, nobody: true });
    }
  }

  /** @param {RoomView} view */
  #receiveRoom(view) {
    // A game on a clock ends the search, whether it is the pairing or a game that the player must not be taken from.
    if (view.you === null || view.clock_ms === null) return;
    if (!this.#mayBePaired || !this.#options.isNewRoom(view)) return this.stop();
    const background = this.state?.background ?? false;
    this.#mayBePaired = false;
    this.#set(null);
    this.paired.emit({ view, background });
  }
}
