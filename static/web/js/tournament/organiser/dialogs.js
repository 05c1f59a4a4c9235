/** @import { EntrantView, TournamentView } from "protocol" */
/** @import { Child } from "../../dom.js" */
/** @import { OrganiserSession } from "./session.js" */

import { announce } from "../../announce.js";
import { h } from "../../dom.js";
import { signalWhile } from "../../emitter.js";
import { t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { confirmWith } from "../../ui/confirm.js";
import { openDialog } from "../../ui/dialog.js";
import { button, errorLine } from "../../ui/form.js";
import { detailsText, nameOf } from "../text.js";

/** @typedef {(label: string, action: () => unknown, classes?: string) => HTMLElement} Choice */

/** Moves the focus to the next step, if a change has removed the button that had it. */
export function restoreFocus() {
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

/**
 * A checkbox for each of these entrants.
 * @param {TournamentView} view
 * @param {EntrantView[]} entrants
 */
export function tickList(view, entrants) {
  const boxes = entrants.map(() => h("input", { type: "checkbox" }));
  const lines = entrants.map((one, i) => {
    const text = h("span", {}, h("bdi", {}, nameOf(view, one.entrant)), " ", h("small", {}, detailsText(one)));
    return h("label", { class: "ui-toggle form-tick" }, boxes[i], text);
  });
  return {
    element: h("div", { class: "tournament-ticks" }, ...lines),
    ticked: () => entrants.flatMap(({ entrant }, i) => (boxes[i].checked ? entrant : [])),
    /** @param {(one: EntrantView) => boolean} isWanted */
    tick(isWanted) {
      for (const [i, box] of boxes.entries()) box.checked = isWanted(entrants[i]);
      announce(t("tour.details.ticked", { n: this.ticked().length }));
    },
  };
}
