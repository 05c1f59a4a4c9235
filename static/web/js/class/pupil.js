// What every page does for a pupil: it says who they are, and takes them to their board or tells them of it.

import { h, loadStyle, shellElement } from "../dom.js";
import { languageChanged, loadTexts, t } from "../i18n.js";
import { me } from "../net/socket.js";
import { goToBoards } from "./go-to-board.js";
import { watchMyClass } from "./my-class.js";

function showName() {
  const { pupil } = me;
  const old = document.querySelector(".class-who");
  if (!pupil) return old?.remove();
  const label = t("class.who", { name: pupil.name, class: pupil.class_name });
  const link = h(
    "a",
    { class: "class-who", href: "class", title: label, "aria-label": label, "data-root-class": "class-has-pupil" },
    h("bdi", {}, pupil.name),
  );
  if (old?.getAttribute("title") === label) return;
  old?.remove();
  shellElement(".ui-header nav").before(link);
}

let isStarted = false;

/** It is called for each `me` frame, so a failure to load is made up for. */
export async function startPupil() {
  if (isStarted) return;
  await Promise.all([loadTexts("class"), loadStyle("class")]);
  if (isStarted) return;
  isStarted = true;
  showName();
  me.changed.on(showName);
  languageChanged.on(showName);
  goToBoards();
  watchMyClass();
}
