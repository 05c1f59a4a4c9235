// Who this browser is to the server: a token, kept on the device.

/** @import { ClientMessage, Welcome } from "protocol" */

import { language } from "../i18n.js";
import { onChangeElsewhere, readStored, writeStored } from "../storage.js";

const PROTOCOL = 1;

/** @returns {{ token?: string, id?: string }} */
const stored = () => Object(readStored("identity"));

/** This tab's own copy, so that it keeps its seat even where storage fails or is cleared. */
let identity = stored();

/** The id is known before the socket opens. */
export const playerId = () => identity.id;

/** @returns {ClientMessage} */
export function hello(token = identity.token ?? stored().token) {
  return { type: "hello", protocol: PROTOCOL, token, language };
}

/** @param {Welcome} welcome */
export function saveIdentity({ token, player }) {
  const onDevice = stored().token;
  const ours = !onDevice || onDevice === identity.token;
  identity = { token, id: player.id };
  if (ours) writeStored("identity", identity);
}

/**
 * Makes this device, in all its tabs, another player.
 * @param {Welcome} welcome
 * @param {string} [path] Where this tab goes then.
 */
export function adoptIdentity({ token, player }, path = "") {
  writeStored("identity", { token, id: player.id });
  writeStored("adopted", Date.now());
  location.replace(new URL(path, document.baseURI));
}

onChangeElsewhere("adopted", () => location.reload());
