// Small live boards: counts only, to be read from the back row. They need css/projector.css and lang/tournament/.

/** @import { RoomView } from "protocol" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { enterRoom } from "../net/rooms.js";
import { connection } from "../net/socket.js";

/** Watches just the rooms that are on show. */
export class MiniBoards {
  /** @type {Map<string, RoomView | null>} */
  #rooms = new Map();

  /**
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    connection.messages.on((message) => {
      if (message.type !== "room" || !this.#rooms.has(message.room)) return;
      this.#rooms.set(message.room, message);
      onChange();
    }, signal);
    connection.onConnected(() => {
      for (const room of this.#rooms.keys()) connection.send({ type: "join", room });
    }, signal);
    signal.addEventListener("abort", () => this.watch([]));
  }

  /** @param {string[]} wanted */
  watch(wanted) {
    for (const room of this.#rooms.keys()) {
      if (!wanted.includes(room) && this.#rooms.delete(room)) connection.send({ type: "leave", room });
    }
    for (const room of wanted.filter((other) => !this.#rooms.has(other))) {
      this.#rooms.set(room, null);
      enterRoom(room);
      connection.send({ type: "join", room });
    }
  }

  /** @param {string | null} room */
  viewOf(room) {
    return this.#rooms.get(room ?? "") ?? null;
  }

  /**
   * Seat 0, who is named first, is at the top.
   * @param {string | null} room
   */
  draw(room) {
    const view = this.viewOf(room);
    if (!view) return null;
    const { pits, stores, turn } = view;
    /** @type {(count: number, classes?: string) => HTMLElement} */
    const hole = (count, classes = "") => h("i", { class: classes }, String(count));
    return h(
      "div",
      { class: "projector-mini", role: "img", "aria-label": t("tour.live.stores", { a: stores[0], b: stores[1] }) },
      hole(stores[0], turn === 0 ? "projector-left projector-to-move" : "projector-left"),
      hole(stores[1], turn === 1 ? "projector-right projector-to-move" : "projector-right"),
      ...[...[...pits[0]].reverse(), ...pits[1]].map((count) => hole(count, count ? "" : "projector-empty")),
    );
  }
}
