// Where Web Push is offered: while waiting for someone, after a move in a slow game, and in the settings.

import { toast } from "../announce.js";
import { fill, h, shellElement } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { button } from "../ui/form.js";
import { canPush, decline, isBlocked, isOn, isUndecided, turnOff, turnOn } from "./subscription.js";

/** The page works without push, so texts that can't be loaded only mean no offer. */
const hasTexts = () =>
  loadTexts("push").then(
    () => true,
    () => false,
  );

async function accept() {
  try {
    await turnOn();
    toast(t(isOn() ? "push.on" : isBlocked() ? "push.blocked" : "push.later"));
  } catch {
    toast(t("push.failed"));
  }
}

/** For the host of a waiting room; `null` if there is nothing to offer. */
export async function notifyButton() {
  if (!(await isUndecided()) || !(await hasTexts())) return null;
  const element = button(t("push.waiting"), () => {
    element.remove();
    shellElement("main").focus({ preventScroll: true });
    return accept();
  });
  return element;
}

/**
 * Asks once. Closing the dialog is a no.
 * @param {AbortSignal} signal
 */
export async function offerAfterMove(signal) {
  if (!(await isUndecided()) || !(await hasTexts())) return;
  if (signal.aborted || document.querySelector("dialog[open]")) return;
  decline();
  const close = () => dialog.close();
  const yes = button(t("push.ask.yes"), () => Promise.all([close(), accept()]), "ui-primary");
  const buttons = h("div", { class: "ui-row" }, button(t("push.no"), close), yes);
  const dialog = openDialog(t("push.ask"), signal, h("p", {}, t("push.ask.text")), buttons);
}

/** The switch on the settings page. It stays hidden where push can't work. */
export function pushSetting() {
  const element = h("div", { hidden: true });
  async function draw() {
    if (!(await canPush()) || !(await hasTexts())) return;
    const control = toggle(t("push.setting"), isOn(), async (on) => {
      await (on ? accept() : turnOff().catch(() => toast(t("failed.text"))));
      Object.assign(control.control ?? {}, { checked: isOn() });
    });
    fill(element, control, h("p", { class: "ui-note" }, t("push.about")));
    element.hidden = false;
  }
  draw();
  return element;
}
