// The host's page in desktop mode: how the class gets in, who runs the site, and what only the host's own computer can do.

/** @import { DesktopView, Operator } from "protocol" */
/** @import { Host } from "./host.js" */

import { toast } from "../announce.js";
import { Refused } from "../api.js";
import { fill, h, setText } from "../dom.js";
import { language, t } from "../i18n.js";
import { confirmDialog } from "../ui/dialog.js";
import { button, FormError, form, labelled } from "../ui/form.js";
import { qrCode } from "../ui/share.js";
import { card, muted } from "./cards.js";

const ASK_EVERY_MS = 2000;
const OPERATOR_CHARS = 200;

/** @type {(address: string) => string} As it is written on a blackboard. */
const short = (address) => address.replace(/^http:\/\/|\/$/g, "");

/** @type {(path: string) => HTMLElement} */
const pathLine = (path) => h("code", { class: "admin-command admin-path" }, path);

function classCard() {
  const [way, others] = [h("div", { class: "ui-stack" }), h("div", { class: "ui-stack" })];
  const line = h("p", { class: "admin-address", tabindex: -1 });
  const devices = h("p", { class: "admin-devices", role: "status" });
  const tips = ["network", "firewall", "guest", "http"].map((tip) => h("li", {}, t(`desktop.help.${tip}`)));
  const summary = h("summary", {}, t("desktop.help"));
  const help = h("details", { class: "form-details" }, summary, h("ul", { class: "admin-tips" }, ...tips), others);
  /** @type {string[] | undefined} */
  let known;

  /** @type {(addresses: string[], address: string | undefined) => void} */
  function show(addresses, address) {
    // Links that are made at this computer's own address name the first one.
    const site = { class: "ui-button", href: address === addresses[0] ? "./" : address, target: "_blank" };
    const about = muted(t(address ? "desktop.open" : "desktop.no_network"));
    // If it must break, it does so before the port.
    const parts = short(address ?? "").split(/(?=:)/);
    fill(line, ...parts.flatMap((part) => [part, h("wbr")]));
    fill(way, about, address && qrCode(address), address && line, devices, h("a", site, t("desktop.site")));
    const choose = (/** @type {string} */ other) =>
      button(short(other), () => {
        show(addresses, other);
        line.focus();
      });
    const choices = addresses.filter((other) => other !== address).map(choose);
    fill(others, choices.length > 0 && h("p", {}, t("desktop.others")), ...choices);
  }

  /** @param {DesktopView} view */
  function update({ addresses, devices: n }) {
    if (known?.join() !== addresses.join()) show(addresses, addresses[0]);
    known = addresses;
    setText(devices, n ? t("desktop.devices", { n }) : t("desktop.devices.none"));
  }
  return { element: card(t("desktop.title"), way, help), update };
}

/** @type {(host: Host, operator: Operator) => HTMLElement} */
function operatorCard(host, operator) {
  const [name, contact] = [operator.name, operator.contact].map((value) =>
    h("input", { class: "ui-field", maxlength: OPERATOR_CHARS, value }),
  );
  async function save() {
    await host
      .nameOperator({ name: name.value, contact: contact.value })
      .catch(() => Promise.reject(new FormError(t("desktop.operator.failed"))));
    toast(t("desktop.operator.saved"));
  }
  const fields = [labelled(t("desktop.operator.name"), name), labelled(t("desktop.operator.contact"), contact)];
  return card(
    t("desktop.operator"),
    muted(t("desktop.operator.about")),
    form(t("desktop.operator.save"), save, ...fields),
    h("a", { class: "ui-button", href: `privacy?lang=${language}`, target: "_blank" }, t("desktop.operator.read")),
  );
}

/** @type {(host: Host, view: DesktopView, onStopped: () => void, signal: AbortSignal) => HTMLElement} */
function computerCard(host, { data_dir, is_local }, onStopped, signal) {
  const outcome = h("div", { class: "ui-stack", role: "status" });
  let isSaving = false;

  async function backUp() {
    if (isSaving) return;
    isSaving = true;
    fill(outcome, h("p", {}, t("desktop.backup.busy")));
    try {
      const { file, damaged: n } = await host.backUp();
      const warning = n > 0 && h("p", {}, t("desktop.backup.damaged", { n }));
      fill(outcome, h("p", {}, t("desktop.backup.saved")), pathLine(file), warning);
    } catch (error) {
      fill(outcome, h("p", {}, t("desktop.backup.failed")), error instanceof Refused && pathLine(error.message));
    }
    isSaving = false;
  }

  async function stop() {
    const words = { title: t("desktop.stop.ask"), text: t("desktop.stop.warning"), yes: t("desktop.stop") };
    if (!(await confirmDialog({ ...words, no: t("common.cancel") }, signal))) return;
    await host.stop().then(onStopped, () => toast(t("admin.unreachable")));
  }
  const controls = is_local
    ? [button(t("desktop.backup"), backUp), outcome, button(t("desktop.stop"), stop)]
    : [muted(t("desktop.remote"))];
  return card(t("desktop.computer"), muted(t("desktop.data")), pathLine(data_dir), ...controls);
}

/**
 * It keeps itself current. When the server has stopped it says so, and hides the cards after it.
 * @param {Host} host
 * @param {AbortSignal} signal
 */
export function desktopCards(host, signal) {
  const [element, classroom] = [h("div", { class: "admin-desktop" }), classCard()];
  const stopped = card(t("desktop.stopped"), h("p", {}, t("desktop.stopped.text")));
  stopped.dataset.rootClass = "admin-has-stopped";
  /** @type {HTMLElement[] | undefined} They are made once, so that what was typed outlasts a stop. */
  let running;
  /** @type {DesktopView | null | undefined} */
  let last;

  /** @param {DesktopView | null} view */
  function draw(view) {
    const before = last;
    last = view;
    if (view) {
      classroom.update(view);
      running ??= [
        classroom.element,
        computerCard(host, view, () => draw(null), signal),
        operatorCard(host, view.operator),
      ];
      if (!before) fill(element, ...running);
      // The rest of the page has its own count of who is here.
      if (before !== undefined && before?.devices !== view.devices) host.refresh().catch(() => {});
    } else if (before !== null) fill(element, stopped);
    if (before !== undefined && Boolean(before) !== Boolean(view)) element.querySelector("h2")?.focus();
  }

  async function ask() {
    if (signal.aborted || !host.key) return;
    // A refusal comes from a server that is running.
    await host.desktop().then(draw, (error) => error instanceof Refused || draw(null));
    setTimeout(ask, ASK_EVERY_MS);
  }
  ask();
  return element;
}
