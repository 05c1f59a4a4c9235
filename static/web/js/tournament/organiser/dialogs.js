/** @import { Child } from "../../dom.js" */
/** @import { Desk } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { button, problemLine } from "../../ui/form.js";

/** @typedef {(label: string, action: () => unknown, look?: string) => HTMLElement} Choice */

/** A change may take away the button that asked for it. */
function rescueFocus() {
  const next = document.querySelector(".tournament-next-step");
  const lost = document.activeElement === document.body || document.activeElement?.closest("dialog:not([open])");
  if (lost && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * A dialog whose buttons each do one thing and close it, or else say why they couldn't.
 * @param {Desk} desk
 * @param {string} title
 * @param {(choice: Choice, close: () => void) => Child[]} build
 */
export function chooseIn(desk, title, build) {
  const problem = problemLine();
  const close = () => dialog.close();
  /** @type {Choice} */
  const choice = (label, action, look) =>
    button(label, () => problem.attempt(() => Promise.resolve(action()).then(close)), look);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    title,
    desk.signal,
    h("div", { class: "ui-stack" }, ...build(choice, close), problem.element),
  );
  dialog.addEventListener("close", rescueFocus);
}

/**
 * Asks before a change that loses something. The words are `KEY`, `KEY.text` and `KEY.yes`.
 * @param {Desk} desk
 * @param {string} key
 * @param {Record<string, string | number>} values
 * @param {import("protocol").TournamentChange} change
 */
export async function confirmChange(desk, key, values, change) {
  const [title, text, yes] = ["", ".text", ".yes"].map((part) => t(key + part, values));
  if (await confirmDialog({ title, text, yes, no: t("common.cancel") }, desk.signal)) {
    await desk.change(change).catch(showFailure);
    rescueFocus();
  }
}
