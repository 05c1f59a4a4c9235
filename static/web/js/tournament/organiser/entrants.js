// The entrants tab: who has entered, and the ways to add more.

/** @import { EntrantView, TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { toast } from "../../announce.js";
import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { isLoopback, publicLink } from "../../net/links.js";
import { toggle } from "../../ui/fields.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { qrCode } from "../../ui/share.js";
import { typedAddress } from "../shared.js";
import { alphabetical, codeText, detailsText, nameOf } from "../text.js";
import { valuesOf } from "../view.js";
import { addClassList } from "./class-list.js";
import { addEntrant, editEntrant } from "./entrant.js";
import { printSlips } from "./print.js";
import { schoolsCard } from "./schools.js";

/**
 * A class's pupil always has a player, which says nothing of whether they have a device.
 * @param {OrganiserSession} session
 * @param {EntrantView} one
 */
function row(session, one) {
  const { entrant, status, claimed, pupil } = one;
  const state = status !== "active" ? status : pupil ? null : claimed ? "online" : "offline";
  const opens = {
    class: "tournament-entrant",
    "aria-haspopup": "dialog",
    onclick: () => editEntrant(session, entrant),
  };
  const name = h("bdi", {}, nameOf(session.view, entrant), detailsText(one) && h("small", {}, ` ${detailsText(one)}`));
  const tag = h("span", { "data-state": state }, state && t(`tour.entrant.${state}`));
  return h("li", { "data-key": entrant }, h("button", opens, name, " ", tag));
}

/** @param {OrganiserSession} session */
function joining(session) {
  const { tournament } = session.view;
  const ways = h("div", { class: "tournament-joining" });
  Promise.all([publicLink(`t/${tournament}`), typedAddress()]).then(([link, address]) => {
    const code = h("p", { class: "tournament-code" }, codeText(tournament));
    const warning = h("p", { class: "ui-note" }, isLoopback(link) && t("share.loopback"));
    fill(ways, qrCode(link), h("div", {}, h("p", {}, address), code, warning));
  });
  /** @param {boolean} open */
  async function setOpen(open) {
    const isSet = await session.setChoice({ do: "configure", settings: { ...session.view.settings, open } });
    if (isSet) toast(t(open ? "tour.open.on" : "tour.open.off"));
  }
  const open = toggle(t("tour.open"), session.view.settings.open, setOpen);
  session.onUpdate(() => Object.assign(open.control ?? {}, { checked: session.view.settings.open }));
  return h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.joining")), ways, open);
}

/**
 * Those who have a personal code, school by school, as the slips are handed out.
 * @param {TournamentView} view
 */
function withSlips(view) {
  const schools = valuesOf(view, "school");
  const coded = alphabetical(view).filter(({ code }) => code);
  return coded.sort((a, b) => schools.indexOf(a.school ?? "") - schools.indexOf(b.school ?? ""));
}

/** @param {OrganiserSession} session */
export function entrantsTab(session) {
  const list = h("section", { class: "ui-stack" });
  session.onUpdate(() => {
    const { view } = session;
    const canAdd = view.status !== "finished";
    patch(
      list,
      h("h2", {}, t("tour.entrants.count", { n: view.entered })),
      h(
        "div",
        { class: "form-buttons" },
        canAdd &&
          !view.for_classes &&
          button(t("tour.list"), () => addClassList(session), view.entered ? "" : "ui-primary"),
        canAdd && button(t("tour.add.one"), () => addEntrant(session)),
        withSlips(view).length > 0 && button(t("tour.slips"), () => printSlips(session, withSlips(session.view))),
      ),
      view.entered > 0
        ? h("ul", { class: "tournament-entrants" }, ...alphabetical(view).map((one) => row(session, one)))
        : h("p", { class: "ui-muted" }, t("tour.entrants.none")),
    );
  });
  return h(
    "div",
    { class: "tournament-tab" },
    list,
    h("div", { class: "ui-stack" }, joining(session), schoolsCard(session)),
  );
}
