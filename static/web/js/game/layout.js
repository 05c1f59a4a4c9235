// The layout of a live game and of a replay: the board frame, and a panel for the status and buttons.

/** @import { Sides } from "../board/text.js" */

import { copyToastsTo } from "../announce.js";
import { fill, h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { BoardFrame } from "./frame.js";

const LONG_NAME = 12;

export class GameLayout extends BoardFrame {
  #headline = h("p", { class: "game-headline" });
  #detail = h("p", { class: "game-detail" });
  /** Below the board, or beside it on a phone held sideways. */
  panel = h("div", { class: "game-panel" }, h("div", { class: "game-status" }, this.#headline, this.#detail));
  element = h("div", { class: "game", "data-root-class": "game-has-screen" }, this.heading, this.stage, this.panel);

  /** @param {AbortSignal} signal Until then, toasts show in the status. */
  showToasts(signal) {
    const toast = h("p", { class: "game-toast", "data-root-class": "game-has-toasts", "aria-hidden": "true" });
    this.#detail.before(toast);
    copyToastsTo(toast, signal);
  }

  /** @param {Sides} sides */
  setSides(sides) {
    super.setSides(sides);
    setText(this.heading, t("game.title", { a: sides.names[0], b: sides.names[1] }));
  }

  /**
   * @param {string} headline
   * @param {string} detail
   * @param {boolean} [emphasised]
   */
  setStatus(headline, detail, emphasised = false) {
    // A long name gets its own element, so that it is cut short rather than "won" or "to move".
    const name = this.seats
      .map((seat) => seat.name.textContent)
      .find((it) => it.length > LONG_NAME && headline.includes(it));
    const at = name ? headline.indexOf(name) : 0;
    fill(this.#headline, headline.slice(0, at), name && h("bdi", {}, name), headline.slice(at + (name?.length ?? 0)));
    setText(this.#detail, detail);
    this.#headline.classList.toggle("game-named", Boolean(name));
    this.#headline.classList.toggle("game-emphasised", emphasised);
  }
}
