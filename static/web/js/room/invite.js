// The host's invitation: the link, its QR code, and the room's options.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { publicLink } from "../net/links.js";
import { qrCode, shareBox } from "../ui/share.js";
import { termsButton } from "./terms.js";

/**
 * @param {Room} room
 * @param {RoomView} view
 */
export async function invitation(room, view) {
  const link = await publicLink(`r/${view.room}`);
  const variant = t(`variant.${view.variant}`);
  return [
    h("div", {}, h("h1", {}, t("invite.title")), h("p", { class: "ui-muted" }, t("invite.text", { variant }))),
    qrCode(link),
    shareBox(link, t("invite.link"), t("invite.message", { variant })),
    h(
      "div",
      { class: "invite-terms-box" },
      termsButton(room, view),
      h("p", { class: "ui-note" }, t(`variant.${view.variant}.about`)),
    ),
  ];
}
