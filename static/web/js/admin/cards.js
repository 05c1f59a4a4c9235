// What the cards of the host's page are made of.

/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("section", { class: "ui-card ui-stack" }, h("h2", { tabindex: -1 }, title), ...children);

/** @type {(text: string) => HTMLElement} */
export const muted = (text) => h("p", { class: "ui-muted" }, text);
