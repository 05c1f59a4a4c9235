// Against the computer: its rung beside its name, and the way on from a win or a loss.

import { otherSeat } from "../board/holes.js";
import { h, setText } from "../dom.js";
import { t } from "../i18n.js";

/** @type {import("./game-screen.js").Part} */
export function rung({ room, layout }) {
  const tag = h("span", { class: "ui-tag" });
  /** @type {string | null} */
  let rewarded = null;
  return {
    async shown({ view, sides }) {
      const them = otherSeat(sides.bottom);
      const n = view.players[them]?.rung;
      if (!n) return;
      // The count of wins takes its place, since two tags would cut the name short.
      setText(tag, view.wins.some(Boolean) ? "" : t("rung.number", { n }));
      layout.seats[them].name.after(tag);
      const ended = view.you !== null && view.result ? view.game : null;
      const isNew = ended && ended !== rewarded;
      rewarded = ended;
      if (!isNew) return;
      const signal = room.during((now) => now.game === ended && Boolean(now.result));
      // The stars are kept whether or not they can be shown.
      const shown = await import("../learn/reward.js").then((it) => it.reward(view, n, signal)).catch(() => null);
      if (!shown) return;
      layout.panel.lastElementChild?.before(shown);
      signal.addEventListener("abort", () => shown.remove());
    },
  };
}
