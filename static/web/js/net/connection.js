// A socket to the server that notices a dead network, reconnects, and matches answers to requests. It has no DOM.

/** @import { ClientMessage, ServerMessage, Welcome } from "protocol" */

import { Refused } from "../api.js";
import { Emitter } from "../emitter.js";

/** A page can't see the server's Ping frames, so it sends its own `ping` after this much silence. */
const QUIET_MS = 3000;
const PONG_MS = 5000;
/** Shorter, since a phone that wakes has often lost its socket without being told. */
const PONG_ON_WAKING_MS = 2000;
const WELCOME_MS = 10000;
const RETRY_MS = { first: 250, longest: 3000 };
const DISOWNED_CODES = [4001, 4002];

/** @typedef {"connected" | "lost" | "busy" | "outdated"} State */
/** @typedef {Pick<Window, "setTimeout" | "clearTimeout">} Timers */
/** @typedef {{ message: ClientMessage, once: boolean, resolve(_: unknown): void, reject(_: Refused): void }} Pending */

export class Connection {
  /** @type {Emitter<ServerMessage>} Every frame but `done` and the refusal of a `request`. */
  messages = new Emitter();
  /** @type {Emitter<State>} */
  stateChanged = new Emitter();
  /** The token has stopped working, and so has the connection. */
  disowned = new Emitter();
  /** @type {Welcome | null} `null` while there is no connection. */
  welcome = null;

  #options;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #isStopped = false;
  /** One timer serves whatever is due next: a ping, giving the socket up, or reconnecting. */
  #timer = 0;
  /** @type {Map<unknown, Pending>} The unanswered requests, by id. */
  #pending = new Map();
  #lastId = 0;
  /** @type {ServerMessage | null} */
  #lastFrame = null;

  /** @param {{ openSocket(): WebSocket, isOurs(_: Welcome): boolean, timers: Timers, random(): number }} options */
  constructor(options) {
    this.#options = options;
  }

  connect() {
    if (this.#isStopped) return;
    this.#socket = this.#options.openSocket();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (DISOWNED_CODES.includes(code) ? this.#disown() : this.#drop("lost"));
    this.#schedule(() => this.#drop("lost"), WELCOME_MS);
  }

  stop() {
    this.#isStopped = true;
    this.#drop("lost");
  }

  #disown() {
    this.stop();
    this.disowned.emit();
  }

  /** Tests the socket, or reconnects without waiting. For when the device wakes or changes network. */
  check() {
    if (this.welcome) this.#ping(PONG_ON_WAKING_MS);
    else if (!this.#socket) this.connect();
  }

  /**
   * Resolves with the answer, or rejects with `Refused`. The request is sent on each new socket until it is answered.
   * With `once` it is sent now or never, and resolves with `null` if there is no socket or the socket is lost.
   * @template {ClientMessage} Message
   * @template {boolean} [Once=false]
   * @param {Message} message
   * @param {{ once?: Once }} [options]
   * @returns {Promise<import("./answers.js").AnswerTo<Message> | (Once extends true ? null : never)>}
   */
  request(message, { once } = {}) {
    const numbered = { ...message, id: ++this.#lastId };
    return new Promise((resolve, reject) => {
      /** @type {Pending} */
      const pending = { message: numbered, once: Boolean(once), resolve, reject };
      if (this.send(numbered) || !once) this.#pending.set(numbered.id, pending);
      else pending.resolve(null);
    });
  }

  /**
   * Sends a message whose answer doesn't matter.
   * @param {ClientMessage} message
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(message) {
    const socket = this.#socket;
    if (!this.welcome || !socket || socket.readyState !== socket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * Calls back now if connected, and after every reconnection.
   * @param {(welcome: Welcome) => void} listener
   * @param {AbortSignal} [signal]
   */
  onConnected(listener, signal) {
    this.stateChanged.on(() => this.welcome && listener(this.welcome), signal);
    if (this.welcome && !signal?.aborted) listener(this.welcome);
  }

  /** @returns {Promise<Welcome>} */
  connected() {
    const done = new AbortController();
    return new Promise((resolve) => this.onConnected(resolve, done.signal)).finally(() => done.abort());
  }

  /** @param {ServerMessage} frame */
  #receive(frame) {
    if (frame.type === "error" && !this.welcome) {
      return this.#drop(frame.code === "unsupported_protocol" ? "outdated" : "busy");
    }
    if (frame.type === "welcome" && !this.#options.isOurs(frame)) return this.#disown();
    this.#schedule(() => this.#ping(PONG_MS), QUIET_MS);
    // The server puts `done` directly after the answer.
    if (frame.type === "done") return this.#take(frame.id)?.resolve(this.#lastFrame);
    if (frame.type === "error" && this.#pending.has(frame.id)) return this.#take(frame.id)?.reject(new Refused(frame));
    this.#lastFrame = frame;
    if (frame.type === "welcome") {
      this.welcome = frame;
      this.#failures = 0;
      for (const { message } of this.#pending.values()) this.send(message);
      this.stateChanged.emit("connected");
    }
    if ((frame.type === "renamed" || frame.type === "me") && this.welcome) this.welcome.player = frame.player;
    this.messages.emit(frame);
  }

  /** @param {unknown} id */
  #take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }

  /** @param {number} timeoutMs */
  #ping(timeoutMs) {
    this.send({ type: "ping" });
    this.#schedule(() => this.#drop("lost"), timeoutMs);
  }

  /** @param {State} state */
  #drop(state) {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.welcome = null;
    for (const [id, { once }] of this.#pending) if (once) this.#take(id)?.resolve(null);
    if (this.#isStopped) return;
    const delay = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    // The random factor keeps a whole class from reconnecting at once after a restart.
    this.#schedule(() => this.connect(), delay * (0.5 + this.#options.random()));
    this.stateChanged.emit(state);
  }

  /** @type {(action: () => void, ms: number) => void} */
  #schedule(action, ms) {
    this.#options.timers.clearTimeout(this.#timer);
    this.#timer = this.#options.timers.setTimeout(action, ms);
  }
}
