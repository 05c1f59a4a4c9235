// Setting homework, and seeing who has done it.

/** @import { Homework, Task } from "protocol" */
/** @import { Grid } from "./follow-grid.js" */
/** @import { ClassSession } from "./session.js" */

import { toast } from "../../announce.js";
import { h } from "../../dom.js";
import { rungTitle } from "../../game/players.js";
import { t } from "../../i18n.js";
import { fetchLessons, lessonTitle } from "../../learn/course.js";
import { courseOf, RUNGS } from "../../learn/path.js";
import { attempt } from "../../net/errors.js";
import { randomId } from "../../random-id.js";
import { openDialog } from "../../ui/dialog.js";
import { segmented } from "../../ui/fields.js";
import { button, errorLine, FormError, form, labelled, select } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { dateText, isDone, NAMED_LESSONS, taskText } from "../text.js";
import { followGrid } from "./follow-grid.js";
import { buttons, dayOf, note, tick } from "./shared.js";

const KINDS = /** @type {const} */ (["lessons", "puzzles", "rung"]);
const DAY_MS = 86_400_000;
/** The server's limits. */
const MOST = { puzzles: 100, homework: 200, days: 360 };

/**
 * @param {string[]} lessons
 * @param {Task} [old]
 * @returns {{ fields: HTMLElement[], read(): Task }}
 */
function taskFields(lessons, old) {
  const chosen = old?.kind === "lessons" ? old.lessons : [];
  const ticks = [...new Set([...lessons, ...chosen])].map((id) => ({
    id,
    ...tick(lessonTitle(id), chosen.includes(id)),
  }));
  const count = h("input", { class: "ui-field", inputmode: "numeric", value: old?.kind === "puzzles" ? old.count : 5 });
  const rung = select(
    RUNGS.map((it) => [it, rungTitle(it)]),
    old?.kind === "rung" ? old.rung : 1,
  );
  const parts = {
    lessons: h("fieldset", {}, h("legend", {}, t("teacher.task.which")), ...ticks.map(({ element }) => element)),
    puzzles: labelled(t("teacher.task.count"), count),
    rung: labelled(t("teacher.task.opponent"), rung),
  };
  let kind = old?.kind ?? KINDS[0];
  /** @param {Task["kind"]} shown */
  function show(shown) {
    kind = shown;
    for (const it of KINDS) parts[it].hidden = it !== kind;
  }
  show(kind);

  /** @returns {Task} */
  function read() {
    if (kind === "rung") return { kind, rung: Number(rung.value) };
    if (kind === "puzzles") {
      const n = Number(count.value);
      if (Number.isInteger(n) && n >= 1 && n <= MOST.puzzles) return { kind, count: n };
      throw new FormError(t("teacher.task.bad_count", { n: MOST.puzzles }));
    }
    const ticked = ticks.filter(({ box }) => box.checked).map(({ id }) => id);
    if (!ticked.length) throw new FormError(t("teacher.task.no_lesson"));
    return { kind, lessons: ticked };
  }
  const label = (/** @type {string} */ it) => t(`teacher.kind.${it}`);
  const choice = segmented({ legend: t("teacher.task"), values: KINDS, value: kind, label, onChange: show });
  return { fields: [choice, ...Object.values(parts)], read };
}

/**
 * @param {ClassSession} session
 * @param {Homework | undefined} old
 * @param {() => Promise<void>} changed
 * @param {AbortSignal} signal
 */
async function homeworkDialog(session, old, changed, signal) {
  if (!old && session.view.homework.length >= MOST.homework) return toast(t("teacher.task.full", { n: MOST.homework }));
  const lessons = courseOf(await fetchLessons(), session.view.settings.variant).map(({ id }) => id);
  const { fields, read } = taskFields(lessons, old?.task);
  const [homework, now] = [old?.homework ?? randomId(), Date.now()];
  const [value, min, max] = [old?.due_at ?? now + 7 * DAY_MS, old?.due_at ?? now, now + MOST.days * DAY_MS];
  const days = { value: dayOf(value), min: dayOf(Math.min(min, now)), max: dayOf(max) };
  const date = h("input", { class: "ui-field", type: "date", required: true, ...days });

  /** @type {(change: import("protocol").ClassChange, done: string) => Promise<void>} */
  async function send(change, done) {
    await session.change(change);
    dialog.close();
    toast(t(done));
    await changed();
  }
  function save() {
    const due_at = new Date(`${date.value}T23:59:59`).getTime();
    return send({ do: "set_homework", homework, task: read(), due_at }, "teacher.task.saved");
  }
  const errors = errorLine();
  const erase = () => errors.attempt(() => send({ do: "delete_homework", homework }, "teacher.task.deleted"));
  const dialog = openDialog(
    t(old ? "teacher.task.change" : "teacher.task.set"),
    signal,
    form(t("tour.save"), save, ...fields, labelled(t("teacher.task.due"), date), note(t("teacher.task.about"))),
    old && button(t("teacher.task.delete"), erase, "form-danger"),
    errors.element,
  );
}

/** @type {import("./shared.js").Tab} */
export function homeworkTab(session, signal) {
  const list = h("div", { class: "ui-stack" });
  /** @param {Homework} [old] */
  const open = (old) => attempt(() => homeworkDialog(session, old, changed, signal));
  const set = button(t("teacher.task.set"), () => open(), "ui-primary");

  /** @type {(homework: string, names: string[]) => HTMLElement} It stays open when the list is redrawn. */
  function whoHasNot(homework, names) {
    const isOpen = list.querySelector(`details[open][data-key="${CSS.escape(homework)}"]`) !== null;
    const summary = h("summary", {}, t("teacher.task.missing", { n: names.length }));
    return h("details", { class: "form-details", "data-key": homework, open: isOpen }, summary, names.join(", "));
  }

  /** @param {Grid} grid */
  function draw({ homework, lines }) {
    const items = homework.map((it, place) => {
      const missing = lines.filter((line) => !isDone(line.homework[place])).map(({ name }) => name);
      const title = taskText(it.task);
      const counts = { date: dateText(it.due_at), done: lines.length - missing.length, n: lines.length };
      const change = button(t("teacher.task.edit"), () => open(it));
      change.setAttribute("aria-label", `${change.textContent}: ${title}`);
      const about = [
        it.task.kind === "lessons" &&
          it.task.lessons.length > NAMED_LESSONS &&
          note(it.task.lessons.map(lessonTitle).join(", ")),
        h("p", { class: "ui-muted" }, t("teacher.task.counts", counts)),
        missing.length > 0 && whoHasNot(it.homework, missing),
      ];
      const head = h("div", { class: "teacher-titled" }, h("h2", {}, title), change);
      return h("section", { class: "ui-card ui-stack", "data-key": JSON.stringify(it) }, head, ...about);
    });
    patch(list, ...items.reverse(), !items.length && h("p", { class: "ui-muted" }, t("teacher.task.none")));
  }
  const askAgain = followGrid(session, draw, signal);

  async function changed() {
    await askAgain();
    if (document.activeElement === document.body) set.focus();
  }
  return [buttons(set), list];
}
