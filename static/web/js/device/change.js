// Changing who plays on this device. Each change ends by loading the page anew, and the other tabs follow.

/** @import { Member, Plan } from "./roster.js" */

import { Refused } from "../api.js";
import { loadStyle } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { playerId } from "../net/identity.js";
import { me } from "../net/socket.js";
import { unsubscribe } from "../push/subscription.js";
import { BASE } from "../router.js";
import { readStored, writeStored } from "../storage.js";
import { FormError } from "../ui/form.js";
import { leaveNotice } from "./notice.js";
import { device } from "./this-device.js";
import { asVisitor } from "./visitor.js";

const CAUSES = ["wrong_code", "device_full"];

export const loadDeviceUi = () => Promise.all([loadTexts("profile"), loadStyle("form"), loadStyle("device")]);

/** @param {unknown} error */
export function failure(error) {
  if (error instanceof FormError) return error;
  if (!(error instanceof Refused)) return new FormError(t("net.failed"));
  const { cause = "" } = error.refusal;
  return new FormError(CAUSES.includes(cause) ? t(`device.cause.${cause}`) : refusalText(error.refusal));
}

/**
 * For `errorLine().attempt` and `form`, which then name the cause.
 * @param {() => Promise<unknown>} action
 */
export const explained = (action) => () => action().catch((error) => Promise.reject(failure(error)));

/** What leaving would cost the present player now, if anything. */
export const liveGameWarning = () => (me.liveGame ? t("device.live_game", { name: me.player?.name ?? "" }) : "");

/**
 * @param {string | null} path `null` keeps the address, such as an invite that was opened while nobody was playing.
 * @param {string} notice
 * @returns {Promise<never>}
 */
function restart(path, notice) {
  if (path !== null) leaveNotice(notice);
  writeStored("adopted", Date.now());
  if (path === null) location.reload();
  else {
    // At the same address the state would stay, and the router would take the page for the last player's.
    history.replaceState(null, "");
    location.replace(new URL(path, BASE));
  }
  return new Promise(() => {});
}

/** @type {(name: string) => Promise<never>} Starts again on the home page, and says who is playing. */
export const reopenAs = (name) => restart("", t("device.playing", { name }));

/** @param {Plan} plan */
async function carryOut(plan) {
  await device.apply(plan);
  if (plan.playing && !readStored("identity") && !(await device.keepsCookie())) {
    throw new FormError(t("device.blocked"));
  }
  // The next player must not be shown this one's notifications. They start again when this one is back.
  await unsubscribe().catch(() => {});
}

/**
 * @param {Member} member They are added, if they are new here.
 * @param {{ path: string | null, leaving?: string }} options `leaving` is the id of a player to take off the device.
 */
export async function playAs(member, { path, leaving }) {
  await carryOut((await device.read()).plan(member, leaving));
  return restart(path, t("device.playing", { name: member.player.name }));
}

/** @returns {Promise<Member>} */
const newPlayer = () => asVisitor(({ token, player }) => ({ token, id: player.id, player }));

/** @type {(path: string | null) => Promise<never>} */
export const addPlayer = async (path) => playAs(await newPlayer(), { path });

/**
 * Takes the present player off the device. If nobody is left, the next is made here, or each open tab would make one.
 * @param {string} path
 * @param {string} notice
 */
export async function signOut(path, notice) {
  const [roster, leaving] = [await device.read(), playerId()];
  const next = roster.members.some(({ id }) => id !== leaving) ? null : await newPlayer();
  await carryOut(roster.plan(next, leaving));
  return restart(path, notice);
}

/** @param {boolean} forget */
export async function setForgetting(forget) {
  if (forget && !(await device.keepsCookie())) throw new FormError(t("device.blocked"));
  await device.setForgetting(forget);
  if (forget) await unsubscribe().catch(() => {});
  return restart("me", t(forget ? "device.forget.on" : "device.forget.off"));
}
