// A class list, for a tournament or a class. The server reads the file or the pasted cells, and the teacher checks the
// names before they are used.

/** @import { ClassList, ListedPupil, ListFault } from "protocol" */

import { announce } from "../announce.js";
import { fetchJson, Refused } from "../api.js";
import { fill, h, loadStyle, setText } from "../dom.js";
import { hasText, language, loadTexts, t } from "../i18n.js";
import { randomId } from "../random-id.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { button, errorLine, FormError, form, labelled, select } from "../ui/form.js";
import { repeated, titleCase } from "../ui/names.js";
import { choicesIn } from "./lists.js";

const MAX_FILE_BYTES = 2 * 1024 * 1024;

/**
 * @typedef {object} Use What the list is for.
 * @property {string} title
 * @property {(count: number) => string} submit The last button's label.
 * @property {(pupils: ListedPupil[], list: { name: string | null, batch: string }) => Promise<unknown>} onChosen A retry
 *   has the same `batch`.
 * @property {(pupils: ListedPupil[]) => ListedPupil[]} [prepare] Changes the pupils before they are shown.
 * @property {(pupil: ListedPupil) => boolean} [isIn] Those who are in already start unticked.
 */

/** @type {WeakMap<AbortSignal, string>} By page, what was typed and not yet used. */
const drafts = new WeakMap();

export const loadUpload = () => Promise.all([loadTexts("upload"), loadStyle("upload")]);

/**
 * @param {Blob} body
 * @returns {Promise<ClassList[]>}
 */
async function read(body) {
  if (body.size > MAX_FILE_BYTES) throw new FormError(t("upload.too_large"));
  return fetchJson("api/class-list", { method: "POST", body }).catch((error) => {
    const fault = error instanceof Refused && /** @type {{ fault?: ListFault }} */ (error.refusal).fault;
    throw fault && hasText(`upload.${fault.cause}`) ? new FormError(t(`upload.${fault.cause}`, fault)) : error;
  });
}

/**
 * Each name with a checkbox. Rows that were skipped can be ticked too.
 * @param {ClassList} list
 * @param {Use} options
 */
function preview(list, { submit, onChosen, prepare, isIn }) {
  const pupils = prepare?.(list.pupils) ?? list.pupils;
  const names = pupils.map(({ name }) => name);
  const shared = repeated(names);
  // Lower-casing I depends on the language: Turkish if the list has Turkish letters, else the page's.
  const locale = /[İıŞşĞğ]/.test(names.join("")) ? "tr" : language;
  /**
   * @param {ListedPupil} pupil
   * @param {boolean} checked
   * @param {(string | false | null)[]} remarks
   */
  function line(pupil, checked, ...remarks) {
    const [box, label] = [h("input", { type: "checkbox", checked, onchange: count }), h("bdi", {}, pupil.name)];
    const text = h("span", {}, label, " ", h("small", {}, remarks.filter(Boolean).join(" · ")));
    return { pupil, box, label, item: h("li", {}, h("label", { class: "ui-toggle form-tick" }, box, text)) };
  }
  const found = pupils.map((pupil) => {
    const remark = isIn?.(pupil) ? t("upload.entered") : shared(pupil.name) && t("upload.namesake");
    return line(pupil, !isIn?.(pupil), pupil.school, pupil.category, remark);
  });
  const passed = list.skipped.map(({ row, text }) =>
    line({ name: text, details: [], class: null, school: null, category: null }, false, t("upload.row", { row })),
  );
  const ticked = () =>
    [...found, ...passed]
      .filter(({ box }) => box.checked)
      .map(({ pupil, label }) => ({ ...pupil, name: label.textContent ?? "" }));

  /** @param {boolean} on */
  function recase(on) {
    for (const { pupil, label } of found) setText(label, on ? titleCase(pupil.name, locale) : pupil.name);
  }
  const batch = randomId();
  function send() {
    if (!ticked().length) throw new FormError(t("upload.none_ticked"));
    return onChosen(ticked(), { name: list.name, batch });
  }
  const element = form(
    "",
    send,
    h("p", {}, t("upload.found", { n: found.length })),
    names.some((name) => titleCase(name, locale) !== name) && toggle(t("upload.recase"), false, recase),
    h("ol", { class: "upload-ticks", "data-root-class": "upload-has-ticks" }, ...found.map(({ item }) => item)),
    passed.length > 0 && h("h3", {}, t("upload.skipped", { n: passed.length })),
    passed.length > 0 && h("ul", { class: "upload-ticks" }, ...passed.map(({ item }) => item)),
  );
  function count() {
    setText(element.lastElementChild ?? element, submit(ticked().length));
  }
  count();
  return element;
}

/**
 * Call `loadUpload` first.
 * @param {Use} options
 * @param {AbortSignal} signal
 */
export function askForList(options, signal) {
  const body = h("div", { class: "ui-stack upload", tabindex: -1 });
  const errors = errorLine();
  const pasted = h("textarea", {
    class: "ui-field form-textarea",
    rows: 6,
    required: true,
    spellcheck: "false",
    wrap: "off",
  });
  pasted.value = drafts.get(signal) ?? "";
  pasted.addEventListener("input", () => drafts.set(signal, pasted.value));
  const file = h("input", { type: "file", class: "ui-field form-file", onchange: () => errors.attempt(readFile) });
  const asking = [
    labelled(t("upload.file"), file),
    errors.element,
    form(t("upload.read"), () => show(new Blob([pasted.value])), labelled(t("upload.paste"), pasted)),
    h("p", { class: "ui-note" }, t("upload.about")),
  ];

  async function readFile() {
    const [chosen] = file.files ?? [];
    // The input is cleared, so that the same file can be chosen again once it is fixed.
    if (chosen) await show(chosen).finally(() => (file.value = ""));
  }

  function askAgain() {
    fill(body, ...asking);
    file.focus();
  }

  /** @type {(...chosen: Parameters<Use["onChosen"]>) => Promise<void>} */
  async function onChosen(...chosen) {
    await options.onChosen(...chosen);
    drafts.delete(signal);
    dialog.close();
  }

  /** @param {Blob} source */
  async function show(source) {
    const lists = choicesIn(await read(source));
    const choice = select(
      lists.map(({ name, sheet, pupils }, i) => [i, `${name ?? sheet ?? t("upload.all")} (${pupils.length})`]),
      0,
    );
    const names = h("div");
    const draw = () => fill(names, preview(lists[Number(choice.value)], { ...options, onChosen }));
    choice.addEventListener("change", draw);
    draw();
    fill(body, lists.length > 1 && labelled(t("upload.class"), choice), names, button(t("upload.other"), askAgain));
    body.focus({ preventScroll: true });
    announce(t("upload.found", { n: lists[0].pupils.length }));
  }

  fill(body, ...asking);
  const dialog = openDialog(options.title, signal, body);
}
