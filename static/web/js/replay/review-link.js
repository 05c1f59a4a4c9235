// A link from a finished game's replay to the coach's review of it, at the same move.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";

/** @type {import("./page.js").Part} */
export function reviewLink({ cursor, layout }) {
  const { game, result } = cursor.replay.record;
  if (!result) return;
  const link = h("a", { class: "ui-button" }, icon("analyse"), t("action.review"));
  layout.element.querySelector(".game-seat")?.append(link);
  cursor.moved.on(() => link.setAttribute("href", `review/${game}${cursor.fragment}`));
}
