// The profile page: a list of sections.

import { followLink } from "../device/arrive.js";
import { loadDeviceUi } from "../device/change.js";
import { showNotice } from "../device/notice.js";
import { h, loadStyle } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { connection, me } from "../net/socket.js";
import { blocksCard } from "../profile/blocks.js";
import { classCard } from "../profile/class.js";
import { deletionCard } from "../profile/delete-identity.js";
import { keepingCard } from "../profile/keeping.js";
import { dataCard } from "../profile/my-data.js";
import { nameCard } from "../profile/name.js";
import { playersCard } from "../profile/players.js";
import { pushSetting } from "../push/offer.js";
import { setTitle, throwIfLeft } from "../router.js";
import { preferences } from "../ui/preferences.js";

/** @typedef {(signal: AbortSignal) => import("../dom.js").Child} Section */

/** @type {Section} */
function ratingLinks(signal) {
  const own = h("a", { class: "ui-button" }, t("nav.own_page"));
  connection.onConnected(({ player }) => own.setAttribute("href", `p/${player.id}`), signal);
  return h("div", { class: "ui-row" }, own, h("a", { class: "ui-button", href: "leaderboard" }, t("nav.leaderboard")));
}

/** @type {Section} */
const settingsCard = (signal) =>
  h("div", { class: "ui-card ui-stack" }, h("h2", {}, t("settings.title")), preferences(signal), pushSetting());

/** @type {(section: (signal: AbortSignal) => HTMLElement, isBarred?: () => unknown) => Section} */
const notByCard =
  (section, isBarred = () => true) =>
  (signal) => {
    const element = section(signal);
    const show = () => element.toggleAttribute("hidden", Boolean(me.pupil?.by_card && isBarred()));
    show();
    me.changed.on(show, signal);
    return element;
  };

/** @type {Section[]} A class's card opens only the pupil's life in the class. */
const SECTIONS = [
  classCard,
  notByCard(nameCard),
  ratingLinks,
  playersCard,
  notByCard(keepingCard),
  settingsCard,
  blocksCard,
  notByCard(dataCard, () => me.pupil?.own_player),
  notByCard(deletionCard),
];

/** @type {import("../router.js").Page} */
export default async function mePage({ signal }) {
  await Promise.all([loadDeviceUi(), loadTexts("safety"), loadStyle("safety")]);
  throwIfLeft(signal);
  setTitle(t("nav.me"));
  showNotice();
  followLink(signal, connection.connected());
  return h("div", { class: "ui-page" }, h("h1", {}, t("nav.me")), ...SECTIONS.map((section) => section(signal)));
}
