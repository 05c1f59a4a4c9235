// As much of `<dialog>` as dialog.js uses, for Safari before 15.4 and Firefox before 98. Nobody else loads it.

import { h, loadStyle } from "../dom.js";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @type {{ dialog: HTMLElement, backdrop: HTMLElement, opener: Element | null }[]} The topmost is first. */
let shown = [];

/** @param {HTMLElement} dialog */
function tabStops(dialog) {
  const all = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(FOCUSABLE)]);
  return all.filter((element) => element.tabIndex >= 0 && element.offsetParent && !element.matches(":disabled"));
}

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus();
}

/** Hides the page from a screen reader while a dialog is over it. */
function coverPage() {
  for (const element of document.body.children) {
    if (shown.length && element !== shown[0].dialog) element.setAttribute("aria-hidden", "true");
    else element.removeAttribute("aria-hidden");
  }
}

/** @this {HTMLElement} */
function showModal() {
  // A real backdrop's clicks are its dialog's.
  const onclick = (/** @type {MouseEvent} */ event) => this.dispatchEvent(new MouseEvent("click", event));
  const backdrop = h("div", { class: "modal-backdrop", onclick });
  shown = [{ dialog: this, backdrop, opener: document.activeElement }, ...shown];
  this.before(backdrop);
  this.classList.add("modal");
  this.setAttribute("role", "dialog");
  this.setAttribute("aria-modal", "true");
  this.setAttribute("open", "");
  Object.assign(this, { open: true });
  focus(this.querySelector("[autofocus]") ?? tabStops(this)[0]);
  coverPage();
}

/** @this {HTMLElement} */
function close(returnValue = "") {
  const entry = shown.find(({ dialog }) => dialog === this);
  if (!entry) return;
  shown = shown.filter((other) => other !== entry);
  entry.backdrop.remove();
  this.removeAttribute("open");
  Object.assign(this, { open: false, returnValue });
  coverPage();
  focus(entry.opener);
  setTimeout(() => this.dispatchEvent(new Event("close")));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!shown.length) return;
  const [{ dialog }] = shown;
  if (event.key === "Escape") close.call(dialog);
  if (event.key !== "Tab") return;
  // Tab goes round the dialog.
  const stops = event.shiftKey ? tabStops(dialog).reverse() : tabStops(dialog);
  const ahead = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const from = document.activeElement;
  if (from && dialog.contains(from) && stops.some((stop) => from.compareDocumentPosition(stop) & ahead)) return;
  event.preventDefault();
  focus(stops[0]);
}

/** @param {FocusEvent} event */
function keepFocus({ target }) {
  if (shown.length && target instanceof Node && !shown[0].dialog.contains(target)) focus(tabStops(shown[0].dialog)[0]);
}

export function addDialogs() {
  Object.assign(Object.getPrototypeOf(h("dialog")), { showModal, close });
  addEventListener("keydown", onKey);
  addEventListener("focusin", keepFocus);
  return loadStyle("modal");
}
