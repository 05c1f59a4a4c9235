/** @import { Child } from "../dom.js" */

import { announce, newLog } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";

/**
 * Opens a modal dialog. Escape, its cross and `signal` close it, and so does a tap outside it unless that would lose
 * something.
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {Child[]} children
 */
export function openDialog(title, signal, ...children) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: "ui-card", "aria-labelledby": "dialog-title" },
    h("div", { class: "ui-dialog-body" }, h("h2", { id: "dialog-title" }, title), ...children),
    h("button", { class: "ui-nav-item ui-close", "aria-label": t("common.close"), onclick: close }, icon("close")),
    newLog(),
  );
  // Ignores the second half of a double tap on whatever opened the dialog.
  let tapped = false;
  let filledIn = false;
  dialog.addEventListener("input", ({ target }) => {
    filledIn ||= /** @type {Element} */ (target).matches("form *, [type=file]");
  });
  /** @param {MouseEvent} event */
  function onTap(event) {
    tapped ||= event.detail < 2;
    if (!tapped) event.stopPropagation();
    else if (event.target === dialog && !filledIn) close();
  }
  dialog.addEventListener("click", onTap, { capture: true });
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  // Orca doesn't name a dialog as it opens.
  announce(title);
  // Its subject may have gone while its code was loading.
  if (signal.aborted) close();
  return dialog;
}

/**
 * @param {{ title: string, text: string, yes: string, no: string }} texts
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, yes, no }, signal) {
  const buttons = h(
    "div",
    { class: "ui-row" },
    h("button", { class: "ui-button", onclick: () => dialog.close() }, no),
    h("button", { class: "ui-button ui-primary", onclick: () => dialog.close("yes") }, yes),
  );
  const dialog = openDialog(title, signal, h("p", {}, text), buttons);
  announce(text);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
