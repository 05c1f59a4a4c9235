// The countdown. It runs from what the server says is left, so the device's time of day doesn't matter.

import { announce } from "../announce.js";
import { h, setText } from "../dom.js";
import { MINUTE_MS, slowTime } from "../format.js";
import { t } from "../i18n.js";
import { playTune } from "../sound.js";
import { runningClock } from "./match.js";

const LOW_MS = 10000;

/** @param {number} ms */
export function slowTimeText(ms) {
  const { days, hours, minutes } = slowTime(ms);
  const units = Object.entries({ "clock.days": days, "clock.hours": hours, "clock.minutes": minutes });
  return units.flatMap(([key, n]) => (n ? t(key, { n }) : [])).join(" ");
}

/** @type {import("./game-screen.js").Part} */
export function clock({ layout, signal }) {
  const display = h("span", { class: "game-clock", role: "timer" });
  let timer = 0;
  let warnedAt = "";
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    now({ view, sides }) {
      clearTimeout(timer);
      const running = runningClock(view);
      if (running === null) return display.remove();
      display.title = t(view.turn === null ? "match.clock" : "clock.label");
      layout.seats[view.turn ?? sides.bottom].element.append(display);
      display.classList.toggle("game-slow", Boolean(view.days));
      const deadline = performance.now() + running;
      const full = view.move_ms ?? running;
      const thisPly = `${view.game} ${view.ply}`;

      function tick() {
        const left = Math.max(0, deadline - performance.now());
        const seconds = Math.ceil(left / 1000);
        const low = !view.days && view.turn !== null && left <= Math.min(LOW_MS, full / 2);
        const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
        setText(display, view.days ? slowTimeText(left) : face);
        display.style.setProperty("--left", String(left / full));
        display.classList.toggle("game-low", low);
        if (low && view.turn === view.you && warnedAt !== thisPly) {
          warnedAt = thisPly;
          playTune("low");
          announce(t("clock.low", { n: seconds }));
        }
        if (left) timer = setTimeout(tick, (left % (view.days ? MINUTE_MS : 1000)) + 5);
      }
      tick();
    },
  };
}
