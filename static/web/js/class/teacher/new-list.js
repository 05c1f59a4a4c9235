// Uploading the list again. The teacher sees the differences, and chooses among them, before anything changes.

/** @import { NewPupil } from "protocol" */
/** @import { Difference } from "./differences.js" */
/** @import { ClassSession } from "./session.js" */

import { toast } from "../../announce.js";
import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { button, form, labelled, select } from "../../ui/form.js";
import { askForList } from "../../upload/dialog.js";
import { changesFor, differences, fromList } from "./differences.js";
import { printCards } from "./print-cards.js";
import { checkRoomFor, note, tick } from "./shared.js";

const KINDS = /** @type {const} */ (["comes", "returns", "changed", "leaves", "detail"]);

/** @type {(pupil: NewPupil) => string} */
const withDetail = ({ name, detail }) => (detail ? `${name} (${detail})` : name);

/**
 * @param {Difference} difference
 * @param {boolean} checked
 * @returns {{ element: HTMLElement, chosen(): Difference[] }}
 */
function line(difference, checked) {
  const people = ["was" in difference && difference.was, "now" in difference && difference.now];
  const text = [...new Set(people.flatMap((it) => (it ? [withDetail(it)] : [])))].join(" → ");
  if (difference.kind !== "changed") {
    const { box, element } = tick(text, checked);
    return { element, chosen: () => (box.checked ? [difference] : []) };
  }
  const { was, now } = difference;
  /** @type {Record<string, Difference[]>} */
  const outcomes = {
    same: [difference],
    other: [
      { kind: "leaves", was },
      { kind: "comes", now },
    ],
    ignore: [],
  };
  const options = ["same", "other", "ignore"];
  const choice = select(
    options.map((it) => [it, t(`teacher.diff.changed.${it}`)]),
    "same",
  );
  return { element: labelled(text, choice), chosen: () => outcomes[choice.value] };
}

/** @type {(session: ClassSession, listed: NewPupil[], signal: AbortSignal) => void} */
function showDifferences(session, listed, signal) {
  const before = session.view.pupils;
  const found = differences(before, listed);
  // Such a list is more likely a few newcomers, or another class's, than the end of this one.
  const isPartial = found.filter(({ kind }) => kind === "leaves").length > session.pupils.length / 2;
  const lines = found.map((it) => ({ kind: it.kind, ...line(it, it.kind !== "leaves" || !isPartial) }));
  const groups = KINDS.map((kind) => {
    const elements = lines.filter((it) => it.kind === kind).map(({ element }) => element);
    const legend = h("legend", {}, t(`teacher.diff.${kind}`, { n: elements.length }));
    const about = kind === "leaves" && note(t(isPartial ? "teacher.diff.partial" : "teacher.leave.about"));
    return elements.length > 0 && h("fieldset", { class: "teacher-group" }, legend, ...elements, about);
  });
  const added = () => session.pupils.filter(({ pupil }) => !before.some((it) => it.pupil === pupil));

  async function apply() {
    const { add, edit } = changesFor(lines.flatMap(({ chosen }) => chosen()));
    // An earlier try may have added some of them.
    const rest = changesFor(differences(added(), add)).add;
    checkRoomFor(session.view.pupils.length + rest.length);
    await session.changePupils({ add: rest, edit });
    const ids = added().map(({ pupil }) => pupil);
    if (!ids.length) {
      dialog.close();
      return toast(t("teacher.diff.done"));
    }
    const print = button(t("teacher.diff.print", { n: ids.length }), () => printCards(session, ids, signal));
    fill(body, h("p", { role: "alert" }, t("teacher.diff.done")), print);
    print.focus();
  }
  const about = h("p", {}, t(found.length ? "teacher.diff.about" : "teacher.diff.none"));
  const content = found.length ? form(t("teacher.diff.apply"), apply, about, ...groups) : about;
  const body = h("div", { class: "ui-stack", tabindex: -1, autofocus: true }, content);
  const dialog = openDialog(t("teacher.diff"), signal, body);
}

/** @type {(session: ClassSession, signal: AbortSignal) => void} */
export function uploadAgain(session, signal) {
  /** @param {import("protocol").ListedPupil[]} pupils */
  async function onChosen(pupils) {
    await session.refresh();
    // By then the list's own dialog has closed.
    setTimeout(() => showDifferences(session, pupils.map(fromList), signal));
  }
  askForList({ title: t("teacher.list"), submit: () => t("teacher.diff.show"), onChosen }, signal);
}
