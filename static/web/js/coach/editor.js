// Setting up a position for the analysis board.

/** @import { BoardView, Variant } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat, SEATS } from "../board/holes.js";
import { holeName } from "../board/text.js";
import { h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { CHOICES } from "../settings.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/fields.js";
import { positionPath } from "./links.js";

const MAX_STONES = 48;

/**
 * @param {Variant} rules
 * @param {BoardView} board
 * @param {Sides} sides
 * @param {AbortSignal} signal
 */
export function editPosition(rules, { pits, stores, turn }, sides, signal) {
  let variant = rules;
  let topMoves = turn === otherSeat(sides.bottom);
  const fields = SEATS.map((seat) =>
    [...pits[seat], stores[seat]].map((value, place) => {
      const limits = { type: "number", inputmode: "numeric", min: 0, max: MAX_STONES };
      const field = h("input", {
        class: "ui-field",
        ...limits,
        value,
        "aria-label": holeName(sides, seat * 7 + place),
      });
      field.addEventListener("focus", () => field.select());
      return field;
    }),
  );
  const [near, far] = [fields[sides.bottom], fields[otherSeat(sides.bottom)]];
  const total = h("p", { class: "ui-note", role: "status" });

  function count() {
    const n = fields.flat().reduce((sum, field) => sum + Number(field.value), 0);
    setText(total, t(n > MAX_STONES ? "editor.too_many" : "editor.total", { n, most: MAX_STONES }));
    near[6].setCustomValidity(n > MAX_STONES ? total.textContent : "");
  }

  /** @param {Event} event */
  function open(event) {
    event.preventDefault();
    const text = (topMoves ? [far, near] : [near, far]).map((side) => side.map((field) => Number(field.value)));
    navigate(positionPath(variant, text.join("/"), topMoves));
  }

  /** @type {(side: HTMLInputElement[]) => HTMLElement} */
  const store = (side) =>
    h("div", { class: "coach-editor-store" }, h("span", { "aria-hidden": "true" }, t("editor.store")), side[6]);
  const form = h(
    "form",
    { class: "ui-stack", oninput: count, onsubmit: open },
    segmented({
      legend: t("home.rules"),
      hideLegend: true,
      values: CHOICES.variant,
      value: variant,
      label: (value) => t(`variant.${value}`),
      onChange: (value) => (variant = value),
    }),
    h("div", { class: "coach-editor" }, ...far.slice(0, 6).reverse(), store(far), store(near), ...near.slice(0, 6)),
    total,
    segmented({
      legend: t("editor.turn"),
      values: ["bottom", "top"],
      value: topMoves ? "top" : "bottom",
      label: (value) => t(`analysis.${value}`),
      onChange: (value) => (topMoves = value === "top"),
    }),
    h("button", { class: "ui-button ui-primary" }, t("editor.open")),
  );
  count();
  openDialog(t("editor.title"), signal, form);
}
