// What the tournament pages share.

/** @import { Refusal } from "protocol" */
/** @import { Child } from "../dom.js" */

import { Refused } from "../api.js";
import { h, setText } from "../dom.js";
import { hasWords, t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { publicLink } from "../net/links.js";
import { connection } from "../net/socket.js";
import { messagePage } from "../router.js";

export const LONGEST_NAME = 60;

export const loadingPage = () => h("div", { class: "ui-page ui-message ui-loading" }, h("h1", {}, t("common.loading")));

/** @param {Refusal["code"] | "deleted"} cause */
export function lostPage(cause) {
  const known = hasWords(`tour.lost.${cause}`) ? cause : "tournament_not_found";
  const back = h("a", { class: "ui-button ui-primary", href: "t" }, t("tour.title"));
  return messagePage(t(`tour.lost.${known}`), t(`tour.lost.${known}.text`), back);
}

/** @type {(path: string) => Promise<string>} */
export const linkTo = async (path) => publicLink(await connection.connected(), path);

/** What a pupil types into a browser to reach the field for a code. */
export const typedAddress = async () => (await linkTo("t")).replace(/^https:\/\//, "");

/**
 * @param {string} label
 * @param {() => unknown} run
 * @param {string} [look] More classes.
 */
export function button(label, run, look = "") {
  // The first tap of a double tap may have changed what lies under the second.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && run();
  return h("button", { type: "button", class: `ui-button ${look}`, "data-key": label, onclick }, label);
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

/** @param {string} [value] */
export const nameInput = (value) =>
  h("input", {
    class: "ui-field",
    value,
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    spellcheck: "false",
  });

/** A failure whose message is already in the page's language. */
export class Problem extends Error {}

/** A line for what went wrong, beside where it did. A notice would lie hidden under a dialog. */
export function problemLine() {
  const element = h("p", { class: "form-error", role: "alert" });
  let busy = false;
  /** @param {() => unknown} action Is not run while the last is still going on. */
  async function attempt(action) {
    if (busy) return;
    busy = true;
    setText(element, "");
    try {
      await action();
    } catch (error) {
      const text = error instanceof Refused ? refusalText(error.refusal) : t("failed.text");
      setText(element, error instanceof Problem ? error.message : text);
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
  const problem = problemLine();
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    problem.attempt(action);
  }
  const send = h("button", { class: "ui-button ui-primary" }, submit);
  return h("form", { class: "ui-stack", onsubmit }, ...fields, problem.element, send);
}
