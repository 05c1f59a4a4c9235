// Adding a class: the server reads the file or the pasted cells, and the teacher checks the names before they are used.

/** @import { ClassList, ListFault } from "protocol" */
/** @import { Desk } from "./session.js" */

import { announce, toast } from "../../announce.js";
import { fetchJson, Refused } from "../../api.js";
import { fill, h, setText } from "../../dom.js";
import { hasWords, language, t } from "../../i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { toggle } from "../../ui/fields.js";
import { button, form, labelled, Problem, problemLine, select } from "../../ui/form.js";
import { LONGEST_NAME } from "../shared.js";
import { caseless, repeated, withoutCapitals } from "../text.js";

const FILE_BYTES = 2 * 1024 * 1024;
/** The most that surely fit in one message. */
const NAMES_A_MESSAGE = 50;

export const newBatch = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {Desk} desk
 * @param {string[]} names
 * @param {string} batch The same for a second try, which then adds nobody twice.
 */
export async function addNames(desk, names, batch) {
  for (let start = 0; start < names.length; start += NAMES_A_MESSAGE) {
    const some = names.slice(start, start + NAMES_A_MESSAGE);
    await desk.change({ do: "add_entrants", names: some, batch: `${batch}-${start}` });
  }
  desk.afterwards(() => toast(t("tour.add.done", { n: names.length })));
}

/**
 * @param {Blob} body
 * @returns {Promise<ClassList[]>}
 */
async function read(body) {
  if (body.size > FILE_BYTES) throw new Problem(t("tour.list.too_large"));
  return fetchJson("api/class-list", { method: "POST", body }).catch((error) => {
    const fault = error instanceof Refused && /** @type {{ fault?: ListFault }} */ (error.refusal).fault;
    throw fault && hasWords(`tour.list.${fault.cause}`) ? new Problem(t(`tour.list.${fault.cause}`, fault)) : error;
  });
}

/**
 * Two of one name get the first of their class and number that differs.
 * @param {ClassList["pupils"]} pupils
 */
function toldApart(pupils) {
  const shared = repeated(pupils.map(({ name }) => name));
  return pupils.map(({ name, details }) => {
    const namesakes = shared(name) ? pupils.filter((other) => caseless(other.name) === caseless(name)) : [];
    const own = details.find((detail, i) => namesakes.filter((other) => other.details[i] === detail).length === 1);
    const longer = own ? `${name} (${own})` : name;
    return longer.length > LONGEST_NAME ? name : longer;
  });
}

/**
 * Each name with a tick. Rows that were passed over can be ticked too.
 * @param {Desk} desk
 * @param {ClassList} list
 * @param {() => void} done
 */
function preview(desk, { pupils, skipped }, done) {
  const names = toldApart(pupils);
  const shared = repeated(names);
  const entered = new Set(desk.view.entrants.map(({ name }) => caseless(name)));
  // The page's language says what a capital I is, unless the list's own letters do.
  const locale = /[İıŞşĞğ]/.test(names.join("")) ? "tr" : language;
  /** @type {(name: string, checked: boolean, remark: string | false) => { name: string, box: HTMLInputElement, label: HTMLElement, item: HTMLElement }} */
  function line(name, checked, remark) {
    const [box, label] = [h("input", { type: "checkbox", checked, onchange: count }), h("bdi", {}, name)];
    const words = h("span", {}, label, " ", remark && h("small", {}, remark));
    return { name, box, label, item: h("li", {}, h("label", { class: "ui-toggle tournament-tick" }, box, words)) };
  }
  const found = names.map((name) => {
    const isIn = entered.has(caseless(name));
    return line(name, !isIn, isIn ? t("tour.list.entered") : shared(name) && t("tour.list.namesake"));
  });
  const passed = skipped.map(({ row, text }) => line(text, false, t("tour.list.row", { row })));
  const ticked = () =>
    [...found, ...passed].filter(({ box }) => box.checked).map(({ label }) => label.textContent ?? "");

  /** @param {boolean} on */
  function recase(on) {
    for (const { name, label } of found) setText(label, on ? withoutCapitals(name, locale) : name);
  }
  const batch = newBatch();
  async function add() {
    if (!ticked().length) throw new Problem(t("tour.list.none_ticked"));
    await addNames(desk, ticked(), batch);
    done();
  }
  const element = form(
    t("tour.add"),
    add,
    h("p", {}, t("tour.list.found", { n: found.length })),
    names.some((name) => withoutCapitals(name, locale) !== name) && toggle(t("tour.list.recase"), false, recase),
    h("ol", { class: "tournament-ticks" }, ...found.map(({ item }) => item)),
    passed.length > 0 && h("h3", {}, t("tour.list.skipped", { n: passed.length })),
    passed.length > 0 && h("ul", { class: "tournament-ticks" }, ...passed.map(({ item }) => item)),
  );
  function count() {
    setText(element.lastElementChild ?? element, t("tour.list.add", { n: ticked().length }));
  }
  count();
  return element;
}

/** @param {Desk} desk */
export function addClassList(desk) {
  const body = h("div", { class: "ui-stack tournament-class-list", tabindex: -1 });
  const problem = problemLine();
  const pasted = h("textarea", {
    class: "ui-field form-textarea",
    rows: 6,
    required: true,
    spellcheck: "false",
    wrap: "off",
  });
  const file = h("input", { type: "file", class: "ui-field form-file", onchange: () => problem.attempt(readFile) });
  const asking = [
    labelled(t("tour.list.file"), file),
    problem.element,
    form(t("tour.list.read"), () => show(new Blob([pasted.value])), labelled(t("tour.list.paste"), pasted)),
    h("p", { class: "ui-note" }, t("tour.list.about")),
  ];

  async function readFile() {
    const [chosen] = file.files ?? [];
    // So that the same file, once mended, can be chosen again.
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
        preview(desk, lists[Number(sheet.value)], () => dialog.close()),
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
  const dialog = openDialog(t("tour.list"), desk.signal, body);
}
