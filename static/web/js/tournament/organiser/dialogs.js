/** @import { TournamentView } from "protocol" */
/** @import { Child } from "../../dom.js" */
/** @import { OrganiserSession } from "./session.js" */

import { h } from "../../dom.js";
import { signalWhile } from "../../emitter.js";
import { showFailure } from "../../net/errors.js";
import { confirmWith } from "../../ui/confirm.js";
import { openDialog } from "../../ui/dialog.js";
import { button, errorLine } from "../../ui/form.js";

/** @typedef {(label: string, action: () => unknown, classes?: string) => HTMLElement} Choice */

/** Moves the focus to the next step, if a change has removed the button that had it. */
function restoreFocus() {
  const next = document.querySelector(".tournament-next-step");
  const lost = document.activeElement === document.body || document.activeElement?.closest("dialog:not([open])");
  if (lost && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * A dialog whose buttons each do one thing and close it, or else say why they couldn't.
 * @param {OrganiserSession} session
 * @param {string} title
 * @param {(choice: Choice, close: () => void) => Child[]} build
 * @param {(view: TournamentView) => unknown} [isThere] Whether its subject still is. It closes otherwise.
 */
export function choiceDialog(session, title, build, isThere = () => true) {
  const errors = errorLine();
  const close = () => dialog.close();
  /** @type {Choice} */
  const choice = (label, action, classes) =>
    button(label, () => errors.attempt(() => Promise.resolve(action()).then(close)), classes);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    title,
    signalWhile(() => isThere(session.view), [session.changed], session.signal),
    h("div", { class: "ui-stack" }, ...build(choice, close), errors.element),
  );
  dialog.addEventListener("close", restoreFocus);
}

/**
 * Asks before a change that loses something. `key` and `values` are for `confirmWith`.
 * @param {OrganiserSession} session
 * @param {string} key
 * @param {Record<string, string | number>} values
 * @param {import("protocol").TournamentChange} change
 */
export async function confirmChange(session, key, values, change) {
  if (await confirmWith(key, values, session.signal)) {
    await session.change(change).catch(showFailure);
    restoreFocus();
  }
}
