// "Continue": the games that are waiting for the player.

import { fill, h } from "../dom.js";
import { isSolo, opponentName } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { openRooms } from "../net/rooms.js";
import { connection } from "../net/socket.js";

/** The rest are under "My games". */
const MAX_ENTRIES = 2;

/** @type {(room: string, title: string, about: string) => HTMLElement} */
const entry = (room, title, about) =>
  h("a", { class: "home-resume", href: `r/${room}` }, icon("play"), h("strong", {}, title), h("span", {}, about));

async function entries() {
  await connection.connected();
  if (!openRooms.length) return [];
  const { games, next } = await connection.request({ type: "my_games" });
  // A game with a person comes first, since its clock is running.
  const running = games
    .filter((game) => !game.result)
    .sort((a, b) => Number(isSolo(a)) - Number(isSolo(b)))
    .map((game) => entry(game.room, t("home.continue"), `${opponentName(game)} · ${t(`variant.${game.variant}`)}`));
  // Any other open room is an invitation, unless it is between two sets or its game is too old for this list.
  const other = openRooms.find((room) => !games.some((game) => game.room === room && !game.result));
  const invitation = !next && !games.some((game) => game.room === other);
  const rest = other ? [entry(other, t("home.continue"), invitation ? t("home.invitation") : "")] : [];
  return [...running, ...rest].slice(0, MAX_ENTRIES);
}

export function unfinished() {
  const list = h("div", { class: "home-unfinished" });
  entries().then(
    (links) => fill(list, ...links),
    () => {},
  );
  return list;
}
