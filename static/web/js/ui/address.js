// Keeping the address in step with what a page shows, so that a reload comes back to it.

import { BASE } from "../router.js";

/** Browsers limit how often the address may change. */
const DELAY_MS = 150;

let timer = 0;

/**
 * @param {string} path
 * @param {AbortSignal} signal Aborted when the player leaves the page.
 */
export function replaceAddress(path, signal) {
  clearTimeout(timer);
  timer = setTimeout(() => signal.aborted || history.replaceState(null, "", new URL(path, BASE)), DELAY_MS);
}
