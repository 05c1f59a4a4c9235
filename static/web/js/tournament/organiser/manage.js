// The private link, the settings, and ending or deleting the tournament.

/** @import { Desk } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { publicLink } from "../../net/links.js";
import { DIALECTS } from "../../ui/csv.js";
import { segmented, toggle } from "../../ui/fields.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { shareBox } from "../../ui/share.js";
import { forgetLink, isKept, keepLink, organiserPath } from "../saved-links.js";
import { settingsForm } from "../settings.js";
import { chooseIn, confirmChange } from "./dialogs.js";
import { chooseDialect, dialect } from "./downloads.js";

/** @param {Desk} desk */
function privateLink(desk) {
  const { key, view } = desk;
  const { tournament } = view;
  const about = h("p", {}, t("tour.link.about"));
  publicLink(organiserPath({ tournament, key })).then((link) => about.after(shareBox(link, t("tour.link"))));
  /** @param {boolean} on */
  const keep = (on) => (on ? keepLink({ tournament, key, name: desk.view.settings.name }) : forgetLink(tournament));
  const kept = toggle(t("tour.link.keep"), isKept(tournament), keep);
  return h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.link")), about, kept);
}

/** @param {Desk} desk */
function configure(desk) {
  const { settings, rounds } = desk.view;
  chooseIn(desk, t("tour.configure"), (_, close) => [
    settingsForm(settings, rounds.length, t("tour.save"), (chosen) =>
      desk.change({ do: "configure", settings: chosen }).then(close),
    ),
  ]);
}

/** @param {Desk} desk */
export function manageTab(desk) {
  const buttons = h("div", { class: "form-buttons" });
  const finish = () => confirmChange(desk, "tour.finish", {}, { do: "set_finished", finished: true });
  const reopen = () => desk.change({ do: "set_finished", finished: false }).catch(showFailure);
  const erase = () => confirmChange(desk, "tour.delete", {}, { do: "delete" });
  desk.keepDrawn(() => {
    const { status, rounds, planned_rounds } = desk.view;
    patch(
      buttons,
      button(t("tour.configure"), () => configure(desk)),
      status === "between_rounds" && button(t("tour.finish.yes"), finish),
      status === "finished" && rounds.length < planned_rounds && button(t("tour.reopen"), reopen),
      button(t("tour.delete.yes"), erase, "form-danger"),
    );
  });
  const csv = segmented({
    legend: t("tour.csv"),
    values: DIALECTS,
    value: dialect,
    label: (value) => t(`tour.csv.${value}`),
    onChange: chooseDialect,
  });
  const card = h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("settings.title")), csv, buttons);
  return h("div", { class: "tournament-tab" }, privateLink(desk), card);
}
