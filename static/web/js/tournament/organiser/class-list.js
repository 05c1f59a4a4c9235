// Adding a class: the server reads the file or the pasted cells, and the teacher checks the names before they are used.

/** @import { ClassList, ListFault } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { announce, toast } from "../../announce.js";
import { fetchJson, Refused } from "../../api.js";
import { fill, h, setText } from "../../dom.js";
import { hasText, language, t } from "../../i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { toggle } from "../../ui/fields.js";
import { button, errorLine, FormError, form, labelled, select } from "../../ui/form.js";
import { MAX_NAME_LENGTH } from "../shared.js";
import { foldCase, repeated, titleCase } from "../text.js";

const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** This many names of any length fit in one message. */
const NAMES_PER_MESSAGE = 50;

export const newBatch = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {OrganiserSession} session
 * @param {string[]} names
 * @param {string} batch A retry uses the same value, so that nobody is added twice.
 */
export async function addNames(session, names, batch) {
  for (let start = 0; start < names.length; start += NAMES_PER_MESSAGE) {
    const some = names.slice(start, start + NAMES_PER_MESSAGE);
    await session.change({ do: "add_entrants", names: some, batch: `${batch}-${start}` });
  }
  session.afterwards(() => toast(t("tour.add.done", { n: names.length })));
}

/**
 * @param {Blob} body
 * @returns {Promise<ClassList[]>}
 */
async function read(body) {
  if (body.size > MAX_FILE_BYTES) throw new FormError(t("tour.list.too_large"));
  return fetchJson("api/class-list", { method: "POST", body }).catch((error) => {
    const fault = error instanceof Refused && /** @type {{ fault?: ListFault }} */ (error.refusal).fault;
    throw fault && hasText(`tour.list.${fault.cause}`) ? new FormError(t(`tour.list.${fault.cause}`, fault)) : error;
  });
}

/**
 * Pupils with the same name get a detail that differs added, such as their class or number.
 * @param {ClassList["pupils"]} pupils
 */
function distinctNames(pupils) {
  const shared = repeated(pupils.map(({ name }) => name));
  return pupils.map(({ name, details }) => {
    const namesakes = shared(name) ? pupils.filter((other) => foldCase(other.name) === foldCase(name)) : [];
    const own = details.find((detail, i) => namesakes.filter((other) => other.details[i] === detail).length === 1);
    const longer = own ? `${name} (${own})` : name;
    return longer.length > MAX_NAME_LENGTH ? name : longer;
  });
}

/**
 * Each name with a checkbox. Rows that were skipped can be ticked too.
 * @param {OrganiserSession} session
 * @param {ClassList} list
 * @param {() => void} done
 */
function preview(session, { pupils, skipped }, done) {
  const names = distinctNames(pupils);
  const shared = repeated(names);
  const entered = new Set(session.view.entrants.map(({ name }) => foldCase(name)));
  // Lower-casing I depends on the language: Turkish if the list has Turkish letters, else the page's.
  const locale = /[İıŞşĞğ]/.test(names.join("")) ? "tr" : language;
  /** @type {(name: string, checked: boolean, remark: string | false) => { name: string, box: HTMLInputElement, label: HTMLElement, item: HTMLElement }} */
  function line(name, checked, remark) {
    const [box, label] = [h("input", { type: "checkbox", checked, onchange: count }), h("bdi", {}, name)];
    const text = h("span", {}, label, " ", remark && h("small", {}, remark));
    return { name, box, label, item: h("li", {}, h("label", { class: "ui-toggle tournament-tick" }, box, text)) };
  }
  const found = names.map((name) => {
    const isIn = entered.has(foldCase(name));
    return line(name, !isIn, isIn ? t("tour.list.entered") : shared(name) && t("tour.list.namesake"));
  });
  const passed = skipped.map(({ row, text }) => line(text, false, t("tour.list.row", { row })));
  const ticked = () =>
    [...found, ...passed].filter(({ box }) => box.checked).map(({ label }) => label.textContent ?? "");

  /** @param {boolean} on */
  function recase(on) {
    for (const { name, label } of found) setText(label, on ? titleCase(name, locale) : name);
  }
  const batch = newBatch();
  async function add() {
    if (!ticked().length) throw new FormError(t("tour.list.none_ticked"));
    await addNames(session, ticked(), batch);
    done();
  }
  const element = form(
    t("tour.add"),
    add,
    h("p", {}, t("tour.list.found", { n: found.length })),
    names.some((name) => titleCase(name, locale) !== name) && toggle(t("tour.list.recase"), false, recase),
    h("ol", { class: "tournament-ticks", "data-root-class": "tournament-has-ticks" }, ...found.map(({ item }) => item)),
    passed.length > 0 && h("h3", {}, t("tour.list.skipped", { n: passed.length })),
    passed.length > 0 && h("ul", { class: "tournament-ticks" }, ...passed.map(({ item }) => item)),
  );
  function count() {
    setText(element.lastElementChild ?? element, t("tour.list.add", { n: ticked().length }));
  }
  count();
  return element;
}

/** @param {OrganiserSession} session */
export function addClassList(session) {
  const body = h("div", { class: "ui-stack tournament-class-list", tabindex: -1 });
  const errors = errorLine();
  const pasted = h("textarea", {
    class: "ui-field form-textarea",
    rows: 6,
    required: true,
    spellcheck: "false",
    wrap: "off",
  });
  const file = h("input", { type: "file", class: "ui-field form-file", onchange: () => errors.attempt(readFile) });
  const asking = [
    labelled(t("tour.list.file"), file),
    errors.element,
    form(t("tour.list.read"), () => show(new Blob([pasted.value])), labelled(t("tour.list.paste"), pasted)),
    h("p", { class: "ui-note" }, t("tour.list.about")),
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

  /** @param {Blob} source */
  async function show(source) {
    const lists = await read(source);
    const sheet = select(
      lists.map(({ sheet, pupils }, i) => [i, `${sheet} (${pupils.length})`]),
      0,
    );
    const names = h("div");
    const draw = () =>
      fill(
        names,
        preview(session, lists[Number(sheet.value)], () => dialog.close()),
      );
    sheet.addEventListener("change", draw);
    draw();
    fill(
      body,
      lists.length > 1 && labelled(t("tour.list.sheet"), sheet),
      names,
      button(t("tour.list.other"), askAgain),
    );
    body.focus({ preventScroll: true });
    announce(t("tour.list.found", { n: lists[0].pupils.length }));
  }

  fill(body, ...asking);
  const dialog = openDialog(t("tour.list"), session.signal, body);
}
