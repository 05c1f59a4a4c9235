// What the parts of the teacher's pages share.

/** @import { Variant } from "protocol" */
/** @import { Child } from "../../dom.js" */
/** @import { ClassSession } from "./session.js" */

import { h } from "../../dom.js";
import { loadTexts, t } from "../../i18n.js";
import { CHOICES } from "../../settings.js";
import { segmented } from "../../ui/fields.js";
import { FormError } from "../../ui/form.js";
import { loadUpload } from "../../upload/dialog.js";
import { loadClassTexts } from "../text.js";
import { MOST_PUPILS } from "./session.js";

/** @typedef {(session: ClassSession, signal: AbortSignal) => Child[]} Tab `signal` aborts when another is chosen. */

export const MAX_TITLE_LENGTH = 80;

export const loadTeacherTexts = () =>
  Promise.all([loadClassTexts(), loadTexts("teacher"), loadTexts("tournament"), loadUpload()]);

/**
 * @param {ClassSession} session
 * @returns {(pupil: string) => string} A pupil's name by their id.
 */
export function namer({ view }) {
  const names = new Map(view.pupils.map(({ pupil, name }) => [pupil, name]));
  return (pupil) => names.get(pupil) ?? "";
}

/** @param {number} count How many pupils there would be. */
export function checkRoomFor(count) {
  if (count > MOST_PUPILS) throw new FormError(t("error.class_full"));
}

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const card = (title, ...content) => h("section", { class: "ui-card ui-stack" }, h("h2", {}, title), ...content);

/** @type {(...buttons: Child[]) => HTMLElement} */
export const buttons = (...buttons) => h("div", { class: "form-buttons" }, ...buttons);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => h("p", { class: "ui-note" }, text);

/** @type {(label: string, checked: boolean) => { box: HTMLInputElement, element: HTMLElement }} */
export function tick(label, checked) {
  const box = h("input", { type: "checkbox", checked });
  return { box, element: h("label", { class: "ui-toggle form-tick" }, box, h("bdi", {}, label)) };
}

/** @type {(value: string, maxlength: number) => HTMLInputElement} */
export const textInput = (value, maxlength) => h("input", { class: "ui-field", value, maxlength, autocomplete: "off" });

/** @type {(value: Variant, onChange: (variant: Variant) => void) => HTMLElement} */
export const rulesChoice = (value, onChange) =>
  segmented({ legend: t("home.rules"), values: CHOICES.variant, value, label: (it) => t(`variant.${it}`), onChange });

/** @param {number} time As a date field has it, in the device's time zone. */
export const dayOf = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
