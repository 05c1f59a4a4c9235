import { settings } from "./settings.js";

/**
 * Listens for a page's shortcuts: never while typing, under a dialog, or with Ctrl, Alt or Meta held.
 * @param {(event: KeyboardEvent) => void} listener
 * @param {AbortSignal} signal
 */
export function onShortcut(listener, signal) {
  /** @param {KeyboardEvent} event */
  const filter = (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const turnedOff = !settings.keys && event.key.length === 1;
    if (!typing && !modified && !turnedOff && !document.querySelector("dialog[open]")) listener(event);
  };
  addEventListener("keydown", filter, { signal });
}
