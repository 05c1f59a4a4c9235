// Before a game: the host's invitation, or a guest's wait for the host.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { fill, h, loadStyle } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { messagePage, reloadForNewRelease, setTitle } from "../router.js";
import { can } from "./room.js";

/** Loaded on demand, since a guest, who may be on a slow network, never needs it. */
export const loadInvitation = () => Promise.all([import("./invite.js"), loadStyle("invite"), loadTexts("invite")]);

export const waitingDots = () => h("span", { class: "ui-dots" }, h("i"), h("i"), h("i"));

/** @param {string} text */
const waitingLine = (text) => h("p", { class: "ui-waiting" }, waitingDots(), text);

/**
 * @param {Room} room
 * @param {RoomView} view
 */
export function waitingScreen(room, view) {
  if (!can(view, "set_terms")) {
    const title = t("invite.away.title", { name: view.players[view.you === 0 ? 1 : 0]?.name ?? "" });
    return messagePage(title, t("invite.away.text"), waitingLine(t(`variant.${view.variant}`)));
  }
  setTitle(t("invite.title"));
  const screen = h("div", { class: "invite-centred" });
  loadInvitation()
    .catch(reloadForNewRelease)
    .then(async ([{ invitation }]) => {
      const parts = await invitation(room, view);
      fill(screen, h("div", { class: "invite ui-card" }, ...parts, waitingLine(t("invite.waiting"))));
    });
  return screen;
}
