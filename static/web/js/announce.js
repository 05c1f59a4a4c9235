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
const MAX_LOG_LINES = 40;
const TOAST_MS = 4500;
const toastChanged = new Emitter();

/**
 * Each line is a new node in a log, so quick lines queue up and none overwrites another.
 * @param {string} text
 */
export function announce(text) {
  const log = document.querySelector("dialog[open] [role=log]") ?? pageLog;
  log.append(h("p", {}, text));
  if (log.childElementCount > MAX_LOG_LINES) log.firstElementChild?.remove();
}

/** @param {string} name It is taken out of the log, where a screen reader could still go back to it. */
export function unsay(name) {
  for (const line of document.querySelectorAll("[role=log] p")) if (line.textContent.includes(name)) line.remove();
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
