// Who was winning, move by move. The graph is also the slider that moves through the game.

/** @import { Report, Value } from "protocol" */
/** @import { Sides } from "../board/text.js" */

import { otherSeat, SEATS } from "../board/holes.js";
import { fill, h, svg } from "../dom.js";
import { t } from "../i18n.js";
import { lastOf } from "../lists.js";
import { certainty, leadText } from "./text.js";

/** The scale goes up in steps, so that it holds still while the review fills in. */
const SCALES = [8, 16, 24, 36, 48];

export class Graph {
  #total;
  #plot = h("div", { class: "coach-plot" });

  /**
   * @param {number} total The number of plies in the game.
   * @param {(ply: number) => void} goTo
   */
  constructor(total, goTo) {
    this.#total = total;
    const range = { "aria-valuemin": 0, "aria-valuemax": total };
    const attributes = { class: "coach-graph", role: "slider", tabindex: 0, "aria-label": t("graph.label"), ...range };
    const element = h("div", attributes, this.#plot);
    this.element = element;

    /** @param {PointerEvent} event */
    const point = ({ buttons, clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      if (buttons === 1) goTo(Math.round(((clientX - left) / width) * total));
    };
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      point(event);
    });
    element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && point(event));
    element.addEventListener("keydown", (event) => {
      const ply = Number(element.getAttribute("aria-valuenow"));
      const [up, down] = [ply + 1, ply - 1];
      const to = { Home: 0, End: total, ArrowUp: up, ArrowRight: up, ArrowDown: down, ArrowLeft: down }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      goTo(to);
    });
  }

  /**
   * @param {number} ply
   * @param {string} text
   */
  setPly(ply, text) {
    this.element.setAttribute("aria-valuenow", String(ply));
    this.element.setAttribute("aria-valuetext", text);
    this.element.style.setProperty("--at", this.#across(ply));
  }

  /**
   * Up is good for the player at the bottom of the board.
   * @param {Report} report
   * @param {Sides} sides
   * @param {number[]} mistakes The plies to mark.
   */
  draw({ comments, left }, sides, mistakes) {
    if (!comments.length) return;
    const leads = comments.map(({ lead }) => (sides.bottom ? -lead.margin : lead.margin));
    const scale = SCALES.find((most) => leads.every((lead) => Math.abs(lead) <= most)) ?? 48;
    const width = Math.max(1, this.#total);
    /** @type {(ply: number) => string} */
    const point = (ply) => `${ply} ${-leads[ply]}`;
    const area = `M0 0L${leads.map((_, ply) => point(ply)).join("L")}V0z`;

    /** A nested <svg> clips the area to one side of the axis. */
    const half = (/** @type {number} */ top) => {
      const box = { y: `${top}`, width: `${width}`, height: `${scale}`, viewBox: `0 ${top} ${width} ${scale}` };
      const seat = String(top ? sides.bottom : otherSeat(sides.bottom));
      return svg("svg", box, svg("path", { class: "coach-area", "data-seat": seat, d: area }));
    };
    const line = (/** @type {boolean} */ proven) => {
      /** @type {(ply: number) => boolean} */
      const fits = (ply) => ply > 0 && (comments[ply - 1].lead.proven && comments[ply].lead.proven) === proven;
      const d = leads.map((_, ply) => (fits(ply) ? "L" : "M") + point(ply)).join("");
      return svg("path", { class: proven ? "coach-line" : "coach-line coach-estimate", d });
    };
    const frame = { viewBox: `0 ${-scale} ${width} ${2 * scale}`, preserveAspectRatio: "none", "aria-hidden": "true" };
    const marks = mistakes.map((ply) => {
      const mark = h("i", { class: "coach-moment", "data-tone": comments[ply].verdict?.grade });
      mark.style.setProperty("left", this.#across(ply));
      mark.style.setProperty("top", `${50 - (50 * leads[ply]) / scale}%`);
      return mark;
    });
    // Names would cover the curve. Each player's colour is under their name, beside the board.
    const ends = SEATS.map(() => h("span", { class: "coach-end" }, `+${scale}`));
    fill(this.#plot, svg("svg", frame, half(-scale), half(0), line(false), line(true)), ...ends, ...marks);
    this.element.style.setProperty("--left", this.#across(Math.min(left, this.#total)));
  }

  /** @param {number} ply */
  #across(ply) {
    return `${(100 * ply) / Math.max(1, this.#total)}%`;
  }
}

/**
 * A sentence for each stretch of the game with one leader, at its greatest lead.
 * @param {Report} report
 * @param {Sides} sides
 */
export function graphSentences({ comments }, sides) {
  /** @type {{ from: number, to: number, kind: string, peak: Value }[]} */
  const stretches = [];
  comments.slice(1).forEach(({ lead }, index) => {
    const [last, kind, move] = [lastOf(stretches), `${Math.sign(lead.margin)} ${certainty(lead)}`, index + 1];
    if (last?.kind !== kind) stretches.push({ from: move, to: move, kind, peak: lead });
    else Object.assign(last, { to: move, peak: Math.abs(lead.margin) > Math.abs(last.peak.margin) ? lead : last.peak });
  });
  return stretches.map(({ from, to, peak }) => {
    const key = from === to ? "graph.move" : peak.margin ? "graph.stretch" : "graph.level";
    return t(key, { from, to, lead: leadText(sides, peak) });
  });
}
