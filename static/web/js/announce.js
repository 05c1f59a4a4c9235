// Telling the player things: aloud through a screen reader, in a passing toast, or in the bar at the foot of the page.

/** @import { Child } from "./dom.js" */

import { h, setText, shellElement } from "./dom.js";
import { Emitter } from "./emitter.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

const pageLog = shellElement("#announcer");
const notices = shellElement("#notices");
const bar = shellElement("#bar");
const foot = shellElement(".ui-bar");
const MAX_SLOTS = 40;
/** A screen reader that learnt of a slot only once it was filled would speak it twice. */
const SPARE_SLOTS = 4;
/** Long enough for a screen reader to follow a moved focus, or a dialog that has closed, before it is given a line. */
const GATHER_MS = 200;
const TOAST_MS = 4500;
const toastChanged = new Emitter();

/** @type {HTMLElement | null} The lines that are about to be said. */
let gathered = null;
let gatherTimer = 0;
let slotsMade = pageLog.childElementCount;

/**
 * Lines that come together become one entry in a log, where they queue up and none overwrites another.
 * @param {string} text
 */
export function announce(text) {
  gathered ??= pageLog.appendChild(h("p", { hidden: true }));
  gathered.append(h("span", {}, text), /[.!?…]$/.test(text) ? " " : ". ");
  clearTimeout(gatherTimer);
  gatherTimer = setTimeout(say, GATHER_MS, gathered);
}

/** @param {HTMLElement} entry */
function say(entry) {
  const log = document.querySelector("dialog[open] [role=log]") ?? pageLog;
  (log.querySelector("div:empty") ?? log).append(entry);
  entry.hidden = false;
  gathered = null;
  addSlots(log);
}

/**
 * A busy Orca speaks only the last of the additions to one element, so each entry goes into a slot of its own.
 * @param {Element} log
 */
function addSlots(log) {
  // Without an id, Firefox wouldn't tell a screen reader of an empty element.
  while (log.querySelectorAll("div:empty").length < SPARE_SLOTS) log.append(h("div", { id: `slot-${slotsMade++}` }));
  while (log.childElementCount > MAX_SLOTS) log.firstElementChild?.remove();
}

/** A log for a modal dialog, under which a screen reader ignores the page's. */
export function newLog() {
  const log = h("div", { class: "ui-visually-hidden", role: "log", "aria-live": "polite" });
  addSlots(log);
  return log;
}

/** @param {string} name It is taken out of the log, where a screen reader could still go back to it. */
export function unsay(name) {
  for (const line of document.querySelectorAll("[role=log] span")) if (line.textContent.includes(name)) line.remove();
}

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "ui-notice", "data-kind": "toast" }, text);
  notices.replaceChildren(element);
  toastChanged.emit();
  setTimeout(() => {
    element.remove();
    toastChanged.emit();
  }, TOAST_MS);
}

/** @type {(element: HTMLElement, signal: AbortSignal) => void} For a page that has its own place for toasts. */
export function copyToastsTo(element, signal) {
  const copy = () => setText(element, notices.textContent);
  toastChanged.on(copy, signal);
  copy();
}

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
export const bannerButton = (label, onclick) => h("button", { class: "ui-button", onclick }, label);

/**
 * Sets the bar's line of this kind, or removes it. It is not read aloud.
 * @param {string} kind
 * @param {{ text: string, key?: string, controls?: Child[], dismiss?: () => void }} [content] `key` tells like lines apart.
 * @returns {boolean} Whether it is a new line.
 */
export function banner(kind, content) {
  const old = bar.querySelector(`[data-kind=${kind}]`);
  const close = { class: "ui-nav-item", "aria-label": t("common.close"), onclick: content?.dismiss };
  const line =
    content &&
    h(
      "div",
      { class: "ui-banner", "data-kind": kind, "data-key": content.key },
      h("p", {}, content.text),
      h("div", {}, ...(content.controls ?? []), content.dismiss && h("button", close, icon("close"))),
    );
  if (line?.isEqualNode(old)) return false;
  if (old?.contains(document.activeElement)) shellElement("main").focus({ preventScroll: true });
  old?.remove();
  if (line) bar.prepend(line);
  bar.setAttribute("aria-label", t("call.label"));
  return Boolean(line);
}

// Pages size themselves to what the bar leaves, so that it covers nothing.
new ResizeObserver(() =>
  requestAnimationFrame(() => document.documentElement.style.setProperty("--bar", `${foot.offsetHeight}px`)),
).observe(foot);
