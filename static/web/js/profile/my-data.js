// The card on the profile page with the privacy notice and the player's data as a file.

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { whenOnline } from "../net/online.js";
import { connection } from "../net/socket.js";
import { button } from "../ui/form.js";
import { saveFile } from "../ui/save-file.js";
import { collectData } from "./collect-data.js";

async function download() {
  const text = JSON.stringify(await collectData(connection), null, 2);
  saveFile(`mangala-${new Date().toISOString().slice(0, 10)}.json`, "application/json", text);
  toast(t("data.done"));
}

/** @param {AbortSignal} signal */
export function dataCard(signal) {
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("data.title")),
    h("p", { class: "ui-muted" }, t("data.about")),
    h(
      "div",
      { class: "form-buttons" },
      button(t("data.download"), () => whenOnline(download, signal)),
      h("a", { class: "ui-button", href: `privacy?lang=${language}` }, t("nav.privacy")),
    ),
  );
}
