// The host's page. Its link is `admin#KEY`; the key leaves the address at once, and lasts only as long as the tab.

/** @import { AdminAction, AdminView } from "protocol" */

import { announce, toast } from "../announce.js";
import { fetchJson, Refused } from "../api.js";
import { fill, h, loadStyle, shellElement } from "../dom.js";
import { waitText } from "../format.js";
import { language, loadTexts, t } from "../i18n.js";
import { attempt } from "../net/errors.js";
import { BASE, messagePage, render, setTitle, throwIfLeft } from "../router.js";
import { readStored, writeStored } from "../storage.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { button, FormError, form, labelled } from "../ui/form.js";
import { patch } from "../ui/patch.js";
import { shareBox } from "../ui/share.js";
import { card, muted } from "./cards.js";
import { daysGraph, daysTable } from "./days.js";
import { desktopCards } from "./desktop.js";
import { Host, playerIdIn, problemsOf } from "./host.js";
import { pastRow, playerCard } from "./players.js";

/** Older actions are folded away. */
const PAST_ROWS = 10;

/** @type {string | null} This page's own copy, for where storage fails. */
let heldKey = null;

/** @param {string | null} key */
function keep(key) {
  heldKey = key;
  writeStored("admin", key, "sessionStorage");
}

function takeKey() {
  if (location.hash) {
    keep(location.hash.slice(1));
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  return heldKey ?? String(readStored("admin", "sessionStorage") ?? "");
}

/** @param {unknown} error */
function whyNot(error) {
  const code = error instanceof Refused && error.refusal.code;
  if (code === "rate_limited") return t("admin.too_many");
  if (code === "player_not_found" || code === "bad_message") return t("admin.gone");
  if (code === "not_allowed") return t("admin.wrong");
  return t(code ? "admin.unavailable" : "admin.unreachable");
}

/** @type {(action: () => Promise<unknown>) => Promise<unknown>} One at a time, so that no answer overtakes another. */
const run = (action) => attempt(() => action().catch((error) => toast(whyNot(error))));

/** @type {(title: string) => HTMLElement} */
function lockedPage(title) {
  const page = messagePage(title, t("admin.locked.text"), h("code", { class: "admin-command" }, "mangala admin-link"));
  page.append(h("p", {}, t("admin.locked.desktop")));
  return page;
}

/** @param {AdminView} view */
function healthLines({ health, desktop }) {
  const { online, version, uptime_seconds } = health;
  const problems = problemsOf(health).map(([problem, n]) => h("p", {}, t(`admin.problem.${problem}`, { n })));
  return [
    h(
      "h2",
      { class: "admin-health", "data-well": !problems.length },
      t(problems.length ? "admin.unwell" : "admin.well"),
    ),
    ...problems,
    !health.notice && !desktop && h("p", {}, t("admin.no_operator")),
    muted(t("admin.running", { n: online, version, time: waitText(uptime_seconds * 1000, language) })),
  ];
}

/** @param {Host} host */
function findForm(host) {
  const input = h("input", { class: "ui-field", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  async function find() {
    const id = playerIdIn(input.value);
    if (!id) throw new FormError(t("admin.find.bad"));
    await host.find(id).catch((error) => Promise.reject(new FormError(whyNot(error))));
    announce(host.found?.alias ?? "");
  }
  const about = h("p", { class: "ui-note" }, t("admin.find.about"));
  return form(t("admin.find.submit"), find, labelled(t("admin.find.label"), input), about);
}

/** @type {(host: Host, signal: AbortSignal) => Promise<void>} */
async function replaceLink(host, signal) {
  const [title, text] = [t("admin.link.ask"), t("admin.link.warning")];
  if (!(await confirmDialog({ title, text, yes: t("admin.link.replace"), no: t("common.cancel") }, signal))) return;
  run(async () => {
    await host.replaceKey();
    const label = t("admin.link.new");
    openDialog(label, signal, h("p", {}, t("admin.link.keep")), shareBox(`${BASE.href}admin#${host.key}`, label));
  });
}

/** @type {(host: Host, signal: AbortSignal) => HTMLElement} */
function dashboard(host, signal) {
  const [reports, found, past, graph, table] = Array.from({ length: 5 }, () => h("div", { class: "ui-stack" }));
  const health = h("section", { class: "ui-card ui-stack" });
  let pastRows = PAST_ROWS;

  /** @param {AdminAction} action */
  const act = (action) =>
    run(async () => toast(t((await host.act(action)) ? `admin.did.${action.do}` : "admin.unchanged")));

  function unfold() {
    pastRows = Infinity;
    draw();
  }

  function draw() {
    const { view } = host;
    if (!view) return;
    const { actions, days } = view;
    const section = document.activeElement?.closest("section");
    patch(health, ...healthLines(view));
    const cards = view.reports.map((report) => playerCard(report.player, act, report));
    patch(reports, ...cards, !cards.length && muted(t("admin.reports.none")));
    patch(found, host.found && playerCard(host.found, act));
    found.hidden = !host.found;
    const rows = actions.slice(0, pastRows).map((action) => pastRow(action, act));
    const more = actions.length > pastRows && button(t("admin.past.all", { n: actions.length }), unfold);
    patch(past, rows.length ? h("ul", { class: "admin-past" }, ...rows) : muted(t("admin.past.none")), more);
    patch(graph, daysGraph(days));
    patch(table, daysTable(days));
    if (!section?.contains(document.activeElement)) section?.querySelector("h2")?.focus({ preventScroll: true });
  }

  host.changed.on(draw, signal);
  draw();
  document.addEventListener("visibilitychange", () => document.hidden || run(() => host.refresh()), { signal });
  const refresh = button(t("admin.refresh"), () => run(() => host.refresh().then(() => toast(t("admin.refreshed")))));
  const hideNames = button(t("admin.do.hide_names"), () => act({ do: "hide_names" }));
  const replace = button(t("admin.link.replace"), () => replaceLink(host, signal));
  const details = h("details", { class: "form-details" }, h("summary", {}, t("admin.days.table")), table);
  setTitle(t("admin.title"));
  return h(
    "div",
    { class: "ui-page" },
    h("div", { class: "admin-head" }, h("h1", {}, t("admin.title")), refresh),
    host.view?.desktop && desktopCards(host, signal),
    health,
    card(t("admin.reports"), reports),
    card(t("admin.find"), findForm(host), found),
    card(t("admin.past"), past),
    card(t("admin.days"), graph, details),
    card(t("admin.names"), muted(t("admin.names.about")), hideNames),
    card(t("admin.link"), muted(t("admin.link.about")), replace),
  );
}

/** @type {import("../router.js").Page} */
export default async function adminPage({ signal }) {
  const key = takeKey();
  await Promise.all([loadTexts("admin"), loadTexts("desktop"), loadStyle("form")]);
  throwIfLeft(signal);
  if (!key) return lockedPage(t("admin.locked"));

  const host = new Host(key, fetchJson);
  const page = h("div");
  // A new key is kept even if the host has left the page meanwhile.
  host.changed.on(() => host.key === key || keep(host.key));
  host.changed.on(() => {
    if (host.key) return;
    fill(page, lockedPage(t("admin.wrong")));
    shellElement("main").focus();
  }, signal);
  const failure = await host.refresh().catch(whyNot);
  throwIfLeft(signal);
  if (!failure) fill(page, dashboard(host, signal));
  else if (host.key) fill(page, messagePage(t("admin.title"), failure, button(t("admin.refresh"), render)));
  return page;
}
