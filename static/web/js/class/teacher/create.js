// A new class, from a list.

/** @import { ClassSettings, ListedPupil } from "protocol" */

import { h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { connection, me } from "../../net/socket.js";
import { navigate, setTitle } from "../../router.js";
import { toggle } from "../../ui/fields.js";
import { FormError, form, labelled } from "../../ui/form.js";
import { askForList } from "../../upload/dialog.js";
import { changesFor, differences, fromList } from "./differences.js";
import { saveClass, teacherPath } from "./saved-classes.js";
import { ClassSession } from "./session.js";
import { checkRoomFor, loadTeacherTexts, MAX_TITLE_LENGTH, note, rulesChoice, textInput } from "./shared.js";

/** @type {import("../../router.js").Page} */
export default async function createPage({ signal }) {
  await loadTeacherTexts();
  setTitle(t("teacher.new"));
  const name = textInput("", MAX_TITLE_LENGTH);
  /** @type {ClassSettings} */
  const settings = { name: "", variant: "mangala", strangers: true };
  /** @type {import("protocol").ClassLink | undefined} After a failure, the next try goes on with the same class. */
  let link;

  /** @type {(pupils: ListedPupil[], list: { name: string | null }) => Promise<void>} */
  async function create(pupils, list) {
    checkRoomFor(pupils.length);
    settings.name = name.value.trim() || list.name?.slice(0, MAX_TITLE_LENGTH) || t("teacher.new.unnamed");
    const { class: id, key } = link ?? (await connection.request({ type: "create_class", settings }));
    link = { class: id, key };
    // On a classroom's computer the present player may be a pupil.
    if (!me.pupil) saveClass({ ...link, name: settings.name });
    const session = await ClassSession.open(connection, id, [key]);
    if (!session) throw new FormError(t("error.class_not_found"));
    await session.changePupils(changesFor(differences(session.view.pupils, pupils.map(fromList))));
    if (!signal.aborted) await navigate(teacherPath(link), { replace: true });
  }

  const submit = (/** @type {number} */ n) => t("teacher.new.create", { n });
  const fields = form(
    t("teacher.new.list"),
    () => askForList({ title: t("teacher.list"), submit, onChosen: create }, signal),
    labelled(t("teacher.name"), name),
    note(t("teacher.new.name")),
    rulesChoice(settings.variant, (variant) => Object.assign(settings, { variant })),
    toggle(t("teacher.kept"), false, (on) => Object.assign(settings, { strangers: !on })),
  );
  return h(
    "div",
    { class: "ui-page" },
    h("h1", {}, t("teacher.new")),
    h("p", {}, t("teacher.new.about"), " ", h("a", { href: `guide/${language}/teachers` }, t("tour.guide"))),
    h("div", { class: "ui-card" }, fields),
  );
}
