// A new tournament.

/** @import { TournamentSettings } from "protocol" */

import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { connection } from "../net/socket.js";
import { navigate, setTitle } from "../router.js";
import { organiserPath, saveLink } from "./saved-links.js";
import { OFFERED, settingsForm } from "./settings.js";

/** @param {TournamentSettings} settings */
async function create(settings) {
  const { tournament, key } = await connection.request({ type: "create_tournament", settings });
  saveLink({ tournament, key, name: settings.name });
  await navigate(organiserPath({ tournament, key }), { replace: true });
}

/** @type {import("../router.js").Page} */
export default async function createPage() {
  await loadTexts("tournament");
  setTitle(t("tour.new"));
  const offered = { ...OFFERED, name: t("tour.new.name") };
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("tour.new")),
    h("div", { class: "ui-card" }, settingsForm(offered, 0, t("tour.new.create"), create)),
    h("p", { class: "ui-note" }, t("tour.new.about")),
  );
}
