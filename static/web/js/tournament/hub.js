// The tournaments' first page: a field for a code, the device's own tournaments, and for teachers a new one.

/** @import { ListedTournament } from "protocol" */

import { yourClasses } from "../class/teacher/hub-list.js";
import { h } from "../dom.js";
import { language, loadTexts, t } from "../i18n.js";
import { connection } from "../net/socket.js";
import { setTitle } from "../router.js";
import { patch } from "../ui/patch.js";
import { codeForm } from "./code.js";
import { organiserPath, savedLinks } from "./saved-links.js";

/** @param {Pick<ListedTournament, "tournament" | "name" | "organiser"> & Partial<ListedTournament>} listed */
function entry({ tournament, name, organiser, created_at, status }) {
  const saved = organiser && savedLinks().find((link) => link.tournament === tournament);
  const date = created_at && new Date(created_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const notes = [
    status && t(`tour.yours.${status}`),
    date,
    t(organiser ? "tour.yours.organiser" : "tour.yours.entrant"),
  ];
  const link = { class: "list-row", href: saved ? organiserPath(saved) : `t/${tournament}` };
  const cells = notes.map((text) => h("span", { class: "ui-muted" }, text || ""));
  return h("li", { "data-key": link.href }, h("a", link, h("bdi", {}, name), ...cells));
}

function yours() {
  const section = h("section", { class: "ui-stack" });
  /** @param {Parameters<typeof entry>[0][]} listed */
  function draw(listed) {
    section.hidden = !listed.length;
    patch(section, h("h2", {}, t("tour.yours")), h("ul", { class: "list" }, ...listed.map(entry)));
  }
  draw(savedLinks().map((saved) => ({ ...saved, organiser: true })));
  const organised = savedLinks().map(({ tournament, key }) => ({ tournament, key }));
  connection.request({ type: "list_tournaments", organised }).then(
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
        h("a", { class: "ui-button", href: "c/new" }, t("tour.new_class")),
        h("a", { class: "ui-button", href: `guide/${language}/teachers` }, t("tour.guide")),
      ),
    ),
    yourClasses(),
    yours(),
  );
}
