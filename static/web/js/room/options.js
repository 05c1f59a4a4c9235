// The settings dialog in a game, and the room's switch for previews.

/** @import { RoomView } from "protocol" */
/** @import { GameScreen } from "./game-screen.js" */

import { h } from "../dom.js";
import { isOneDevice, isSolo } from "../game/players.js";
import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { nameForm } from "../ui/name.js";
import { preferences } from "../ui/preferences.js";
import { can } from "./room.js";

/** @type {(room: GameScreen["room"], view: RoomView, signal: AbortSignal) => HTMLElement} It shows what is saved. */
export function previewsToggle(room, view, signal) {
  const label = t(isSolo(view) ? "settings.previews" : "invite.previews");
  const element = toggle(label, view.previews !== null, async (on) => {
    if (!(await room.request({ type: "set_previews", room: view.room, on }))) showSaved();
  });
  const showSaved = () => Object.assign(element.control ?? {}, { checked: Boolean(room.view?.previews) });
  room.changed.on((change) => !change.view.previews === !change.before?.previews || showSaved(), signal);
  return element;
}

/** @type {(screen: GameScreen, view: RoomView) => void} */
export function chooseOptions({ room, signal }, view) {
  const named = view.you !== null && !isOneDevice(view);
  const fields = [
    named && nameForm(),
    can(view, "set_previews") && previewsToggle(room, view, signal),
    preferences(signal),
  ];
  // The container takes the focus. If the name field did, a phone would show its keyboard.
  openDialog(t("settings.title"), signal, h("div", { class: "ui-stack", tabindex: -1, autofocus: true }, ...fields));
}
