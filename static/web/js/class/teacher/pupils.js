// The list of pupils, and each one's dialog with their card.

/** @import { NewPupil, PupilView } from "protocol" */
/** @import { ClassSession } from "./session.js" */

import { announce, toast } from "../../announce.js";
import { fill, h, shellElement } from "../../dom.js";
import { signalWhile } from "../../emitter.js";
import { t } from "../../i18n.js";
import { lastOf } from "../../lists.js";
import { showFailure } from "../../net/errors.js";
import { publicLink } from "../../net/links.js";
import { nameInput } from "../../tournament/shared.js";
import { confirmWith } from "../../ui/confirm.js";
import { openDialog } from "../../ui/dialog.js";
import { button, errorLine, FormError, form, labelled } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { qrCode } from "../../ui/share.js";
import { byName } from "../text.js";
import { MAX_DETAIL_LENGTH } from "./differences.js";
import { uploadAgain } from "./new-list.js";
import { printCards } from "./print-cards.js";
import { showLink } from "./settings.js";
import { buttons, card, note, textInput } from "./shared.js";

/** @type {(pupil: NewPupil, submit: string, save: (pupil: NewPupil) => Promise<unknown>) => HTMLElement} */
function pupilForm(pupil, submit, save) {
  const [name, detail] = [nameInput(pupil.name), textInput(pupil.detail, MAX_DETAIL_LENGTH)];
  function send() {
    if (!name.value.trim()) throw new FormError(t("error.name_required"));
    return save({ name: name.value.trim(), detail: detail.value.trim() });
  }
  return form(submit, send, labelled(t("tour.name"), name), labelled(t("teacher.detail"), detail));
}

/** @type {(dialog: HTMLDialogElement, text: string) => void} The row that opened the dialog may have gone. */
function closeSaying(dialog, text) {
  dialog.close();
  toast(text);
  if (!shellElement("main").contains(document.activeElement)) shellElement("main").focus({ preventScroll: true });
}

/** @type {(session: ClassSession, signal: AbortSignal) => void} */
function addDialog(session, signal) {
  /** @param {NewPupil} pupil */
  async function add(pupil) {
    await session.changePupils({ add: [pupil] });
    dialog.close();
    const added = lastOf(session.view.pupils);
    if (added) pupilDialog(session, added, signal);
  }
  const dialog = openDialog(t("teacher.add"), signal, pupilForm({ name: "", detail: "" }, t("tour.add"), add));
}

/** @type {(session: ClassSession, pupil: PupilView, signal: AbortSignal) => HTMLElement} */
function cardSection(session, { pupil: id }, signal) {
  const [face, state] = [h("div", { class: "teacher-card-face" }), note("")];
  const { element, attempt } = errorLine();
  let code = "";
  session.onUpdate(async () => {
    const pupil = session.pupil(id);
    if (!pupil) return;
    patch(state, t("teacher.alias", { alias: pupil.alias }), pupil.own_player && ` ${t("teacher.own_player")}`);
    if (pupil.code === code) return;
    code = pupil.code;
    const link = await publicLink(`c#${code}`);
    fill(face, qrCode(link), h("p", { class: "tournament-code", translate: "no" }, code.toUpperCase()));
  }, signal);
  async function replace() {
    await session.change({ do: "replace_card", pupil: id, code });
    patch(replaced, h("strong", {}, t("teacher.card.replaced")));
    announce(t("teacher.card.replaced"));
  }
  const replaced = note(t("teacher.card.replace.about"));
  const print = button(t("teacher.card.print"), () => printCards(session, [id], signal));
  const replacing = button(t("teacher.card.replace"), () => attempt(replace));
  return h("div", { class: "ui-stack" }, face, state, buttons(print, replacing), element, replaced);
}

/** @type {(session: ClassSession, pupil: PupilView, signal: AbortSignal) => void} */
function pupilDialog(session, pupil, signal) {
  const { pupil: id, name, left } = pupil;
  const closed = new AbortController();
  const open = signalWhile(() => !signal.aborted && session.pupil(id), [session.changed], closed.signal);
  signal.addEventListener("abort", () => closed.abort());
  const { element, attempt } = errorLine();

  /** @type {(change: Partial<PupilView>, done: string) => Promise<void>} */
  async function edit(change, done) {
    const now = { ...pupil, ...session.pupil(id), ...change };
    await session.changePupils({ edit: [{ pupil: id, name: now.name, detail: now.detail, left: now.left }] });
    closeSaying(dialog, t(done, { name: session.pupil(id)?.name ?? now.name }));
  }
  async function erase() {
    dialog.close();
    if (!(await confirmWith("teacher.erase", { name }, signal))) return;
    await session.change({ do: "delete_pupil", pupil: id });
    closeSaying(dialog, t("teacher.erased", { name }));
  }
  const move = () => attempt(() => edit({ left: !left }, left ? "teacher.returned" : "teacher.has_left"));
  const dialog = openDialog(
    name,
    open,
    h("div", { tabindex: -1, autofocus: true }, !left && cardSection(session, pupil, open)),
    pupilForm(pupil, t("tour.save"), (typed) => edit(typed, "teacher.saved")),
    buttons(
      button(t(left ? "teacher.return" : "teacher.leave"), move),
      button(t("teacher.erase.yes"), () => erase().catch(showFailure), "form-danger"),
    ),
    element,
    note(t("teacher.leave.about")),
  );
  dialog.addEventListener("close", () => closed.abort());
}

/** @type {import("./shared.js").Tab} */
export function pupilsTab(session, signal) {
  /** @param {PupilView} pupil */
  function row({ pupil: id, name, detail, left, here, seen_at }) {
    const state = here ? t("class.here") : !left && !seen_at && t("teacher.unused");
    function onclick() {
      const pupil = session.pupil(id);
      if (pupil) pupilDialog(session, pupil, signal);
    }
    const label = h("span", {}, h("bdi", {}, name), " ", h("small", {}, detail));
    const control = h("button", { class: "teacher-pupil", onclick }, label, h("small", { "data-here": here }, state));
    return h("li", { "data-key": id }, control);
  }
  const list = (/** @type {PupilView[]} */ pupils) => h("ul", { class: "teacher-pupils" }, ...byName(pupils).map(row));
  const everyone = () => session.pupils.map(({ pupil }) => pupil);
  const print = button(t("teacher.cards"), () => printCards(session, everyone(), signal));
  const start = card(
    t("teacher.start"),
    h("p", {}, t("teacher.start.text")),
    buttons(button(t("teacher.link.show"), () => showLink(session, signal))),
  );
  const lists = h("div", { class: "ui-stack" });
  session.onUpdate(() => {
    const { pupils, view } = session;
    const gone = view.pupils.filter(({ left }) => left);
    start.hidden = view.pupils.some(({ seen_at }) => seen_at);
    print.hidden = !pupils.length;
    print.classList.toggle("ui-primary", !start.hidden);
    patch(lists, list(pupils), gone.length > 0 && h("h2", {}, t("teacher.left")), gone.length > 0 && list(gone));
  }, signal);
  const add = button(t("teacher.add"), () => addDialog(session, signal));
  const upload = button(t("teacher.again"), () => uploadAgain(session, signal));
  return [start, buttons(print, add, upload), lists];
}
