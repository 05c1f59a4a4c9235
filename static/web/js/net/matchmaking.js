// The page's one search. It outlives pages and reloads, and shows in the bar for as long as it goes on.

/** @import { RoomView, Variant } from "protocol" */

import { announce, banner, bannerButton, toast } from "../announce.js";
import { fetchLobby } from "../api.js";
import { h } from "../dom.js";
import { Emitter } from "../emitter.js";
import { personName } from "../game/players.js";
import { languageChanged, t } from "../i18n.js";
import { BASE, navigated, pageTitle } from "../router.js";
import { CHOICES } from "../settings.js";
import { readStored, writeStored } from "../storage.js";
import { refusalText } from "./errors.js";
import { goToRoom, isAtRoom, isNewRoom } from "./rooms.js";
import { Search } from "./search.js";
import { connection, me } from "./socket.js";

const LOBBY_MS = 3000;

export const search = new Search({ connection, me, timers: window, isAway: () => document.hidden, isNewRoom });

/** Who is online, and the rule sets in which somebody else is waiting. */
export const lobby = { online: 0, waiting: /** @type {Variant[]} */ ([]), changed: new Emitter() };
let lobbyWatchers = 0;
/** Whether the search's dialog is open, which then says all that the bar would. */
let isInDialog = false;
/** @type {{ href: string, title: string, room: string } | null} The page from which a pairing took the player. */
let left = null;

/** Tells the player's other tabs. The note soon expires, since this tab may be closed. */
function noteSearch() {
  writeStored("searching", search.state && { variant: search.state.variant, until: Date.now() + 2 * LOBBY_MS });
}

/** The rules under which the player is searching, in any tab. */
function ownRules() {
  const noted = Object(readStored("searching"));
  return search.state?.variant ?? (noted.until > Date.now() ? noted.variant : null);
}

async function refreshLobby() {
  if (document.hidden || !connection.welcome || !(lobbyWatchers || search.state)) return;
  if (search.state) noteSearch();
  const own = ownRules();
  const counts = await fetchLobby().catch(() => null);
  if (!counts) return;
  // Anyone else in the player's own queue would have been paired with them.
  lobby.waiting = counts.searching
    .filter(({ variant, players }) => players && variant !== own && variant !== ownRules())
    .map(({ variant }) => variant);
  lobby.online = Math.max(counts.online, 1);
  lobby.changed.emit();
}

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export function watchLobby(listener, signal) {
  if (signal.aborted) return;
  lobbyWatchers += 1;
  signal.addEventListener("abort", () => lobbyWatchers--);
  lobby.changed.on(listener, signal);
  connection.onConnected(refreshLobby, signal);
}

/** Other rules than the search's own, under which somebody is waiting. */
export function otherRules() {
  const variant = lobby.waiting.find((it) => it !== search.state?.variant);
  if (!variant || !search.state) return null;
  const values = { variant: t(`variant.${variant}`) };
  return { text: t("search.waiting", values), label: t("search.switch", values), run: () => search.start(variant) };
}

/** @param {boolean} open */
export function setDialogOpen(open) {
  isInDialog = open;
  drawSearch();
}

function drawSearch() {
  if (!search.state || isInDialog) return banner("search");
  const other = otherRules();
  const text = other?.text ?? `${t("search.title")}…`;
  const controls = [other && bannerButton(other.label, other.run), bannerButton(t("search.stop"), () => search.stop())];
  if (banner("search", { text, controls })) announce(text);
}

/** The way back is offered once the game is over, until the player goes there or home. */
function drawWayBack() {
  const { href } = location;
  if (left && !me.liveGame && !isAtRoom(left.room) && [left.href, BASE.href].includes(href)) left = null;
  if (!left || me.liveGame) return banner("back");
  const text = t("search.left", { page: left.title });
  const controls = [h("a", { class: "ui-button", href: left.href }, t("home.continue"))];
  function dismiss() {
    left = null;
    drawWayBack();
  }
  if (banner("back", { text, controls, dismiss })) announce(text);
}

/** @param {RoomView} view */
async function goToPairing(view) {
  const isLeaving = !isInDialog && location.pathname !== BASE.pathname;
  const page = { href: location.href, title: pageTitle, room: view.room };
  const name = personName(view.players[view.you ? 0 : 1]);
  toast(t(isLeaving ? "search.found.left" : "search.found", { name }));
  await goToRoom(view);
  if (isLeaving) left = page;
}

search.changed.on(() => writeStored("search", search.state?.variant ?? null, "sessionStorage"));
search.changed.on(noteSearch);
search.refused.on((refusal) => isInDialog || toast(refusalText(refusal)));
search.paired.on(goToPairing);
for (const event of [search.changed, lobby.changed, languageChanged]) event.on(drawSearch);
for (const event of [me.changed, navigated]) event.on(drawWayBack);
document.addEventListener("visibilitychange", () => search.update());
setInterval(refreshLobby, LOBBY_MS);

/** Takes up the search that was running before a reload. */
export function resumeSearch() {
  const variant = CHOICES.variant.find((known) => known === readStored("search", "sessionStorage"));
  if (variant) search.start(variant);
}
