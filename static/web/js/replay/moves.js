// The game's moves in a strip, each a button that goes to its position.

import { h } from "../dom.js";
import { seatName } from "../game/players.js";
import { t } from "../i18n.js";

/** @type {import("./page.js").Part} */
export function moveStrip({ cursor, layout }) {
  const { record, plies } = cursor.replay;
  const buttons = plies.map(({ steps: { seat, pit, captured } }, index) => {
    const gain = captured ? `+${captured}` : "";
    const label = `${t("replay.move", { n: index + 1, name: seatName(record, seat), pit })} ${gain}`.trim();
    const attributes = {
      class: "replay-move",
      "data-seat": seat,
      "aria-label": label,
      onclick: () => cursor.goTo(index + 1),
    };
    return h("button", attributes, String(pit), gain && h("small", { "data-gain": gain }));
  });
  const strip = h("div", { class: "replay-moves", role: "group", "aria-label": t("replay.moves") }, ...buttons);
  layout.panel.append(strip);

  cursor.moved.on(() => {
    const current = buttons[Math.max(0, cursor.ply - 1)];
    // One stop for the Tab key; the arrow keys do the rest.
    buttons.forEach((button, index) => {
      button.setAttribute("aria-current", String(index === cursor.ply - 1));
      button.tabIndex = button === current ? 0 : -1;
    });
    if (strip.contains(document.activeElement)) current.focus({ preventScroll: true });
    requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest", inline: "center" }));
  });
}
