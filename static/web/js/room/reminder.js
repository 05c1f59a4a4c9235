// A link back to the game, shown on other pages while its clock runs.

import { notice } from "../announce.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { runningClock } from "./match.js";

/** @type {HTMLElement | undefined} */
let shown;

/** @type {import("./game-screen.js").Part} */
export function reminder({ room, signal }) {
  const path = location.pathname;
  let deadline = 0;
  shown?.remove();

  signal.addEventListener("abort", () => {
    const left = deadline - performance.now();
    if (left <= 0 || location.pathname === path) return;
    const element = notice(t("room.running"), "reminder");
    element.append(h("a", { class: "ui-button", href: `r/${room.view?.room}` }, t("room.return")));
    setTimeout(() => element.remove(), left);
    shown = element;
  });

  return {
    now({ view }) {
      const { you, turn, move_ms } = view;
      const running = runningClock(view);
      if (you === null || running === null) deadline = 0;
      else deadline = performance.now() + running + (turn === you ? 0 : (move_ms ?? 0));
    },
  };
}
