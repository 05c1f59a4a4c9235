// The home page: three ways to play, one tap each.

/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */

import { showNotice } from "../device/notice.js";
import { fill, h, setText } from "../dom.js";
import { isBoard, personName } from "../game/players.js";
import { LANGUAGES, language, languageName, t } from "../i18n.js";
import { icon } from "../icons.js";
import { lobby, watchLobby } from "../net/matchmaking.js";
import { openRoom, returnToLiveGame, roomPath } from "../net/rooms.js";
import { connection, me } from "../net/socket.js";
import { adviseOnce } from "../profile/advice.js";
import { navigate, setTitle } from "../router.js";
import { CHOICES, settings, settingsChanged } from "../settings.js";
import { readStored } from "../storage.js";
import { switchLanguage } from "../ui/language.js";
import { settingChoice } from "../ui/preferences.js";
import { recentOpponents } from "./opponents.js";
import { roomList } from "./rooms.js";
import { sampleBoard } from "./sample-board.js";
import { searchDialog } from "./search.js";

/**
 * @param {string} name
 * @param {IconName} picture
 * @param {() => void} onclick
 * @param {Child} about
 */
function way(name, picture, onclick, about = h("span", {}, t(`home.${name}.about`))) {
  const text = h("span", { class: "home-way-text" }, h("strong", {}, t(`home.${name}`)), about);
  return h(
    "button",
    { class: "home-way", "data-way": name, onclick },
    h("span", { class: "home-way-icon" }, icon(picture)),
    text,
  );
}

/** @param {AbortSignal} signal */
function lobbyLine(signal) {
  const line = h("span", {}, t("home.random.about"));
  watchLobby(() => {
    const variant = lobby.waiting.map((it) => t(`variant.${it}`)).join(", ");
    line.classList.toggle("home-waiting", Boolean(variant));
    setText(line, variant ? t("search.waiting", { variant }) : t("home.lobby", { online: lobby.online }));
  }, signal);
  return line;
}

/** An open invite under the chosen rules is shown again, since its link may have been sent. */
function inviteFriend() {
  if (returnToLiveGame()) return;
  const { variant } = settings;
  const invites = me.rooms.filter((it) => it.status === "waiting" && it.you === 0 && !isBoard(it));
  const open = invites.find((it) => it.variant === variant && !it.challenge && !it.days);
  if (open) navigate(roomPath(open.room));
  else openRoom({ type: "create_room", variant });
}

/**
 * @param {"variant" | "level"} name
 * @param {string} legend
 * @param {AbortSignal} signal
 */
function picker(name, legend, signal) {
  /** @param {string} value */
  const label = (value) => t(name === "level" ? `level.${value}` : `variant.${value}`);
  return settingChoice(name, { legend, hideLegend: true, values: CHOICES[name], label }, signal);
}

/** @param {AbortSignal} signal */
function waysToPlay(signal) {
  const about = h("p", { class: "ui-note" });
  const describe = () => setText(about, t(`variant.${settings.variant}.about`));
  describe();
  settingsChanged.on(describe, signal);
  const playBot = () => openRoom({ type: "play_bot", variant: settings.variant, level: settings.level });
  return [
    h("div", { class: "home-variants" }, picker("variant", t("home.rules"), signal), about),
    way("friend", "friends", inviteFriend),
    way("random", "globe", () => searchDialog(signal), lobbyLine(signal)),
    h("div", { class: "home-way-group" }, way("bot", "bot", playBot), picker("level", t("home.level"), signal)),
  ];
}

/**
 * The small links below the three ways to play.
 * @param {AbortSignal} signal
 */
function tiles(signal) {
  const guide = h("a", { class: "home-tile" }, icon("book"), t("home.guide"));
  const point = () => guide.setAttribute("href", `guide/${language}/${settings.variant}`);
  point();
  settingsChanged.on(point, signal);
  const playLocal = () => openRoom({ type: "play_local", variant: settings.variant });
  return h(
    "div",
    { class: "home-tiles" },
    h("a", { class: "home-tile", href: "learn" }, icon("learn"), t("home.learn")),
    h("button", { class: "home-tile", "data-way": "local", onclick: playLocal }, icon("device"), t("home.local")),
    h("a", { class: "home-tile", href: "t" }, icon("trophy"), t("home.tournaments")),
    guide,
    h("a", { class: "home-tile", href: "puzzles" }, icon("puzzle"), t("home.puzzles")),
    h("a", { class: "home-tile", href: "analysis" }, icon("analyse"), t("home.analysis")),
  );
}

/** @param {AbortSignal} signal */
function footer(signal) {
  const you = h("a", { class: "ui-nav-item", href: "me", hidden: true });
  function showName() {
    you.hidden = !me.player;
    fill(you, t("home.you"), h("bdi", {}, personName(me.player)));
  }
  showName();
  me.changed.on(showName, signal);
  const others = LANGUAGES.filter((code) => code !== language).map((lang) =>
    h("button", { class: "ui-nav-item", lang, onclick: () => switchLanguage(lang) }, icon("globe"), languageName(lang)),
  );
  const leaders = h("a", { class: "ui-nav-item", href: "leaderboard" }, t("nav.leaderboard"));
  const who = h("a", { class: "ui-nav-item", href: "me", hidden: !readStored("others") }, t("home.switch"));
  const privacy = h("a", { class: "ui-nav-item", href: `privacy?lang=${language}` }, t("nav.privacy"));
  return h("div", { class: "home-footer" }, you, who, leaders, privacy, ...others);
}

/** Nearly every visit goes on to a game. */
async function prefetchRoom() {
  const [{ loadInvitation }] = await Promise.all([import("../room/waiting.js"), import("../room/page.js")]);
  await loadInvitation();
}

/** @type {import("../router.js").Page} */
export default function homePage({ signal }) {
  setTitle();
  showNotice();
  adviseOnce(signal);
  connection
    .connected()
    .then(prefetchRoom)
    .catch(() => {});
  const text = h("div", {}, h("h1", {}, t("home.title")), h("p", { class: "ui-muted" }, t("home.lead")));
  return h(
    "div",
    { class: "home" },
    h("div", { class: "home-hero" }, text, sampleBoard()),
    h("div", { class: "home-ways" }, roomList(signal), ...waysToPlay(signal), recentOpponents(signal), tiles(signal)),
    footer(signal),
  );
}
