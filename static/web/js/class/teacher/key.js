// Where a class's key is while its pages are open. They may be on a projector, so it stays out of sight.

/** @import { ClassLink } from "protocol" */

import { connection } from "../../net/socket.js";
import { throwIfLeft } from "../../router.js";
import { savedClass } from "./saved-classes.js";
import { ClassSession } from "./session.js";

/** The shorter side of the largest phone, in pixels. */
const PHONE = 500;

/** @type {Map<string, string>} By class, so that the links between its pages need no key. */
const keys = new Map();

/** A phone's address bar has no room to show a key, and its browser may clear what is stored, so a bookmark needs it. */
export const hidesKey = () => Math.min(screen.width, screen.height) > PHONE;

/** @type {(key: string, inAddress?: boolean) => void} The history's entry has it in any case, for a reload. */
export function placeKey(key, inAddress = !hidesKey()) {
  const address = location.pathname + location.search + (inAddress ? `#${key}` : "");
  history.replaceState({ ...history.state, key }, "", address);
}

/** @type {(link: ClassLink) => unknown} */
export const holdKey = (link) => keys.set(link.class, link.key);

/**
 * Opens a class with whichever key this page has for it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function openClass(id, signal) {
  const given = location.hash.slice(1);
  if (given) placeKey(given);
  const known = [keys.get(id), history.state?.key, savedClass(id)?.key];
  const session = await ClassSession.open(connection, id, known.filter(Boolean));
  throwIfLeft(signal);
  if (session) {
    holdKey(session.link);
    placeKey(session.link.key);
  }
  return session;
}
