// The first thing on a pupil's home page: their homework, and the way to their class.

/** @import { MyClass } from "protocol" */

import { h, loadStyle } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { me } from "../net/socket.js";
import { changeSettings, settings } from "../settings.js";
import { readStored } from "../storage.js";
import { patch } from "../ui/patch.js";
import { homeworkList } from "./homework.js";
import { followMyClass } from "./my-class.js";
import { isDone, loadClassTexts } from "./text.js";

const EVERY_MS = 30_000;
/** The rest are on the class's page, so that the ways to play stay near the top. */
const MOST_SHOWN = 3;

/** @param {MyClass} mine */
function content({ homework, variant }) {
  const open = homework.filter((it) => !isDone(it));
  const more = open.length - MOST_SHOWN;
  const label = t(more > 0 ? "class.open.more" : "class.open", { class: me.pupil?.class_name ?? "", n: more });
  return [
    h("h2", {}, t(open.length ? "class.homework" : homework.length ? "class.homework.all" : "class.homework.none")),
    open.length > 0 && homeworkList({ homework: open.slice(0, MOST_SHOWN), variant }),
    h("a", { class: "ui-button", href: "class", "data-root-class": "class-has-card" }, icon("friends"), label),
  ];
}

/** @type {(place: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function showClassCard(place, signal) {
  await Promise.all([loadClassTexts(), loadStyle("class")]);
  place.className = "class-card";
  /** @param {MyClass | null} mine */
  function draw(mine) {
    // Until the pupil chooses for themselves, they play by the rules that the teacher's grid counts.
    if (mine && mine.variant !== settings.variant && !readStored("settings")) changeSettings({ variant: mine.variant });
    place.hidden = !mine;
    patch(place, ...(mine ? content(mine) : []));
  }
  followMyClass(draw, EVERY_MS, signal);
}
