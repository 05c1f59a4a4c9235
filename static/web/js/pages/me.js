// The profile page: a list of sections.

import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { connection } from "../net/socket.js";
import { deletionCard } from "../profile/delete-identity.js";
import { nameCard } from "../profile/name.js";
import { followPrivateLink, privateLinkCard } from "../profile/private-link.js";
import { pushSetting } from "../push/offer.js";
import { setTitle } from "../router.js";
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

/** @type {Section[]} */
const SECTIONS = [nameCard, ratingLinks, settingsCard, privateLinkCard, deletionCard];

/** @type {import("../router.js").Page} */
export default async function mePage({ signal }) {
  await loadTexts("profile");
  signal.throwIfAborted();
  setTitle(t("nav.me"));
  followPrivateLink(signal);
  return h("div", { class: "ui-page" }, h("h1", {}, t("nav.me")), ...SECTIONS.map((section) => section(signal)));
}
