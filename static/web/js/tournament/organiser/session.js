// What each part of the organiser's page is handed: the tournament as it stands, and the means to change it.

/** @import { TournamentChange, TournamentView } from "protocol" */

import { Emitter } from "../../emitter.js";
import { ask } from "../../net/connection.js";

/** A refusal doesn't say which change it is about, so one is sent at a time. */
let requests = Promise.resolve();

export class Desk {
  changed = new Emitter();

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
  keepDrawn(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /**
   * It waits out a lost connection, since a change may safely be sent twice. A refusal throws `Refused`.
   * @param {TournamentChange} change
   */
  async change(change) {
    const { key, view } = this;
    const answer = requests.then(() =>
      ask({ type: "organise", tournament: view.tournament, key, change }, "organised"),
    );
    requests = answer.then(ignore, ignore);
    await answer;
  }

  /**
   * Waits for the dialog that made a change to close, since a screen reader hears nothing from under it.
   * @param {() => void} tell
   */
  afterwards(tell) {
    requests.then(() => setTimeout(tell));
  }
}

function ignore() {}
