// Buttons, fields and forms that show their own errors. A page that uses a form needs css/form.css.

/** @import { Child } from "../dom.js" */

import { announce } from "../announce.js";
import { h, setText } from "../dom.js";
import { failureText } from "../net/errors.js";

/**
 * @param {string} label
 * @param {() => unknown} run
 * @param {string} [classes] More CSS classes.
 */
export function button(label, run, classes = "") {
  // The first tap of a double tap may have changed what lies under the second.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && run();
  return h("button", { type: "button", class: `ui-button ${classes}`, "data-key": label, onclick }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => h("label", { class: "form-labelled" }, h("span", {}, label), control);

/**
 * @param {[value: number | string, label: string][]} options
 * @param {number | string} chosen
 */
export function select(options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { class: "ui-field" }, ...items);
}

/** @type {(look: string, value?: string) => HTMLInputElement} A field for a code. `look` is its class. */
export const codeInput = (look, value) =>
  h("input", {
    class: `ui-field ${look}`,
    value,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });

/** A failure whose message is already in the page's language. */
export class FormError extends Error {}

/** A line that shows why an action failed. A toast would be hidden under a dialog. */
export function errorLine() {
  const element = h("p", { class: "form-error" });
  let busy = false;
  /** @param {() => unknown} action It is skipped while an earlier one is running. */
  async function attempt(action) {
    if (busy) return;
    busy = true;
    setText(element, "");
    try {
      await action();
    } catch (error) {
      const text = error instanceof FormError ? error.message : failureText(error);
      setText(element, text);
      announce(text);
      element.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  }
  return { element, attempt };
}

/**
 * @param {string} submit The button's label.
 * @param {() => unknown} action
 * @param {Child[]} fields
 */
export function form(submit, action, ...fields) {
  const errors = errorLine();
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    errors.attempt(action);
  }
  const send = h("button", { class: "ui-button ui-primary" }, submit);
  return h("form", { class: "ui-stack", onsubmit }, ...fields, errors.element, send);
}
