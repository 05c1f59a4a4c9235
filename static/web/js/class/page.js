// A pupil's class: homework, tournaments, and classmates to challenge.

/** @import { Classmate, ClassTournament, MyClass, Variant } from "protocol" */

import { fill, h } from "../dom.js";
import { challenge } from "../home/opponents.js";
import { t } from "../i18n.js";
import { me } from "../net/socket.js";
import { loadingPage, messagePage, setTitle } from "../router.js";
import { patch } from "../ui/patch.js";
import { homeworkList } from "./homework.js";
import { followMyClass } from "./my-class.js";
import { byName, dateText, loadClassTexts } from "./text.js";

const EVERY_MS = 10_000;
/** Older ones come after the classmates. */
const RECENT_TOURNAMENTS = 2;

/** @type {(title: string, ...content: import("../dom.js").Child[]) => HTMLElement} */
const section = (title, ...content) =>
  h("section", { class: "ui-stack", "data-key": title }, h("h2", {}, title), ...content);

/** @type {(title: string, tournaments: ClassTournament[]) => HTMLElement | false} */
function tournamentList(title, tournaments) {
  const rows = tournaments.map(({ tournament, name, created_at }) => {
    const date = h("span", { class: "ui-muted" }, dateText(created_at));
    return h("li", {}, h("a", { class: "list-row", href: `t/${tournament}` }, h("bdi", {}, name), date));
  });
  return rows.length > 0 && section(title, h("ul", { class: "list" }, ...rows));
}

/** @type {(classmate: Classmate, variant: Variant) => HTMLElement} */
function classmateRow({ player, name, here }, variant) {
  const label = [h("bdi", {}, name), here && h("small", {}, t("class.here"))];
  const control = h("button", { class: "ui-button", onclick: () => challenge(player, variant) }, ...label);
  return h("li", { "data-key": `${player} ${variant}` }, control);
}

/** @param {MyClass} mine */
function content(mine) {
  const { classmates, tournaments, homework, variant } = mine;
  const { name = "", class_name = "" } = me.pupil ?? {};
  setTitle(class_name);
  // The order doesn't follow who is here, or a row could move under a finger.
  const mates = byName(classmates).map((it) => classmateRow(it, variant));
  return [
    h("div", {}, h("h1", {}, class_name), h("p", { class: "ui-muted" }, t("class.you", { name }))),
    homework.length > 0 && section(t("class.homework"), homeworkList(mine)),
    tournamentList(t("class.tournaments"), tournaments.slice(0, RECENT_TOURNAMENTS)),
    mates.length > 0 && section(t("class.classmates"), h("ul", { class: "class-mates" }, ...mates)),
    tournamentList(t("class.tournaments.older"), tournaments.slice(RECENT_TOURNAMENTS)),
    h("a", { class: "ui-button", href: "c" }, t("class.other_card")),
  ];
}

/** @type {import("../router.js").Page} */
export default async function classPage({ signal }) {
  await loadClassTexts();
  const page = h("div", {}, loadingPage());
  const body = h("div", { class: "ui-page class-page" });
  const enter = h("a", { class: "ui-button ui-primary", href: "c" }, t("class.none.enter"));
  /** @param {MyClass | null} mine */
  function draw(mine) {
    if (!mine) return patch(page, messagePage(t("class.none"), t("class.none.text"), enter));
    patch(body, ...content(mine));
    if (!page.contains(body)) fill(page, body);
  }
  followMyClass(draw, EVERY_MS, signal);
  return page;
}
