// The card on the profile page that deletes the player's identity.

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { adoptIdentity } from "../net/identity.js";
import { connection } from "../net/socket.js";
import { readStored, writeStored } from "../storage.js";
import { confirmDialog } from "../ui/dialog.js";

/** @param {AbortSignal} signal */
export function deletionCard(signal) {
  if (readStored("deleted", "sessionStorage")) toast(t("delete.done"));
  writeStored("deleted", false, "sessionStorage");

  /** The server closes the socket, and the next one is a new player. Every tab on this device becomes that one. */
  function startAgain() {
    writeStored("deleted", true, "sessionStorage");
    connection.stateChanged.on(
      (state) => state === "connected" && connection.connected().then((welcome) => adoptIdentity(welcome, "me")),
    );
  }

  async function onclick() {
    const { name } = (await connection.connected()).player;
    const texts = {
      title: t("delete.ask"),
      text: t("delete.warning", { name }),
      yes: t("delete.yes"),
      no: t("common.cancel"),
    };
    if (!(await confirmDialog(texts, signal))) return;
    await connection.request({ type: "delete_identity" }).then(startAgain, showFailure);
  }
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("delete.title")),
    h("p", { class: "ui-muted" }, t("delete.about")),
    h("button", { class: "ui-button", onclick }, t("delete.start")),
  );
}
