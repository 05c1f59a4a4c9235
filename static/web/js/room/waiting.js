// Before a game: a guest's wait for the host, or the screens of invite.js.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { fill, h, loadStyle } from "../dom.js";
import { personName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { messagePage, reloadForNewRelease } from "../router.js";
import { can } from "./room.js";

/** Loaded on demand, since a guest, who may be on a slow network, never needs it. */
export const loadInvitation = () => Promise.all([import("./invite.js"), loadStyle("invite"), loadTexts("invite")]);

export const waitingDots = () => h("span", { class: "ui-dots" }, h("i"), h("i"), h("i"));

/** @param {string} text */
export const waitingLine = (text) => h("p", { class: "ui-waiting" }, waitingDots(), text);

/** @param {RoomView} view */
export function waitingForHost(view) {
  const title = t("invite.away.title", { name: personName(view.players[view.you === 0 ? 1 : 0]) });
  return messagePage(title, t("invite.away.text"), waitingLine(t(`variant.${view.variant}`)));
}

/**
 * @param {Room} room
 * @param {RoomView} view
 * @param {AbortSignal} signal Aborted when the wait ends.
 */
export function waitingScreen(room, view, signal) {
  const isHost = can(view, "set_terms");
  if (!isHost && !view.challenged) return waitingForHost(view);
  const screen = h("div", { class: isHost && "invite-centred" });
  loadInvitation()
    .catch(reloadForNewRelease)
    .then(async ([{ invitation, challengeScreen }]) => {
      if (!signal.aborted) fill(screen, isHost ? await invitation(room, view, signal) : challengeScreen(room, view));
    });
  return screen;
}
