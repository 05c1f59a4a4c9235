// The card on the profile page that deletes the player's identity.

import { toast } from "../announce.js";
import { signOut } from "../device/change.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { doubtIdentity } from "../net/identity.js";
import { whenOnline } from "../net/online.js";
import { connection } from "../net/socket.js";
import { readStored, writeStored } from "../storage.js";
import { confirmDialog } from "../ui/dialog.js";

/** The request is never sent twice. If it worked and only its answer was lost, the next connection finds that out. */
async function deleteIdentity() {
  const answer = await connection.request({ type: "delete_identity" }, { once: true });
  toast(t("delete.pending"));
  if (!answer) return connection.connected().then(() => toast(t("delete.failed")));
  connection.stop();
  await signOut("me", t("delete.done")).catch(doubtIdentity);
}

/** @param {AbortSignal} signal */
export function deletionCard(signal) {
  // An earlier release left this in place of a notice.
  if (readStored("deleted", "sessionStorage")) toast(t("delete.done"));
  writeStored("deleted", null, "sessionStorage");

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
