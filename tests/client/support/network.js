// A connection whose time and sockets the test controls.

import { Connection } from "../../../static/web/js/net/connection.js";

/** Lets every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

class FakeTimers {
  #now = 0;
  #lastId = 0;
  #waiting = new Map();

  setTimeout(action, ms) {
    this.#waiting.set(++this.#lastId, { action, at: this.#now + ms });
    return this.#lastId;
  }

  clearTimeout(id) {
    this.#waiting.delete(id);
  }

  advance(ms) {
    const end = this.#now + ms;
    for (;;) {
      const [[id, next] = []] = [...this.#waiting].sort(([, a], [, b]) => a.at - b.at);
      if (!next || next.at > end) break;
      this.#waiting.delete(id);
      this.#now = next.at;
      next.action();
    }
    this.#now = end;
  }
}

class FakeSocket {
  OPEN = 1;
  readyState = 1;
  sent = [];

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close(code = 1006) {
    this.readyState = 3;
    this.onclose?.({ code });
  }

  get types() {
    return this.sent.map(({ type }) => type);
  }

  /** As in a browser, each frame is a task of its own. */
  async receive(...frames) {
    for (const frame of frames) {
      this.onmessage?.({ data: JSON.stringify(frame) });
      await settle();
    }
  }

  welcome() {
    return this.receive({ type: "welcome", player: { id: "p", name: "Ayşe" } });
  }

  answer(request, frame) {
    return this.receive(frame, { type: "done", id: request.id });
  }

  refuse(request, code, more = {}) {
    return this.receive({ type: "error", code, request: request.type, id: request.id, ...more });
  }
}

export class Network {
  timers = new FakeTimers();
  sockets = [];
  states = [];

  /** With the default `random`, each delay is its nominal length. */
  constructor(random = () => 0.5) {
    const openSocket = () => {
      this.sockets.push(new FakeSocket());
      return this.socket;
    };
    const isOurs = ({ token }) => token !== "another";
    this.connection = new Connection({ openSocket, isOurs, timers: this.timers, random });
    this.connection.stateChanged.on((state) => this.states.push(state));
    this.connection.connect();
  }

  static async connected() {
    const network = new Network();
    await network.socket.welcome();
    return network;
  }

  /** The newest socket. */
  get socket() {
    return this.sockets.at(-1);
  }

  /** Closes the socket, and returns the milliseconds until the next one is opened. */
  drop() {
    const { socket } = this;
    socket.close();
    let waited = 0;
    for (; this.socket === socket && waited < 60_000; waited++) this.timers.advance(1);
    return waited;
  }

  async reconnect() {
    this.drop();
    await this.socket.welcome();
  }
}
