// The exercises in which the player has had help that the server doesn't know of yet. A reload must not forget it.

import { readStored, writeStored } from "../storage.js";

/** The oldest go first, for a player who takes hints and never tries. */
const MOST = 100;

/** @returns {unknown[]} */
function all() {
  const stored = readStored("helped");
  return Array.isArray(stored) ? stored : [];
}

/** @type {(key: string) => boolean} */
export const wasHelped = (key) => all().includes(key);

/** @type {(key: string, isHelped: boolean) => void} */
export function setHelped(key, isHelped) {
  const others = all().filter((it) => it !== key);
  const kept = isHelped ? [...others, key].slice(-MOST) : others;
  writeStored("helped", kept.length ? kept : null);
}
