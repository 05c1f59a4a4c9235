// The classes' private links that this device remembers for the present player.

/** @import { ClassLink } from "protocol" */

import { readStored, writeStored } from "../../storage.js";

/** @typedef {ClassLink & { name: string }} SavedClass */

/** @returns {SavedClass[]} Newest first. */
export function savedClasses() {
  const stored = readStored("classes");
  const isSound = (/** @type {SavedClass} */ it) => [it?.class, it?.key, it?.name].every((x) => typeof x === "string");
  return Array.isArray(stored) ? stored.filter(isSound) : [];
}

/** @param {string} id */
export const savedClass = (id) => savedClasses().find((saved) => saved.class === id);

/** @param {string} id */
const others = (id) => savedClasses().filter((saved) => saved.class !== id);

/** @type {(saved: SavedClass) => void} */
export const saveClass = (saved) => writeStored("classes", [saved, ...others(saved.class)]);

/** @type {(id: string) => void} */
export const forgetClass = (id) => writeStored("classes", others(id).length ? others(id) : null);

/** @type {(link: ClassLink) => string} The key is in the fragment, which a browser sends to nobody. */
export const teacherPath = (link) => `c/${link.class}#${link.key}`;
