// The organiser's links that this device remembers, in case the teacher didn't.

import { readStored, writeStored } from "../storage.js";

const MAX_ENTRIES = 20;

/** @typedef {{ tournament: string, key: string, name: string }} SavedLink */

/** @returns {SavedLink[]} Newest first. */
export function savedLinks() {
  const stored = readStored("organised");
  return Array.isArray(stored) ? stored.filter((saved) => typeof saved?.key === "string") : [];
}

/** @param {string} tournament */
const others = (tournament) => savedLinks().filter((saved) => saved.tournament !== tournament);

/** @type {(tournament: string) => boolean} */
export const isSaved = (tournament) => savedLinks().some((saved) => saved.tournament === tournament);

/** @type {(saved: SavedLink) => void} */
export const saveLink = (saved) => writeStored("organised", [saved, ...others(saved.tournament)].slice(0, MAX_ENTRIES));

/** @type {(tournament: string) => void} */
export const forgetLink = (tournament) => writeStored("organised", others(tournament));

/**
 * The key is in the fragment, which a browser sends to nobody.
 * @param {Omit<SavedLink, "name">} saved
 */
export const organiserPath = ({ tournament, key }) => `t/${tournament}/organise#${key}`;

/**
 * The organiser's key that a link has handed to this page, so that it can show a class's names. The address may be on
 * a projector, so the key moves from there to the history's entry.
 * @returns {string | undefined}
 */
export function takeKey() {
  const [, key] = /^#(\w{32})$/.exec(location.hash) ?? [];
  if (key) history.replaceState({ ...history.state, key }, "", location.pathname);
  return history.state?.key;
}
