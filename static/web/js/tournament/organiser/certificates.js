// Certificates, a sheet each, for the winners, for everyone, or for the winning schools.

/** @import { TournamentView } from "protocol" */
/** @import { Award } from "../awards.js" */
/** @import { OrganiserSession } from "./session.js" */

import { h, loadStyle, svg } from "../../dom.js";
import { t } from "../../i18n.js";
import { button, labelled } from "../../ui/form.js";
import { print } from "../../ui/print.js";
import { awardsOf } from "../awards.js";
import { choiceDialog } from "./dialogs.js";
import { today } from "./print.js";

/** A board in outline, since printers leave backgrounds out. */
function emblem() {
  /** @type {(x: number, y: number, width: number, height: number) => Element} */
  const rounded = (x, y, width, height) =>
    svg("rect", { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, rx: width > 10 ? "9" : "5" });
  const pits = [0, 1, 2, 3, 4, 5].flatMap((pit) => [6, 20].map((y) => rounded(20 + 13 * pit, y, 10, 10)));
  const stores = [6, 99].map((x) => rounded(x, 6, 10, 24));
  return svg("svg", { class: "certificate-emblem", viewBox: "0 0 115 36" }, rounded(1, 1, 113, 34), ...stores, ...pits);
}

/**
 * @param {TournamentView} view
 * @param {Award} award
 * @param {{ date: string, signer: string }} foot
 */
function certificate({ settings }, { name, school, isSchool, places }, { date, signer }) {
  const placeLines = places.map(({ rank, category }) => {
    const place = t(`tour.certificate.place.${rank}`);
    const among = [isSchool && t("tour.certificate.schools"), category].filter(Boolean).join(" · ");
    const label = among || (places.length > 1 && t("tour.standings.overall"));
    return h("p", { class: "certificate-place" }, label && h("small", {}, label), place);
  });
  return h(
    "div",
    { class: "certificate" },
    emblem(),
    h("h1", {}, t(places.length ? "tour.certificate.won" : "tour.certificate.took_part")),
    h("div", {}, h("h2", {}, name), school && h("p", {}, school)),
    h("p", { class: "certificate-event" }, settings.name),
    h("div", { class: "certificate-places" }, ...placeLines),
    h("p", {}, t(places.length ? "tour.certificate.won.about" : "tour.certificate.took_part.about")),
    h(
      "div",
      { class: "certificate-foot" },
      h("p", {}, date),
      h("p", { class: "certificate-signature" }, signer || t("tour.certificate.signature")),
    ),
  );
}

/** @param {OrganiserSession} session */
export function chooseCertificates(session) {
  const date = h("input", { class: "ui-field", value: today(), maxlength: 40 });
  const signer = h("input", { class: "ui-field", maxlength: 60 });
  /** @param {keyof ReturnType<typeof awardsOf>} whose */
  function printFor(whose) {
    const { view } = session;
    const foot = { date: date.value, signer: signer.value.trim() };
    const sheets = awardsOf(view)[whose].map((award) => certificate(view, award, foot));
    return print(() => loadStyle("certificate").then(() => sheets), session.signal);
  }
  const awards = awardsOf(session.view);
  const offered = /** @type {const} */ (["winners", "everyone", "schools"]).filter((whose) => awards[whose].length);
  // It stays open, since a teacher often prints more than one kind.
  choiceDialog(
    session,
    t("tour.certificates"),
    () => [
      h(
        "form",
        { class: "ui-stack" },
        labelled(t("tour.certificates.date"), date),
        labelled(t("tour.certificates.signer"), signer),
      ),
      ...offered.map((whose) =>
        button(t(`tour.certificates.${whose}`, { n: awards[whose].length }), () => printFor(whose)),
      ),
      h("p", { class: "ui-note" }, t("tour.certificates.about")),
    ],
    ({ status }) => status === "finished",
  );
}
