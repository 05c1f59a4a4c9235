// Whom the player has blocked. It has no DOM.

/** @import { Person } from "protocol" */
/** @import { Connection } from "../net/connection.js" */

import { Emitter } from "../emitter.js";

export class Blocks {
  /** @type {Person[]} Newest first. */
  players = [];
  changed = new Emitter();
  #connection;

  /**
   * The list is asked for now, and on each new socket.
   * @param {Connection} connection
   * @param {AbortSignal} signal
   */
  constructor(connection, signal) {
    this.#connection = connection;
    connection.onConnected(() => this.refresh(), signal);
  }

  /** @param {Person} player */
  has({ id }) {
    return this.players.some((it) => it.id === id);
  }

  /** If it fails, the list stays as it was. */
  async refresh() {
    const answer = await this.#connection.request({ type: "my_blocks" }, { once: true }).catch(() => null);
    if (answer) this.#show(answer.players);
  }

  /**
   * @param {Person} player
   * @param {boolean} on
   */
  async set(player, on) {
    await this.#connection.request({ type: "block", player: player.id, on }).catch((error) => {
      // A deleted player's blocks went with them.
      if (on || error.refusal.code !== "player_not_found") throw error;
    });
    this.#show([...(on ? [player] : []), ...this.players.filter(({ id }) => id !== player.id)]);
  }

  /** @param {Person[]} players */
  #show(players) {
    this.players = players;
    this.changed.emit();
  }
}
