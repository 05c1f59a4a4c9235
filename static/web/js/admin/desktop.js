// The host's page in desktop mode: how the class gets in, and what only the host's own computer can do.

/** @import { DesktopView } from "protocol" */
/** @import { Host } from "./host.js" */

import { announce, toast } from "../announce.js";
import { Refused } from "../api.js";
import { fill, h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { confirmDialog } from "../ui/dialog.js";
import { button } from "../ui/form.js";
import { qrCode } from "../ui/share.js";

const ASK_EVERY_MS = 2000;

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
    const about = h("p", { class: "ui-muted" }, t(address ? "desktop.open" : "desktop.no_network"));
    setText(line, short(address ?? ""));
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
  return { element: h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("desktop.title")), way, help), update };
}

/** @type {(host: Host, view: DesktopView, signal: AbortSignal) => HTMLElement} */
function computerCard(host, { data_dir, is_local }, signal) {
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
    await host.stop().catch(() => toast(t("admin.unreachable")));
  }
  const controls = is_local
    ? [button(t("desktop.backup"), backUp), outcome, button(t("desktop.stop"), stop)]
    : [h("p", { class: "ui-muted" }, t("desktop.remote"))];
  const about = h("p", { class: "ui-muted" }, t("desktop.data"));
  const title = h("h2", {}, t("desktop.computer"));
  return h("section", { class: "ui-card ui-stack" }, title, about, pathLine(data_dir), ...controls);
}

/**
 * It keeps itself current, and says so when the server has stopped.
 * @param {Host} host
 * @param {AbortSignal} signal
 */
export function desktopCards(host, signal) {
  const [element, classroom] = [h("div", { class: "ui-stack" }), classCard()];
  /** @type {boolean | undefined} */
  let isRunning;

  /** @param {DesktopView | null} view */
  function draw(view) {
    if (view) classroom.update(view);
    if (isRunning === Boolean(view)) return;
    isRunning = Boolean(view);
    if (view) return fill(element, classroom.element, computerCard(host, view, signal));
    const words = [h("h2", {}, t("desktop.stopped")), h("p", {}, t("desktop.stopped.text"))];
    fill(element, h("section", { class: "ui-card ui-stack" }, ...words));
    announce(t("desktop.stopped"));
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
