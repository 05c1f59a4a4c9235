import { once } from "node:events";
import { until } from "../harness/until.js";

/** An opponent or a spectator with no page. Its frames are the record against which speech is checked. */
export class Socket {
  frames = [];
  onFrame = () => {};
  #socket;

  static async connect(server, request) {
    const it = new Socket();
    it.#socket = new WebSocket(`${server.url.replace("http", "ws")}ws`);
    it.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type !== "room") return;
      it.frames.push(frame);
      it.onFrame(frame);
    };
    await once(it.#socket, "open");
    it.#socket.send(JSON.stringify({ type: "hello", protocol: 1, name: "Can" }));
    it.#socket.send(JSON.stringify(request));
    await until(() => it.view, "a room");
    return it;
  }

  get view() {
    return this.frames.at(-1);
  }

  /** Sends a request about the present game. */
  send(request) {
    const { room, round, ply } = this.view;
    this.#socket.send(JSON.stringify({ room, round, ply, ...request }));
  }

  close() {
    this.#socket.close();
  }
}
