// Telling the player things: aloud through a screen reader, or in a notice on screen.

import { h, shellElement } from "./dom.js";

const pageLog = shellElement("#announcer");
const notices = shellElement("#notices");
const MAX_LOG_LINES = 40;
const TOAST_MS = 4500;

/**
 * Each line is a new node in a log, so quick lines queue up and none overwrites another.
 * @param {string} text
 */
export function announce(text) {
  const log = document.querySelector("dialog[open] [role=log]") ?? pageLog;
  log.append(h("p", {}, text));
  if (log.childElementCount > MAX_LOG_LINES) log.firstElementChild?.remove();
}

/**
 * Shows a notice, which is also read aloud, until the returned element is removed.
 * @param {string} text
 * @param {string} kind A notice replaces the last of its kind.
 */
export function notice(text, kind) {
  notices.querySelector(`[data-kind=${kind}]`)?.remove();
  return notices.appendChild(h("p", { class: "ui-notice", "data-kind": kind }, text));
}

/** @param {string} text */
export function toast(text) {
  const element = notice(text, "toast");
  setTimeout(() => element.remove(), TOAST_MS);
}
