// Words that a pupil's pages and the teacher's share.

/** @import { HomeworkDone, Task } from "protocol" */

import { rungTitle } from "../game/players.js";
import { language, loadTexts, t } from "../i18n.js";
import { lessonTitle } from "../learn/course.js";

/** More lessons than this are counted instead of named. */
export const NAMED_LESSONS = 2;

export const loadClassTexts = () => Promise.all([loadTexts("class"), loadTexts("learn")]);

/** @type {Map<string, Intl.DateTimeFormat>} Making one is slow, and a grid has hundreds of dates. */
const formats = new Map();

/** @type {(time: number, withYear?: boolean) => string} This year is left out, unless it is asked for. */
export function dateText(time, withYear = false) {
  const year = withYear || new Date(time).getFullYear() !== new Date().getFullYear() ? "numeric" : undefined;
  const key = `${language} ${year}`;
  const format = formats.get(key) ?? new Intl.DateTimeFormat(language, { day: "numeric", month: "long", year });
  formats.set(key, format);
  return format.format(time);
}

/** @type {(time: number) => string} For what is read long afterwards, such as paper. */
export const fullDateText = (time) => dateText(time, true);

/** @type {(homework: HomeworkDone) => boolean} */
export const isDone = ({ done, of }) => done >= of;

/** @param {Task} task */
export function taskText(task) {
  if (task.kind === "puzzles") return t("class.task.puzzles", { n: task.count });
  if (task.kind === "rung") return t("class.task.rung", { name: rungTitle(task.rung) });
  const n = task.lessons.length;
  if (n > NAMED_LESSONS) return t("class.task.lessons", { n });
  return t("class.task.named", { n, names: task.lessons.map(lessonTitle).join(", ") });
}

/**
 * @template {{ name: string }} Named
 * @param {Named[]} people
 */
export function byName(people) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [...people].sort((a, b) => compare(a.name, b.name));
}
