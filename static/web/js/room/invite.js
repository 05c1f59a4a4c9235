// The host's invitation, with its link and options; a challenge as each person sees it; and why an invite is gone.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { toast } from "../announce.js";
import { h, setText } from "../dom.js";
import { personName } from "../game/players.js";
import { hasText, t } from "../i18n.js";
import { publicLink } from "../net/links.js";
import { notifyButton } from "../push/offer.js";
import { messagePage, navigate, setTitle } from "../router.js";
import { button } from "../ui/form.js";
import { qrCode, shareBox } from "../ui/share.js";
import { can } from "./room.js";
import { termsButton } from "./terms.js";
import { waitingForHost, waitingLine } from "./waiting.js";

/**
 * Withdraws or declines, and goes home.
 * @param {Room} room
 * @param {RoomView} view
 * @param {string} label
 * @param {string} done What to say afterwards.
 */
function cancelButton(room, view, label, done) {
  return button(label, async () => {
    const from = location.href;
    if (!(await room.request({ type: "cancel_room", room: view.room }))) return;
    if (location.href === from) await navigate(".", { replace: true });
    toast(done);
  });
}

/** @type {(view: RoomView, variant: string) => Promise<HTMLElement[]>} */
async function sharing(view, variant) {
  const link = await publicLink(`r/${view.room}`);
  return [qrCode(link), shareBox(link, t("invite.link"), t("invite.message", { variant }))];
}

/**
 * A challenge has no link to share, since only one player can take it up.
 * @param {Room} room
 * @param {RoomView} view
 * @param {AbortSignal} signal
 */
export async function invitation(room, view, signal) {
  const { challenged } = view;
  const variant = t(`variant.${view.variant}`);
  const title = challenged ? t("invite.away.title", { name: personName(challenged) }) : t("invite.title");
  setTitle(title);
  const lead = h("p", { class: "ui-muted" });
  const explain = () =>
    setText(lead, t(room.view?.days ? "invite.slow" : challenged ? "invite.challenge" : "invite.text", { variant }));
  room.changed.on(explain, signal);
  explain();
  const notify = await notifyButton();
  notify?.classList.add("invite-notify");
  return h(
    "div",
    { class: challenged ? "invite invite-challenge ui-card" : "invite ui-card" },
    h("div", {}, h("h1", {}, title), lead),
    ...(challenged ? [] : await sharing(view, variant)),
    notify,
    h(
      "div",
      { class: "invite-terms-box" },
      termsButton(room, view, signal),
      h("p", { class: "ui-note" }, t(`variant.${view.variant}.about`)),
    ),
    h(
      "div",
      { class: "invite-foot" },
      waitingLine(t(challenged ? "invite.unanswered" : "invite.waiting")),
      can(view, "cancel_room") && cancelButton(room, view, t("invite.withdraw"), t("invite.withdrawn")),
    ),
  );
}

/**
 * For the challenged player while the host is away, and for anyone else who has the link.
 * @param {Room} room
 * @param {RoomView} view
 */
export function challengeScreen(room, view) {
  if (!can(view, "cancel_room")) {
    const [host, name] = [view.players[0], view.challenged].map(personName);
    return messagePage(t("invite.reserved", { name }), t("invite.reserved.text", { host }));
  }
  const page = waitingForHost(view);
  page.append(cancelButton(room, view, t("action.decline"), t("invite.declined")));
  return page;
}

/** @type {(refusal: import("protocol").Refusal) => [title: string, text: string]} */
export function whyGone({ cause }) {
  const known = hasText(`room.${cause}.text`) ? cause : "expired";
  return [t(`room.${known}`), t(`room.${known}.text`)];
}
