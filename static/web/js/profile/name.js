// The player's name, on the profile page.

import { h } from "../dom.js";
import { me } from "../net/socket.js";
import { nameForm } from "../ui/name.js";

/** @param {AbortSignal} signal */
export function nameCard(signal) {
  const form = nameForm();
  // Only the default changes, so that what is being typed stays.
  me.changed.on(() => form.querySelector("input")?.setAttribute("value", me.player?.name ?? ""), signal);
  return h("div", { class: "ui-card" }, form);
}
