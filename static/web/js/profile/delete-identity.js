// The card on the profile page that deletes the player's identity.

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { adoptIdentity } from "../net/identity.js";
import { whenOnline } from "../net/online.js";
import { connection } from "../net/socket.js";
import { readStored, writeStored } from "../storage.js";
import { confirmDialog } from "../ui/dialog.js";

/** @param {AbortSignal} signal */
export function deletionCard(signal) {
  if (readStored("deleted", "sessionStorage")) toast(t("delete.done"));
  writeStored("deleted", false, "sessionStorage");

  /**
   * The server closes the socket, and the next one is a new player. Every tab on this device becomes that one.
   * The request is never sent again, since the next socket may be that new player's.
   * @param {import("protocol").Welcome} before
   */
  async function deleteIdentity(before) {
    const answer = await connection.request({ type: "delete_identity" }, { once: true });
    toast(t("delete.pending"));
    /** @type {import("protocol").Welcome} */
    const next = await new Promise((resolve) => connection.onConnected((it) => it === before || resolve(it)));
    if (!answer && next.player.id === before.player.id) return toast(t("delete.failed"));
    writeStored("deleted", true, "sessionStorage");
    adoptIdentity(next, "me");
  }

  async function onclick() {
    const name = await whenOnline(({ player }) => player.name, signal);
    if (name === undefined) return;
    const texts = {
      title: t("delete.ask"),
      text: t("delete.warning", { name }),
      yes: t("delete.yes"),
      no: t("common.cancel"),
    };
    if (await confirmDialog(texts, signal)) await whenOnline(deleteIdentity, signal);
  }
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("delete.title")),
    h("p", { class: "ui-muted" }, t("delete.about")),
    h("button", { class: "ui-button", onclick }, t("delete.start")),
  );
}
