// The grid of every pupil's progress, and above it who is stuck on what.

/** @import { HomeworkDone, Stuck } from "protocol" */
/** @import { Grid, Line } from "./follow-grid.js" */

import { h } from "../../dom.js";
import { rungTitle } from "../../game/players.js";
import { t } from "../../i18n.js";
import { fetchLessons, lessonTitle } from "../../learn/course.js";
import { courseOf } from "../../learn/path.js";
import { patch } from "../../ui/patch.js";
import { dateText, fullDateText, isDone, taskText } from "../text.js";
import { followGrid } from "./follow-grid.js";
import { report } from "./report.js";

/** Only the latest homework has columns. The CSV has all of it. */
const HOMEWORK_COLUMNS = 3;

/** @param {Stuck} stuck */
function stuckText(stuck) {
  if (stuck.on === "lesson") return t("class.task.named", { n: 1, names: lessonTitle(stuck.lesson) });
  return stuck.on === "rung" ? rungTitle(stuck.rung) : t("teacher.kind.puzzles");
}

/** @type {(homework: HomeworkDone) => string} */
const doneText = (it) =>
  isDone(it)
    ? t(it.late ? "teacher.grid.late" : "teacher.grid.done")
    : t("teacher.grid.part", { n: it.done, of: it.of });

/** @param {Line[]} lines */
function whoIsStuck(lines) {
  /** @type {Map<string, string[]>} */
  const names = new Map();
  for (const { name, stuck } of lines) {
    for (const text of stuck.map(stuckText)) names.set(text, [...(names.get(text) ?? []), name]);
  }
  const commonest = [...names].sort((a, b) => b[1].length - a[1].length);
  return commonest.map(([text, all]) => h("p", {}, h("strong", {}, text), ` — ${all.join(", ")}`));
}

/**
 * @param {Grid} grid
 * @param {string[]} course The lessons of the class's rule set.
 * @returns {import("./report.js").Content}
 */
function content({ homework, lines }, course) {
  const tasks = homework.map(({ task, due_at }) => `${taskText(task)} · ${dateText(due_at)}`);
  const [lessons, rung, puzzles, level, done, seen, stuck] = [
    "lessons",
    "rung",
    "puzzles",
    "level",
    "homework",
    "seen",
    "stuck",
  ].map((column) => t(`teacher.column.${column}`));
  const finished = (/** @type {Line} */ line) => course.filter((id) => line.lessons.includes(id)).length;

  /** @param {Line} line */
  function cells(line) {
    const dots = course.map((id) => (line.lessons.includes(id) ? "●" : "○")).join("");
    return [
      h("span", {}, `${finished(line)}/${course.length} `, h("small", { "aria-hidden": "true" }, dots)),
      String(line.rung ?? "–"),
      String(line.puzzles),
      `${line.homework.filter(isDone).length}/${homework.length}`,
      ...line.homework.slice(-HOMEWORK_COLUMNS).map((it) => h("span", { "data-done": isDone(it) }, doneText(it))),
      line.seen_at ? dateText(line.seen_at) : "–",
      line.stuck.map(stuckText).join(", "),
    ];
  }
  /** @param {Line} line Figures are numbers, since Excel shows the apostrophe that keeps them text. */
  const record = (line) => [
    ...[
      line.name,
      /^[1-9]\d{0,8}$/.test(line.detail) ? Number(line.detail) : line.detail,
      finished(line),
      line.rung ?? 0,
      line.puzzles,
      line.puzzle_level,
    ],
    line.homework.filter(isDone).length,
    line.seen_at ? fullDateText(line.seen_at) : "",
    line.stuck.map(stuckText).join(", "),
    ...line.homework.map((it) => (isDone(it) ? doneText(it) : it.done)),
  ];
  const name = t("tour.name");
  const csvHead = [name, t("teacher.column.detail"), lessons, rung, puzzles, level, done, seen, stuck, ...tasks];
  return {
    head: [name, lessons, rung, puzzles, done, ...tasks.slice(-HOMEWORK_COLUMNS), seen, stuck],
    rows: lines.map((line) => ({ key: line.pupil, name: line.name, cells: cells(line) })),
    legend: t("teacher.grid.legend"),
    csv: () => [csvHead, ...lines.map(record)],
  };
}

/** @type {import("./shared.js").Tab} */
export function gridTab(session, signal) {
  const stuck = h("section", { class: "ui-card ui-stack", hidden: true });
  const { element, show } = report(session, t("teacher.tab.grid"), signal);
  /** @param {Grid} grid */
  async function draw(grid) {
    const course = courseOf(await fetchLessons(), session.view.settings.variant).map(({ id }) => id);
    const lines = whoIsStuck(grid.lines);
    stuck.hidden = !lines.length;
    patch(stuck, h("h2", {}, t("teacher.stuck")), ...lines);
    show(content(grid, course));
  }
  followGrid(session, draw, signal);
  return [stuck, element];
}
