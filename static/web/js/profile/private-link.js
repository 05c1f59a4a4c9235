// The link that carries a player to another device. The token is in its fragment, which a browser never sends.

/** @import { ServerMessage } from "protocol" */

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { adoptIdentity } from "../net/identity.js";
import { whenOnline } from "../net/online.js";
import { connection, openSocket } from "../net/socket.js";
import { confirmDialog } from "../ui/dialog.js";
import { shareDialog } from "../ui/share.js";

/** @param {AbortSignal} signal */
export function privateLinkCard(signal) {
  const title = t("me.private.link");
  async function onclick() {
    const welcome = await whenOnline((it) => it, signal);
    if (welcome) shareDialog({ title, path: `me#${welcome.token}`, label: title }, signal);
  }
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("me.private")),
    h("p", { class: "ui-muted" }, t("me.private.about")),
    h("button", { class: "ui-button", onclick }, t("me.private.show")),
  );
}

/**
 * Checks the token on a separate socket, so that a bad link can't replace this device's identity.
 * @param {string} token
 * @returns {Promise<ServerMessage | null>}
 */
function tryToken(token) {
  const socket = openSocket(token);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = () => resolve(null);
  }).finally(() => socket.close());
}

/** @param {AbortSignal} signal */
export async function followPrivateLink(signal) {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  if ((await connection.connected()).token === token) return;
  const answer = await tryToken(token);
  if (signal.aborted) return;
  if (answer?.type !== "welcome") return toast(t("error.unknown"));
  if (answer.token !== token) return toast(t("me.adopt.unknown"));
  const title = t("me.adopt.title", { name: answer.player.name });
  const texts = { title, text: t("me.adopt.text"), yes: t("home.continue"), no: t("common.cancel") };
  if (await confirmDialog(texts, signal)) adoptIdentity(answer);
}
