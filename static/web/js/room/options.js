// The settings dialog in a game, and the room's switch for previews.

/** @import { RoomView } from "protocol" */
/** @import { GameScreen } from "./game-screen.js" */

import { h } from "../dom.js";
import { signalWhile } from "../emitter.js";
import { isOneDevice, isSolo } from "../game/players.js";
import { languageChanged, t } from "../i18n.js";
import { me } from "../net/socket.js";
import { navigated } from "../router.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { rememberFields } from "../ui/language.js";
import { nameForm } from "../ui/name.js";
import { preferences } from "../ui/preferences.js";
import { actionsDrawn } from "./actions.js";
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

/**
 * A change of language builds the page again, which closes the dialog. This opens it on the new page, as it was.
 * @param {HTMLDialogElement} dialog
 */
function reopen(dialog) {
  const restore = rememberFields(dialog);
  const { href } = location;
  const done = new AbortController();
  const signal = signalWhile(() => location.href === href, [navigated], done.signal);
  actionsDrawn.on(([screen, view]) => {
    done.abort();
    restore(chooseOptions(screen, view));
  }, signal);
}

/** @type {(screen: GameScreen, view: RoomView) => HTMLDialogElement} */
export function chooseOptions({ room, signal }, view) {
  const named = view.you !== null && !isOneDevice(view) && !me.pupil?.by_card;
  const fields = [
    named && nameForm(signal),
    can(view, "set_previews") && previewsToggle(room, view, signal),
    preferences(signal),
  ];
  // The container takes the focus. If the name field did, a phone would show its keyboard.
  const body = h("div", { class: "ui-stack", tabindex: -1, autofocus: true }, ...fields);
  const dialog = openDialog(t("settings.title"), signal, body);
  languageChanged.on(() => dialog.open && reopen(dialog), signal);
  return dialog;
}
