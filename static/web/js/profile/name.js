// The player's name, on the profile page.

import { h } from "../dom.js";
import { nameForm } from "../ui/name.js";

/** @param {AbortSignal} signal */
export const nameCard = (signal) => h("div", { class: "ui-card" }, nameForm(signal, { full: true }));
