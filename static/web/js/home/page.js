// The home page: three ways to play, one tap each.

/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */

import { showNotice } from "../device/notice.js";
import { fill, h, setText } from "../dom.js";
import { face, isBoard, personName, rungTitle } from "../game/players.js";
import { LANGUAGES, language, languageName, t } from "../i18n.js";
import { icon } from "../icons.js";
import { playOwnRung } from "../learn/play.js";
import { fetchProgress } from "../learn/progress.js";
import { lobby, watchLobby } from "../net/matchmaking.js";
import { openRoom, returnToLiveGame, roomPath } from "../net/rooms.js";
import { connection, me } from "../net/socket.js";
import { adviseOnce } from "../profile/advice.js";
import { navigate, setTitle } from "../router.js";
import { settings, settingsChanged } from "../settings.js";
import { readStored } from "../storage.js";
import { switchLanguage } from "../ui/language.js";
import { patch } from "../ui/patch.js";
import { rulesChoice } from "../ui/preferences.js";
import { chooseOpponent, knownRung } from "./computer.js";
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

/** @param {AbortSignal} signal */
function randomOpponent(signal) {
  const element = way("random", "globe", () => searchDialog(signal), lobbyLine(signal));
  const show = () => element.toggleAttribute("hidden", me.pupil?.strangers === false);
  show();
  me.changed.on(show, signal);
  return element;
}

/** @param {AbortSignal} signal Someone in no class loads nothing for it. */
function classCard(signal) {
  const place = h("section", { hidden: true });
  const load = () => import("../class/home-card.js").then((it) => it.showClassCard(place, signal));
  me.current()
    .then(() => me.pupil && load())
    .catch(() => {});
  return place;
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

/** @param {AbortSignal} signal */
function computer(signal) {
  const about = h("span", {}, t("home.bot.about"));
  const play = way("bot", "bot", () => playOwnRung(settings.variant), about);
  function draw() {
    const rung = knownRung(settings.variant);
    patch(play.children[0], rung ? face(rung) : icon("bot"));
    setText(about, rung ? rungTitle(rung) : t("home.bot.about"));
  }
  function refresh() {
    draw();
    fetchProgress(settings.variant).then(draw, () => {});
  }
  refresh();
  settingsChanged.on(refresh, signal);
  const choose = h("button", { class: "ui-nav-item", onclick: () => chooseOpponent(signal) }, t("home.choose"));
  return h("div", { class: "home-way-group" }, play, choose);
}

/** @param {AbortSignal} signal */
function waysToPlay(signal) {
  const about = h("p", { class: "ui-note" });
  const describe = () => setText(about, t(`variant.${settings.variant}.about`));
  describe();
  settingsChanged.on(describe, signal);
  return [
    h("div", { class: "home-variants" }, rulesChoice(signal), about),
    way("friend", "friends", inviteFriend),
    randomOpponent(signal),
    computer(signal),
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
    h(
      "div",
      { class: "home-ways" },
      classCard(signal),
      roomList(signal),
      ...waysToPlay(signal),
      recentOpponents(signal),
      tiles(signal),
    ),
    footer(signal),
  );
}
