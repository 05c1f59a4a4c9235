// A word that outlasts the page load at a change of players.

import { toast } from "../announce.js";
import { readStored, writeStored } from "../storage.js";

/** @type {(text: string | null) => void} */
export const leaveNotice = (text) => writeStored("notice", text, "sessionStorage");

export function showNotice() {
  const text = readStored("notice", "sessionStorage");
  if (typeof text === "string") toast(text);
  leaveNotice(null);
}
