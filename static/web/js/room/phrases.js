// What the players say to each other.

import { announce } from "../announce.js";
import { h } from "../dom.js";
import { seatName } from "../game/players.js";
import { hasText, t } from "../i18n.js";
import { settings } from "../settings.js";
import { playTune } from "../sound.js";

const BUBBLE_MS = 4000;

/** @type {import("./game-screen.js").Part} */
export function phraseBubbles({ room, layout }) {
  room.said.on(({ seat, phrase }) => {
    const own = seat === room.view?.you;
    if (!room.view || !hasText(`phrase.${phrase}`) || !(own || settings.phrases)) return;
    const text = t(`phrase.${phrase}`);
    const { line } = layout.seats[seat];
    line.querySelector(".game-bubble")?.remove();
    const bubble = line.appendChild(h("span", { class: "game-bubble" }, text));
    setTimeout(() => bubble.remove(), BUBBLE_MS);
    announce(`${seatName(room.view, seat)}: ${text}`);
    if (!own) playTune("say");
  });
  return {};
}
