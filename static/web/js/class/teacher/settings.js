// The private link, the class's settings, and deleting it.

/** @import { ClassSettings } from "protocol" */
/** @import { ClassSession } from "./session.js" */

import { announce, toast } from "../../announce.js";
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { publicLink } from "../../net/links.js";
import { whenOnline } from "../../net/online.js";
import { navigate } from "../../router.js";
import { confirmWith } from "../../ui/confirm.js";
import { dialectChoice } from "../../ui/csv-file.js";
import { openDialog } from "../../ui/dialog.js";
import { toggle } from "../../ui/fields.js";
import { button, FormError, form, labelled } from "../../ui/form.js";
import { qrCode, shareBox } from "../../ui/share.js";
import { hidesKey, placeKey } from "./key.js";
import { forgetClass, saveClass, savedClass, teacherPath } from "./saved-classes.js";
import { buttons, card, MAX_TITLE_LENGTH, note, rulesChoice, textInput } from "./shared.js";

/** @type {(session: ClassSession, signal: AbortSignal) => Promise<unknown>} It is in a dialog, as the page may be projected. */
export function showLink(session, signal) {
  return whenOnline(async () => {
    const [title, link] = [t("teacher.link"), await publicLink(teacherPath(session.link))];
    const box = shareBox(link, title, session.view.settings.name);
    const bookmark = hidesKey() && note(t("teacher.link.bookmark"));
    const dialog = openDialog(title, signal, h("p", {}, t("teacher.link.about")), qrCode(link), box, bookmark);
    if (signal.aborted) return;
    const { pathname } = location;
    placeKey(session.link.key, true);
    dialog.addEventListener("close", () => location.pathname === pathname && placeKey(session.link.key));
  }, signal);
}

/** @type {(session: ClassSession, signal: AbortSignal) => HTMLElement} */
function linkCard(session, signal) {
  const id = session.link.class;
  async function replace() {
    if (!(await confirmWith("teacher.link.replace", {}, signal))) return;
    if (await whenOnline(() => session.replaceKey().then(() => true), signal)) await showLink(session, signal);
  }
  const forgotten = note(t("teacher.link.forgotten"));
  forgotten.hidden = Boolean(savedClass(id));
  /** @param {boolean} on */
  function keep(on) {
    forgotten.hidden = on;
    if (on) return saveClass({ ...session.link, name: session.view.settings.name });
    forgetClass(id);
    // It may have been the only copy. The link isn't shown unasked, as this may be the classroom's screen.
    announce(forgotten.textContent);
  }
  return card(
    t("teacher.link"),
    h("p", {}, t("teacher.link.about")),
    buttons(
      button(t("teacher.link.show"), () => showLink(session, signal)),
      button(t("teacher.link.replace.yes"), replace),
    ),
    toggle(t("tour.link.keep"), Boolean(savedClass(id)), keep),
    forgotten,
  );
}

/** @type {(session: ClassSession, change: Partial<ClassSettings>) => Promise<void>} */
const configure = (session, change) =>
  session.change({ do: "configure", settings: { ...session.view.settings, ...change } });

/** @type {(session: ClassSession, signal: AbortSignal) => HTMLElement} It shows what is saved. */
function strangersToggle(session, signal) {
  const control = toggle(t("teacher.kept"), false, (on) =>
    configure(session, { strangers: !on }).catch(showFailure).then(showSaved),
  );
  const showSaved = () => Object.assign(control.control ?? {}, { checked: !session.view.settings.strangers });
  session.onUpdate(showSaved, signal);
  return control;
}

/** @param {ClassSession} session */
function nameAndRules(session) {
  const name = textInput(session.view.settings.name, MAX_TITLE_LENGTH);
  let { variant } = session.view.settings;
  async function save() {
    if (!name.value.trim()) throw new FormError(t("error.name_required"));
    await configure(session, { name: name.value, variant });
    toast(t("teacher.saved", { name: session.view.settings.name }));
  }
  const rules = rulesChoice(variant, (chosen) => {
    variant = chosen;
  });
  return form(t("tour.save"), save, labelled(t("teacher.name"), name), rules, note(t("teacher.rules.about")));
}

/** @type {(session: ClassSession, signal: AbortSignal) => Promise<void>} */
async function erase(session, signal) {
  const { name } = session.view.settings;
  if (!(await confirmWith("teacher.delete", { name }, signal))) return;
  await whenOnline(async () => {
    await session.delete();
    forgetClass(session.link.class);
    await navigate("t", { replace: true });
    toast(t("teacher.erased", { name }));
  }, signal);
}

/** @type {import("./shared.js").Tab} */
export const settingsTab = (session, signal) => [
  linkCard(session, signal),
  card(t("teacher.strangers"), strangersToggle(session, signal), note(t("teacher.kept.about"))),
  card(t("teacher.class"), nameAndRules(session), dialectChoice()),
  buttons(button(t("teacher.delete.yes"), () => erase(session, signal), "form-danger")),
];
