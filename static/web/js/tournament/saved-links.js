// The organiser's links that this device remembers, in case the teacher didn't.

import { recall, remember } from "../storage.js";

const MOST = 20;

/** @typedef {{ tournament: string, key: string, name: string }} Kept */

/** @returns {Kept[]} Newest first. */
export function keptLinks() {
  const stored = recall("organised");
  return Array.isArray(stored) ? stored.filter((kept) => typeof kept?.key === "string") : [];
}

/** @param {string} tournament */
const others = (tournament) => keptLinks().filter((kept) => kept.tournament !== tournament);

/** @type {(tournament: string) => boolean} */
export const isKept = (tournament) => keptLinks().some((kept) => kept.tournament === tournament);

/** @type {(kept: Kept) => void} */
export const keepLink = (kept) => remember("organised", [kept, ...others(kept.tournament)].slice(0, MOST));

/** @type {(tournament: string) => void} */
export const forgetLink = (tournament) => remember("organised", others(tournament));

/**
 * The key is in the fragment, which a browser sends to nobody.
 * @param {Omit<Kept, "name">} kept
 */
export const organiserPath = ({ tournament, key }) => `t/${tournament}/organise#${key}`;
