// Bringing a player to this device: by a typed code, or by `me#CODE` or `me#TOKEN`. A browser never sends a fragment.

/** @import { TokenOwner } from "protocol" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Member } from "./roster.js" */

import { toast } from "../announce.js";
import { cardCode } from "../class/card-code.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { playerId, postDevice } from "../net/identity.js";
import { connection, me } from "../net/socket.js";
import { BASE, navigate } from "../router.js";
import { CHOICES } from "../settings.js";
import { openDialog } from "../ui/dialog.js";
import { button, FormError, form, labelled } from "../ui/form.js";
import { explained, failure, liveGameWarning, playAs } from "./change.js";
import { things } from "./shelves.js";
import { device } from "./this-device.js";
import { asVisitor } from "./visitor.js";

const CODE = /^\w{5}-?\w{5}$/;
const TOKEN = /^[\da-f]{32}$/;

/** @type {(code: string) => Promise<Member>} */
async function ownerOfCode(code) {
  // It is never sent twice, since a code works once.
  const ask = (/** @type {Connection} */ on) => on.request({ type: "use_transfer_code", code }, { once: true });
  const answer = await (connection.welcome ? ask(connection) : asVisitor((_, visitor) => ask(visitor)));
  if (!answer) throw new FormError(t("code.lost"));
  return { token: answer.token, id: answer.player.id, player: answer.player };
}

/** @type {(token: string) => Promise<Member>} */
async function ownerOfToken(token) {
  /** @type {TokenOwner[]} */
  const [owner] = await postDevice("players", [{ token }]);
  if (owner.status !== "known") throw new FormError(t("me.adopt.unknown"));
  return { token, id: owner.player.id, player: owner.player };
}

/** @type {(code: string) => Promise<Member>} A token that the device holds for them is kept, as it may be their own. */
export async function ownerOfCard(code) {
  /** @param {Connection} on */
  async function ask(on) {
    const [{ card }, { members }] = await Promise.all([on.request({ type: "read_card", code }), device.read()]);
    const { token, player } =
      members.find(({ id }) => id === card.player) ?? (await on.request({ type: "use_card", code }));
    return { token, id: player.id, player: { ...player, name: card.name } };
  }
  return connection.welcome ? ask(connection) : asVisitor((_, visitor) => ask(visitor));
}

/** Whether the present player has nothing to lose, like the one that a new device makes as it opens the link. */
export async function isBlank() {
  const { welcome } = connection;
  if (!welcome || me.pupil || welcome.player.name !== welcome.player.alias || Object.keys(things()).length)
    return false;
  const [played, entered, ...learned] = await Promise.all([
    connection.request({ type: "my_games" }, { once: true }),
    connection.request({ type: "my_tournaments" }, { once: true }),
    ...CHOICES.variant.map((variant) => connection.request({ type: "get_progress", variant }, { once: true })),
  ]);
  const isNew = learned.every((it) => it?.progress.lessons.length === 0 && it.progress.puzzles.solved.length === 0);
  return isNew && played?.games.length === 0 && entered?.tournaments.length === 0 && !me.rooms.length;
}

/** @type {(member: Member) => Promise<never>} */
const arrive = async (member) => playAs(member, { path: "", leaving: (await isBlank()) ? playerId() : undefined });

/** @param {AbortSignal} signal */
export function codeDialog(signal) {
  const input = h("input", {
    class: "ui-field device-code",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  async function submit() {
    // A whole link may be pasted.
    const secret = input.value.replace(/^.*#|\s/g, "");
    const card = cardCode(secret);
    // A card's own page asks whether the present player, if there is one, is its pupil.
    if (card) return me.player ? navigate(`c#${card}`) : arrive(await ownerOfCard(card));
    await arrive(await (TOKEN.test(secret) ? ownerOfToken(secret) : ownerOfCode(secret)));
  }
  const warning = liveGameWarning();
  const fields = [h("p", {}, t("code.enter.about")), warning && h("p", {}, warning), labelled(t("code.label"), input)];
  openDialog(t("code.enter"), signal, form(t("home.continue"), explained(submit), ...fields));
}

/**
 * Anyone can send a link, so it changes nothing until it is confirmed.
 * @param {Member} member
 * @param {AbortSignal} signal
 */
function confirmArrival(member, signal) {
  const text = h("p", {}, `${t("me.adopt.text")} ${liveGameWarning()}`);
  const dialog = openDialog(
    t("me.adopt.title", { name: member.player.name }),
    signal,
    form(
      t("home.continue"),
      explained(() => arrive(member)),
      text,
    ),
    button(t("common.cancel"), () => dialog.close()),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {Promise<unknown>} [ready] For the page's own socket, if it has one.
 */
export async function followLink(signal, ready) {
  const page = location.pathname.slice(BASE.pathname.length);
  const secret = (page === "me" || page === "c") && location.hash.slice(1);
  if (!secret) return;
  history.replaceState(history.state, "", location.pathname);
  try {
    await ready;
    // Only "Who is playing?" is shown in place of a card's page, so no player is displaced.
    if (page === "c") return await arrive(await ownerOfCard(secret));
    const member = await (CODE.test(secret) ? ownerOfCode(secret) : ownerOfToken(secret));
    if (member.token === connection.welcome?.token) toast(t("device.playing", { name: member.player.name }));
    else confirmArrival(member, signal);
  } catch (error) {
    openDialog(t("me.adopt.failed"), signal, h("p", {}, failure(error).message));
  }
}
