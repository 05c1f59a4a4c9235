// Bringing a player to this device: by a typed code, or by `me#CODE` or `me#TOKEN`. A browser never sends a fragment.

/** @import { TokenOwner } from "protocol" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Member } from "./roster.js" */

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { playerId, postDevice } from "../net/identity.js";
import { connection, me } from "../net/socket.js";
import { BASE } from "../router.js";
import { openDialog } from "../ui/dialog.js";
import { button, FormError, form, labelled } from "../ui/form.js";
import { explained, failure, liveGameWarning, playAs } from "./change.js";
import { things } from "./shelves.js";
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

/** Whether the present player has nothing to lose, like the one that a new device makes as it opens the link. */
async function isBlank() {
  const { welcome } = connection;
  if (!welcome || welcome.player.name !== welcome.player.alias || Object.keys(things()).length) return false;
  const [played, entered] = await Promise.all([
    connection.request({ type: "my_games" }, { once: true }),
    connection.request({ type: "my_tournaments" }, { once: true }),
  ]);
  return played?.games.length === 0 && entered?.tournaments.length === 0 && !me.rooms.length;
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
  const secret = location.pathname === `${BASE.pathname}me` && location.hash.slice(1);
  if (!secret) return;
  history.replaceState(history.state, "", location.pathname);
  try {
    await ready;
    const member = await (CODE.test(secret) ? ownerOfCode(secret) : ownerOfToken(secret));
    if (member.token === connection.welcome?.token) toast(t("device.playing", { name: member.player.name }));
    else confirmArrival(member, signal);
  } catch (error) {
    openDialog(t("me.adopt.failed"), signal, h("p", {}, failure(error).message));
  }
}
