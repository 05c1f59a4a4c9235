// Recent opponents, to challenge in one tap, or to block or report.

/** @import { Opponent, Person, Variant } from "protocol" */

import { h } from "../dom.js";
import { personName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { openRoom, returnToLiveGame, roomPath } from "../net/rooms.js";
import { connection, me } from "../net/socket.js";
import { navigate, reloadForNewRelease } from "../router.js";
import { patch } from "../ui/patch.js";

/** @type {(player: string, variant: Variant) => void} */
export function challenge(player, variant) {
  if (returnToLiveGame()) return;
  // Going to a challenge of theirs accepts it.
  const standing = me.rooms.find((it) => it.challenge && it.status === "waiting" && it.opponent?.id === player);
  if (standing) navigate(roomPath(standing.room));
  else openRoom({ type: "challenge", player, variant });
}

/** @type {(opponent: Opponent, blockOrReport: (player: Person) => unknown) => HTMLElement} */
function tile(opponent, blockOrReport) {
  const { player, variant } = opponent;
  const name = personName(player);
  // A challenge goes under the alias, even to a friend.
  const about = [name !== player.alias && player.alias, t(`variant.${variant}`)].filter(Boolean).join(" · ");
  const title = t("player.safety", { name });
  return h(
    "div",
    { class: "home-opponent", "data-key": `${player.id} ${variant} ${name}` },
    h(
      "button",
      { class: "home-challenge", onclick: () => challenge(player.id, variant) },
      h("span", { class: "home-room-text" }, h("strong", {}, name), h("small", {}, about)),
    ),
    h(
      "button",
      { class: "ui-nav-item", title, "aria-label": title, onclick: () => blockOrReport(player) },
      icon("shield"),
    ),
  );
}

/** @param {AbortSignal} signal */
export function recentOpponents(signal) {
  const section = h("section", { class: "home-opponents", hidden: true });
  let rooms = -1;

  async function draw() {
    const answer = await connection.request({ type: "my_opponents" }, { once: true });
    if (!answer) return;
    const opponents = answer.opponents.filter(({ player }) => !player.deleted);
    if (opponents.length) await loadTexts("home");
    const hadFocus = section.contains(document.activeElement);
    const tiles = opponents.map((opponent) => tile(opponent, blockOrReport));
    section.hidden = !tiles.length;
    patch(section, !section.hidden && h("h2", {}, t("mine.opponents")), ...tiles);
    if (hadFocus && !section.contains(document.activeElement)) section.closest("main")?.focus({ preventScroll: true });
  }

  /** @param {Person} player Once blocked, they leave the list. */
  async function blockOrReport(player) {
    const { safetyDialog } = await import("../safety/dialog.js").catch(reloadForNewRelease);
    (await safetyDialog(player, signal))?.addEventListener("close", () => draw().catch(() => {}));
  }

  /** There can be a new opponent only when a room has left the list. */
  function update() {
    if (!me.isCurrent) return;
    if (rooms < 0 || me.rooms.length < rooms) draw().catch(() => {});
    rooms = me.rooms.length;
  }
  connection.stateChanged.on(() => {
    rooms = -1;
  }, signal);
  me.changed.on(update, signal);
  update();
  return section;
}
