// The state that the parts of the organiser's page share: the latest view, and a way to change the tournament.

/** @import { TournamentChange, TournamentView } from "protocol" */

import { Emitter } from "../../emitter.js";
import { connection } from "../../net/socket.js";

export class OrganiserSession {
  changed = new Emitter();
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();

  /**
   * @param {TournamentView} view
   * @param {string} key
   * @param {AbortSignal} signal
   */
  constructor(view, key, signal) {
    this.view = view;
    this.key = key;
    this.signal = signal;
  }

  /** @param {TournamentView} view */
  update(view) {
    this.view = view;
    this.changed.emit();
  }

  /** @param {() => void} draw Is called now, and after each change. */
  onUpdate(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /**
   * A change is sent again after a reconnection, which the server makes harmless. A refusal throws `Refused`.
   * @param {TournamentChange} change
   */
  change(change) {
    const { key, view } = this;
    this.#lastChange = connection.request({ type: "organise", tournament: view.tournament, key, change });
    return this.#lastChange;
  }

  /**
   * Calls back once the latest change is answered and its dialog has closed, since a screen reader hears nothing from
   * under a dialog.
   * @param {() => void} tell
   */
  afterwards(tell) {
    Promise.allSettled([this.#lastChange]).then(() => setTimeout(tell));
  }
}
