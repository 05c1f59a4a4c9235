// Reported players, and what the host has done about them.

/** @import { AdminAction, AdminPlayer, PastAction, ReportedPlayer } from "protocol" */
/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { button } from "../ui/form.js";

/** @typedef {(action: AdminAction) => unknown} Act */

/** @param {number} at */
const when = (at) => new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @type {(label: string, name: string) => HTMLElement} */
const typedName = (label, name) => h("p", { class: "admin-typed" }, `${label} `, h("bdi", {}, name));

/** @type {(href: string, label: string) => HTMLElement} */
const link = (href, label) => h("a", { class: "admin-link", href }, label);

/**
 * A step that has been taken leaves its button in place, so that the next doesn't move under the finger.
 * @param {AdminPlayer} player
 * @param {Act} act
 * @param {ReportedPlayer} [report]
 */
export function playerCard({ id, alias, typed_name, unlisted, barred }, act, report) {
  /** @type {(kind: "reset_name" | "unlist" | "bar" | "dismiss", label: string, isTaken?: boolean) => HTMLElement} */
  function step(kind, label, isTaken) {
    const element = button(label, () => element.hasAttribute("aria-disabled") || act({ do: kind, player: id }));
    element.dataset.key = kind;
    if (isTaken) element.setAttribute("aria-disabled", "true");
    return element;
  }
  const causes = report?.causes.map(({ cause, reporters }) => t(`admin.cause.${cause}`, { n: reporters }));
  const games = report?.games.map((game, n) => link(`g/${game}`, t("admin.game", { n: n + 1 }))) ?? [];
  return h(
    "div",
    { class: "admin-player", role: "group", "aria-label": alias, "data-key": id },
    h("h3", {}, alias),
    typed_name ? typedName(t("admin.player.typed"), typed_name) : h("p", {}, t("admin.player.untyped")),
    report && h("p", { class: "admin-causes" }, causes?.join(" · ")),
    report && h("p", { class: "ui-note" }, when(report.at)),
    h("div", { class: "admin-links" }, link(`p/${id}`, t("admin.player.page")), ...games),
    h(
      "div",
      { class: "admin-steps" },
      step("reset_name", t("admin.do.reset_name"), !typed_name),
      step("unlist", t(unlisted ? "admin.did.unlist" : "admin.do.unlist"), unlisted),
      step("bar", t(barred ? "admin.did.bar" : "admin.do.bar"), barred),
      report && step("dismiss", t("admin.do.dismiss")),
    ),
  );
}

/** @type {(past: PastAction, act: Act) => Child} */
export function pastRow({ id, at, action, player, old_name, undone }, act) {
  const what = [player?.alias, t(`admin.did.${action}`)].filter(Boolean).join(": ");
  const undo = button(t("admin.undo"), () => act({ do: "undo", action: id }));
  undo.setAttribute("aria-label", `${t("admin.undo")}: ${what}`);
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      {},
      h("p", {}, what),
      old_name && typedName(t("admin.past.name"), old_name),
      h("p", { class: "ui-note" }, when(at)),
    ),
    undone ? h("span", { class: "ui-tag" }, t("admin.did.undo")) : undo,
  );
}
