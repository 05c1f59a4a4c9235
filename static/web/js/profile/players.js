// The card on the profile page with the device's players: switching, adding, signing out, and a shared computer.

import { addPlayer, explained, liveGameWarning, playAs, setForgetting, signOut } from "../device/change.js";
import { playerList, waysIn } from "../device/list.js";
import { device } from "../device/this-device.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { whenOnline } from "../net/online.js";
import { connection, me } from "../net/socket.js";
import { readStored } from "../storage.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { button, errorLine, form } from "../ui/form.js";
import { showPrivateLink } from "./keeping.js";

/** @param {AbortSignal} signal */
async function signOutDialog(signal) {
  const name = await whenOnline(({ player }) => player.name, signal);
  if (name === undefined) return;
  function showLink() {
    dialog.close();
    showPrivateLink(signal);
  }
  const byCard = Boolean(me.pupil?.by_card);
  const fields = [
    h("p", {}, `${t(byCard ? "pupil.sign_out" : "device.sign_out.text", { name })} ${liveGameWarning()}`),
    !byCard && h("p", {}, h("strong", {}, t("device.sign_out.warning"))),
    !byCard && button(t("me.private.show"), showLink),
  ];
  const leave = explained(() => signOut("", t("device.signed_out")));
  const dialog = openDialog(t("device.sign_out.ask"), signal, form(t("device.sign_out"), leave, ...fields));
}

/**
 * @param {(action: () => unknown) => Promise<void>} attempt
 * @param {AbortSignal} signal
 */
function forgetToggle(attempt, signal) {
  const isOn = Boolean(readStored("forget"));
  const [title, text, yes] = [t("device.forget.ask"), t("device.forget.text"), t("device.forget.yes")];
  const control = toggle(t("device.forget"), isOn, async (on) => {
    const isSure = !on || (await confirmDialog({ title, text, yes, no: t("common.cancel") }, signal));
    if (isSure) await attempt(explained(() => setForgetting(on)));
    // A change that works loads the page anew.
    Object.assign(control.control ?? {}, { checked: isOn });
  });
  return control;
}

/** @param {AbortSignal} signal */
export function playersCard(signal) {
  const list = h("div", { class: "ui-stack" });
  const { element, attempt } = errorLine();

  /** @param {() => Promise<unknown>} change */
  async function leaveFor(change) {
    const texts = {
      title: t("device.switch"),
      text: liveGameWarning(),
      yes: t("home.continue"),
      no: t("common.cancel"),
    };
    if (!texts.text || (await confirmDialog(texts, signal))) await attempt(explained(change));
  }
  async function draw() {
    // After a failure, the next connection asks again.
    const roster = await device.read().catch(() => null);
    if (roster) fill(list, ...playerList(roster, (member) => leaveFor(() => playAs(member, { path: "" }))));
  }
  connection.onConnected(draw, signal);
  connection.messages.on(({ type }) => type === "renamed" && draw(), signal);

  const buttons = [
    ...waysIn(() => leaveFor(() => addPlayer("me")), signal),
    button(t("device.sign_out"), () => signOutDialog(signal)),
  ];
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("device.who")),
    list,
    h("div", { class: "form-buttons" }, ...buttons),
    element,
    h("p", { class: "ui-note" }, t("device.about")),
    forgetToggle(attempt, signal),
  );
}
