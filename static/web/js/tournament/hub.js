// The tournaments' first page: a field for a code, the device's own tournaments, and for teachers a new one.

import { fill, h } from "../dom.js";
import { language, loadTexts, t } from "../i18n.js";
import { connection } from "../net/socket.js";
import { setTitle } from "../router.js";
import { codeForm } from "./code.js";
import { organiserPath, savedLinks } from "./saved-links.js";

/** @type {(href: string, name: string, role: string) => HTMLElement} */
const entry = (href, name, role) =>
  h("li", {}, h("a", { class: "list-row", href }, h("bdi", {}, name), h("span", { class: "ui-muted" }, t(role))));

function yours() {
  const section = h("section", { class: "ui-stack" });
  /** @param {import("protocol").TournamentSummary[]} entered */
  function draw(entered) {
    const entries = [
      ...savedLinks().map((saved) => entry(organiserPath(saved), saved.name, "tour.yours.organiser")),
      ...entered.map(({ tournament, name }) => entry(`t/${tournament}`, name, "tour.yours.entrant")),
    ];
    section.hidden = !entries.length;
    fill(section, h("h2", {}, t("tour.yours")), h("ul", { class: "list" }, ...entries));
  }
  draw([]);
  connection.request({ type: "my_tournaments" }).then(
    ({ tournaments }) => draw(tournaments),
    () => {},
  );
  return section;
}

/** @type {import("../router.js").Page} */
export default async function hubPage() {
  await loadTexts("tournament");
  setTitle(t("tour.title"));
  // A personal code from a slip's QR code. It works as a password, so it is removed from the address.
  const given = location.hash.slice(1);
  if (given) history.replaceState(null, "", location.pathname);
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("tour.title")),
    h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.join")), codeForm(t("tour.code.any"), given)),
    h(
      "section",
      { class: "ui-card ui-stack" },
      h("h2", {}, t("tour.teachers")),
      h("p", {}, t("tour.teachers.about")),
      h(
        "div",
        { class: "form-buttons" },
        h("a", { class: "ui-button", href: "t/new" }, t("tour.new")),
        h("a", { class: "ui-button", href: `guide/${language}/teachers` }, t("tour.guide")),
      ),
    ),
    yours(),
  );
}
