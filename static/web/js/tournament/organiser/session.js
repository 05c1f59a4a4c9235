// The state that the parts of the organiser's page share: the latest view, and a way to change the tournament.

/** @import { BoardPairing, BoardResult, TournamentChange, TournamentView } from "protocol" */

import { Emitter } from "../../emitter.js";
import { showFailure } from "../../net/errors.js";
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
   * For a control that shows a choice: if the change fails, it says so and the control goes back to the frame's value.
   * @param {TournamentChange} change
   * @returns {Promise<boolean>} Whether it was made.
   */
  setChoice(change) {
    return this.change(change).then(Boolean, (error) => {
      showFailure(error);
      this.changed.emit();
      return false;
    });
  }

  /**
   * It is refused if the round has been paired again, and others now sit at that board.
   * @param {number} round
   * @param {BoardPairing} board
   * @param {BoardResult | null} result
   */
  setResult(round, { board, entrants: [first, second] }, result) {
    return this.change({ do: "set_match_result", round, board, entrants: [first ?? 0, second ?? 0], result });
  }

  /**
   * A page of this tournament, for another tab. Only the key makes it show a class's names. A browser shows a link's
   * address under the pointer, so the key is there only during the press.
   * @param {string} path
   */
  linkTo(path) {
    const href = `t/${this.view.tournament}/${path}`;
    /** @param {Event} event */
    const onclick = ({ currentTarget: link }) => {
      if (!this.view.for_classes || !(link instanceof HTMLAnchorElement)) return;
      link.hash = this.key;
      setTimeout(() => link.setAttribute("href", href));
    };
    return { class: "ui-button", href, target: "_blank", "data-key": href, onclick };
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
