// Everything that the site and this browser hold of the player, as one value. It has no DOM.

import { things } from "../device/shelves.js";
import { readStored } from "../storage.js";

/** @param {unknown} links A teacher's keys are left out, since the file may be passed on. */
const withoutKeys = (links) => (Array.isArray(links) ? links.map((link) => ({ ...link, key: undefined })) : undefined);

function onDevice() {
  const { lessons, puzzles, settings, csv, push, entered, calls, organised, classes } = things();
  const links = { organised: withoutKeys(organised), classes: withoutKeys(classes) };
  const language = readStored("language") ?? undefined;
  return { lessons, puzzles, settings, language, csv, push, entered, calls, ...links };
}

/** @param {import("../net/connection.js").Connection} connection */
export async function collectData(connection) {
  let page = await connection.request({ type: "download_my_data" });
  const data = Object(page.data);
  while (page.next !== null) {
    page = await connection.request({ type: "download_my_data", before: page.next });
    for (const list of ["games", "rated_games"]) data[list].push(...Object(page.data)[list]);
  }
  return { ...data, device: onDevice() };
}
