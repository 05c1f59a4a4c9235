// The private link, the settings, and ending or deleting the tournament.

/** @import { OrganiserSession } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { publicLink } from "../../net/links.js";
import { dialectChoice } from "../../ui/csv-file.js";
import { toggle } from "../../ui/fields.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { shareBox } from "../../ui/share.js";
import { forgetLink, isSaved, organiserPath, saveLink } from "../saved-links.js";
import { settingsForm } from "../settings.js";
import { choiceDialog, confirmChange, restoreFocus } from "./dialogs.js";

/** @param {OrganiserSession} session */
function privateLink(session) {
  const { key, view } = session;
  const { tournament } = view;
  // The key is then the class's, which opens far more than this tournament.
  if (view.for_classes) return h("p", { class: "ui-card" }, t("tour.link.class"));
  const about = h("p", {}, t("tour.link.about"));
  publicLink(organiserPath({ tournament, key })).then((link) => about.after(shareBox(link, t("tour.link"))));
  /** @param {boolean} on */
  const keep = (on) => (on ? saveLink({ tournament, key, name: session.view.settings.name }) : forgetLink(tournament));
  const saved = toggle(t("tour.link.keep"), isSaved(tournament), keep);
  return h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.link")), about, saved);
}

/** @param {OrganiserSession} session */
function configure(session) {
  const { settings, rounds } = session.view;
  choiceDialog(session, t("tour.configure"), (_, close) => [
    settingsForm(settings, rounds.length, t("tour.save"), (chosen) =>
      session.change({ do: "configure", settings: chosen }).then(close),
    ),
  ]);
}

/** @param {OrganiserSession} session */
export const reopenButton = (session) =>
  button(t("tour.reopen"), () => session.setChoice({ do: "set_finished", finished: false }).then(restoreFocus));

/** @param {OrganiserSession} session */
export function manageTab(session) {
  const buttons = h("div", { class: "form-buttons" });
  const finish = () => confirmChange(session, "tour.finish", {}, { do: "set_finished", finished: true });
  const erase = () => confirmChange(session, "tour.delete", {}, { do: "delete" });
  session.onUpdate(() => {
    const { status, ended_early } = session.view;
    patch(
      buttons,
      button(t("tour.configure"), () => configure(session)),
      status === "between_rounds" && button(t("tour.finish.yes"), finish),
      ended_early && reopenButton(session),
      button(t("tour.delete.yes"), erase, "form-danger"),
    );
  });
  const card = h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("settings.title")), dialectChoice(), buttons);
  return h("div", { class: "tournament-tab" }, privateLink(session), card);
}
