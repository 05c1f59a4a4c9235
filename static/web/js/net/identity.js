// Who this tab is to the server. All but the two common starts is in device/.

/** @import { ClientMessage, Welcome } from "protocol" */

import { fetchJson } from "../api.js";
import { language } from "../i18n.js";
import { isStale, onChangeElsewhere, readStored, writeStored } from "../storage.js";

const PROTOCOL = 1;

/** @returns {{ token?: string, id?: string }} */
const stored = () => Object(readStored("identity"));

/** This tab's own copy, so that it keeps its seat even where storage fails or is cleared. */
let identity = stored();
/** @type {Promise<unknown> | undefined} */
export let cookieSaved;

/** The id is known before the socket opens. */
export const playerId = () => identity.id;

/** @type {(route: "cookie" | "players", body: object) => ReturnType<typeof fetchJson>} */
export const postDevice = (route, body) =>
  fetchJson(`api/device/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export async function findIdentity() {
  if (!readStored("forget") && !history.state?.doubt) {
    if (identity.token) return;
    const cookie = await postDevice("cookie", {}).catch(() => null);
    if (cookie && !cookie.forget && !cookie.players.length && !readStored("others")) return;
  }
  identity = (await (await import("../device/start.js")).findPlayer()) ?? {};
}

export function doubtIdentity() {
  // A page that was never welcomed, such as an invite just opened, is for whoever plays next.
  history.replaceState({ since: cookieSaved && history.state?.since, doubt: true }, "");
  location.reload();
}

/** @returns {Extract<ClientMessage, { type: "hello" }>} */
export const hello = () => ({ type: "hello", protocol: PROTOCOL, token: identity.token ?? stored().token, language });

/** @type {(welcome: Welcome) => boolean} */
export const isOurs = ({ token }) => token === (identity.token ?? token);

/** @param {Welcome} welcome */
export function saveIdentity({ token, player }) {
  identity = { token, id: player.id };
  if (isStale()) return;
  if (!stored().token) writeStored("identity", identity);
  cookieSaved = postDevice("cookie", { play: identity, keep: readStored("others") }).catch(() => {});
  if (!stored().token) import("../device/unsaved.js").then(({ warnIfUnsaved }) => warnIfUnsaved());
}

/** This page may be the last player's own, such as their invitation. */
function followDevice() {
  if (!isStale()) return;
  if (!readStored("forget")) sessionStorage.clear();
  location.replace(document.baseURI);
}

onChangeElsewhere("adopted", followDevice);
addEventListener("pageshow", followDevice);
