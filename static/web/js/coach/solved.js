// The puzzles that have been solved on this device.

import { readStored, writeStored } from "../storage.js";

/** @returns {Set<string>} */
export function solvedPuzzles() {
  const stored = readStored("puzzles");
  return new Set(Array.isArray(stored) ? stored : []);
}

/** @param {string} puzzle */
export function markSolved(puzzle) {
  writeStored("puzzles", [...solvedPuzzles().add(puzzle)]);
}
