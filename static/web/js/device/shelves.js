// Each player's things in storage. The present player's lie under their own keys, and the others' in `shelves`.

/** @import { SavedPlayer } from "protocol" */
/** @import { Area } from "../storage.js" */

import { areaOf, DEVICE_KEYS, readStored, writeStored } from "../storage.js";

const PREFIX = "mangala.";
/** These say who is on the device. */
const ROSTER_KEYS = ["identity", "others", "shelves"];
/** These are a tab's, and are never put by for later. */
const TAB_KEYS = ["search", "notice", "deleted", "admin"];

/** @param {Area} area */
function keysIn(area) {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).filter((key) => !DEVICE_KEYS.includes(key));
  } catch {
    return [];
  }
}

/**
 * @param {unknown} value
 * @returns {value is SavedPlayer}
 */
const isSaved = (value) => typeof Object(value).token === "string" && typeof Object(value).id === "string";

export function storedPlayers() {
  const [playing, others] = [readStored("identity"), readStored("others")];
  return { playing: isSaved(playing) ? playing : null, others: Array.isArray(others) ? others.filter(isSaved) : [] };
}

/** @returns {Record<string, unknown>} The present player's, by key. */
export function things() {
  const keys = keysIn(areaOf("identity")).filter((key) => ![...ROSTER_KEYS, ...TAB_KEYS].includes(key));
  return Object.fromEntries(keys.map((key) => [key, readStored(key)]));
}

/**
 * Makes storage hold these players and nothing of any other. Things that had no owner go to the one who plays.
 * @param {{ playing: SavedPlayer | null, others: SavedPlayer[] }} players
 */
export function arrange({ playing, others }) {
  const owner = storedPlayers().playing?.id;
  const shelves = { ...Object(readStored("shelves")) };
  if (owner && owner !== playing?.id) {
    shelves[owner] = things();
    for (const key of Object.keys(shelves[owner])) writeStored(key, null);
    for (const key of keysIn("sessionStorage")) writeStored(key, null, "sessionStorage");
  }
  for (const [key, value] of Object.entries((playing && shelves[playing.id]) ?? {})) writeStored(key, value);
  const kept = Object.entries(shelves).filter(([id]) => id !== playing?.id && others.some((other) => other.id === id));
  writeStored("identity", playing);
  writeStored("others", others.length ? others : null);
  writeStored("shelves", kept.length ? Object.fromEntries(kept) : null);
}

/**
 * Moves everything of every player to the storage that ends with the tab, or back.
 * @param {boolean} forget
 */
export function setForgetting(forget) {
  const from = areaOf("identity");
  const keys = keysIn(from).filter((key) => !TAB_KEYS.includes(key));
  const values = keys.map((key) => readStored(key));
  for (const key of keys) writeStored(key, null);
  writeStored("forget", forget || null);
  for (const [place, key] of keys.entries()) writeStored(key, values[place]);
}
