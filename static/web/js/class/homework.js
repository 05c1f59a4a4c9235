// A pupil's homework as a list. A tap on a piece starts it.

/** @import { MyClass, MyHomework, Variant } from "protocol" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { playRung } from "../learn/play.js";
import { fetchProgress } from "../learn/progress.js";
import { attempt } from "../net/errors.js";
import { navigate } from "../router.js";
import { dateText, isDone, taskText } from "./text.js";

const ICONS = /** @type {const} */ ({ lessons: "learn", puzzles: "puzzle", rung: "bot" });

/** @type {(homework: MyHomework, variant: Variant) => unknown} */
function start({ task }, variant) {
  if (task.kind === "rung") return playRung(variant, task.rung);
  if (task.kind === "puzzles") return navigate(`puzzles/${variant}/next`);
  return attempt(async () => {
    const { lessons } = await fetchProgress(variant);
    await navigate(`learn/${task.lessons.find((lesson) => !lessons.includes(lesson)) ?? task.lessons[0]}`);
  });
}

/** @type {(homework: MyHomework, variant: Variant) => HTMLElement} */
function row(homework, variant) {
  const { task, due_at, done, of } = homework;
  const state = isDone(homework) ? "done" : due_at < Date.now() ? "overdue" : "due";
  const about = t(`class.homework.${state}`, { date: dateText(due_at) });
  return h(
    "li",
    { "data-key": JSON.stringify([homework.homework, task, variant]) },
    h(
      "button",
      { class: "class-task", "data-state": state, onclick: () => start(homework, variant) },
      icon(state === "done" ? "check" : ICONS[task.kind]),
      h("span", {}, h("strong", {}, taskText(task)), h("small", {}, about)),
      of > 1 && h("b", {}, `${Math.min(done, of)}/${of}`),
    ),
  );
}

/** @param {Pick<MyClass, "homework" | "variant">} mine What is still to do comes first. */
export function homeworkList({ homework, variant }) {
  const sorted = [...homework].sort((a, b) => Number(isDone(a)) - Number(isDone(b)));
  return h("ul", { class: "class-tasks" }, ...sorted.map((it) => row(it, variant)));
}
