// The player's name and settings.

import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { connection, me } from "../net/socket.js";
import { pushSetting } from "../push/offer.js";
import { setTitle } from "../router.js";
import { nameForm } from "../ui/name.js";
import { preferences } from "../ui/preferences.js";
import { deletionCard } from "./delete-identity.js";
import { followPrivateLink, privateLinkCard } from "./private-link.js";

/** @param {AbortSignal} signal */
function ratingLinks(signal) {
  const own = h("a", { class: "ui-button" }, t("nav.own_page"));
  connection.onConnected(({ player }) => own.setAttribute("href", `p/${player.id}`), signal);
  return h("div", { class: "ui-row" }, own, h("a", { class: "ui-button", href: "leaderboard" }, t("nav.leaderboard")));
}

/** @type {import("../router.js").Page} */
export default async function mePage({ signal }) {
  await loadTexts("profile");
  signal.throwIfAborted();
  setTitle(t("nav.me"));
  followPrivateLink(signal);
  const form = nameForm();
  // Only the default changes, so that what is being typed stays.
  me.changed.on(() => form.querySelector("input")?.setAttribute("value", me.player?.name ?? ""), signal);
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("nav.me")),
    h("div", { class: "ui-card" }, form),
    ratingLinks(signal),
    h("div", { class: "ui-card ui-stack" }, h("h2", {}, t("settings.title")), preferences(signal), pushSetting()),
    privateLinkCard(signal),
    deletionCard(signal),
  );
}
