// The home page's list of the player's games, invites and challenges.

/** @import { Entry } from "./listing.js" */

import { setListInView } from "../calls/bar.js";
import { h } from "../dom.js";
import { face, isBoard, opponentName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { cancelRoom, roomPath } from "../net/rooms.js";
import { me } from "../net/socket.js";
import { slowTimeText } from "../room/clock.js";
import { patch } from "../ui/patch.js";
import { listing, waitsForPlayer } from "./listing.js";

/** More are folded away, so that the ways to play stay near the top. */
const MAX_ROWS = 4;
const REDRAW_MS = 30_000;

/** @param {Entry} entry */
function row(entry) {
  const { room, role } = entry;
  const { opponent, days, deadline } = room;
  const name = isBoard(room)
    ? t(room.paired ? "mine.paired" : "mine.board")
    : opponentName({ ...room, players: [opponent, opponent] });
  const left = days && deadline && t("mine.left", { time: slowTimeText(deadline - performance.now()) });
  const isGame = role === "live" || role === "alone";
  const title = isGame ? t("home.continue") : room.paired ? name : t(`mine.${role}`, { name });
  const about = [isGame && name, t(`variant.${room.variant}`), left].filter(Boolean).join(" · ");
  /** @type {(label: string) => HTMLElement} */
  const cancel = (label) =>
    h(
      "button",
      { class: "home-cancel", "aria-label": `${label}: ${title}`, onclick: () => cancelRoom(room.room) },
      label,
    );
  return h(
    "li",
    { class: waitsForPlayer(entry) ? "home-room home-urgent" : "home-room", "data-key": room.room },
    h(
      "a",
      { href: roomPath(room.room) },
      h("span", { class: "home-room-text" }, h("strong", {}, title), h("small", {}, about)),
      opponent?.rung ? face(opponent.rung, t("player.bot")) : null,
      role === "challenge" && h("b", {}, t("rematch.accept")),
    ),
    role === "challenge" && cancel(t("action.decline")),
    (role === "invite" || role === "challenged") && cancel(t("mine.withdraw")),
  );
}

/** @param {AbortSignal} signal */
export function roomList(signal) {
  const list = h("ul", { class: "home-rooms" });
  let rows = MAX_ROWS;

  async function unfold() {
    rows = Infinity;
    await draw();
    list.querySelectorAll("a")[MAX_ROWS]?.focus();
  }

  async function draw() {
    // A newcomer has no rooms, and doesn't wait for their texts.
    if (me.rooms.length) await loadTexts("home");
    const entries = listing(me.rooms, isBoard);
    const n = entries.length - rows;
    const more = n > 0 && h("button", { class: "ui-nav-item", onclick: unfold }, t("mine.more", { n }));
    const hadFocus = list.contains(document.activeElement);
    patch(list, ...entries.slice(0, rows).map(row), more && h("li", {}, more));
    if (hadFocus && !list.contains(document.activeElement)) list.closest("main")?.focus({ preventScroll: true });
  }

  // Offline, the texts may not load. The next frame tries again.
  const redraw = () => draw().catch(() => {});
  const timer = setInterval(redraw, REDRAW_MS);
  const observer = new IntersectionObserver((seen) => setListInView(seen[seen.length - 1].intersectionRatio > 0.9), {
    threshold: 0.9,
  });
  observer.observe(list);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    observer.disconnect();
    setListInView(false);
  });
  me.changed.on(redraw, signal);
  redraw();
  return list;
}
