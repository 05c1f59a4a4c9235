/** @import { IconName } from "../icons.js" */

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";

/**
 * @typedef {object} Tool
 * @property {string} id A tool keeps its button, and so the keyboard's focus, for as long as its id is listed.
 * @property {IconName} icon
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [iconOnly]
 * @property {boolean} [repeats] Counts a double tap twice. Off by default, since a press may change the button.
 */

/** So many buttons must be drawn smaller on a phone. */
const CROWD = 5;

export class Toolbar {
  /** @type {Map<string, { button: HTMLButtonElement, signature: string }>} */
  #buttons = new Map();

  /** @param {string} label */
  constructor(label) {
    this.element = h("div", { class: "game-toolbar", role: "group", "aria-label": label, tabindex: -1 });
  }

  /** @param {(Tool | false)[]} list */
  set(list) {
    const tools = list.filter((tool) => tool !== false);
    for (const [id, { button }] of this.#buttons) {
      if (tools.some((tool) => tool.id === id)) continue;
      if (button === document.activeElement) this.element.focus({ preventScroll: true });
      button.remove();
      this.#buttons.delete(id);
    }
    tools.forEach((tool, place) => {
      const button = this.#draw(tool);
      const there = this.element.children[place] ?? null;
      if (there !== button) this.element.insertBefore(button, there);
    });
    const hasPrimary = tools.some((tool) => tool.primary);
    this.element.classList.toggle("game-with-primary", hasPrimary);
    this.element.classList.toggle("game-crowded", tools.length >= CROWD);
  }

  /** @param {Tool} tool */
  #draw(tool) {
    const { button, signature: drawn } = this.#buttons.get(tool.id) ?? {
      button: h("button", { "data-tool": tool.id }),
    };
    const signature = JSON.stringify(tool);
    this.#buttons.set(tool.id, { button, signature });
    button.onclick = (event) => {
      if (!tool.disabled && (tool.repeats || event.detail < 2)) tool.run();
    };
    if (signature === drawn) return button;
    button.className = tool.primary ? "ui-button ui-primary" : "game-tool";
    button.setAttribute("aria-disabled", String(Boolean(tool.disabled)));
    if (tool.iconOnly) button.title = tool.label;
    fill(button, icon(tool.icon), h("span", { class: tool.iconOnly && "ui-visually-hidden" }, tool.label));
    return button;
  }
}
