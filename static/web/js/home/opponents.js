// Recent opponents, to challenge in one tap.

/** @import { Opponent } from "protocol" */

import { h } from "../dom.js";
import { isDeleted } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { openRoom, returnToLiveGame, roomPath } from "../net/rooms.js";
import { connection, me } from "../net/socket.js";
import { navigate } from "../router.js";
import { patch } from "../ui/patch.js";

/** @param {Opponent} opponent */
function challenge({ player, variant }) {
  if (returnToLiveGame()) return;
  // Going to a challenge of theirs accepts it.
  const standing = me.rooms.find((it) => it.challenge && it.status === "waiting" && it.opponent?.id === player.id);
  if (standing) navigate(roomPath(standing.room));
  else openRoom({ type: "challenge", player: player.id, variant });
}

/** @param {Opponent} opponent */
function button(opponent) {
  const { player, variant } = opponent;
  return h(
    "button",
    { class: "home-opponent", "data-key": `${player.id} ${variant}`, onclick: () => challenge(opponent) },
    h("span", { class: "home-room-text" }, h("strong", {}, player.name), h("small", {}, t(`variant.${variant}`))),
  );
}

/** @param {AbortSignal} signal */
export function recentOpponents(signal) {
  const section = h("section", { class: "home-opponents", hidden: true });
  let rooms = -1;

  async function draw() {
    const answer = await connection.request({ type: "my_opponents" }, { once: true });
    if (!answer) return;
    const opponents = answer.opponents.filter(({ player }) => !isDeleted(player));
    if (opponents.length) await loadTexts("home");
    section.hidden = !opponents.length;
    if (opponents.length) patch(section, h("h2", {}, t("mine.opponents")), ...opponents.map(button));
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
