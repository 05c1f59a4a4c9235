// The host's choices for a friend's room: live or slow, how many sets, and how long a move may take.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { announce } from "../announce.js";
import { fill, h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { connection } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/fields.js";
import { previewsToggle } from "./options.js";

const SETS = [1, 3, 5];
const SECONDS = [15, 30, 60, 120];
const DAYS = [1, 3, 7];

/** @typedef {{ slow: number, sets: number, move_seconds: number, days: number }} Terms `slow` is 0 or 1. */

/** @type {(view: RoomView) => Partial<Terms>} A room has the terms of only one pace. */
const savedTerms = ({ match, move_ms, days }) =>
  days ? { slow: 1, days } : { slow: 0, sets: match?.sets ?? 1, move_seconds: (move_ms ?? 0) / 1000 };

/** @param {number} sets */
const setsText = (sets) => (sets === 1 ? t("terms.single") : t("terms.sets", { n: sets }));

/** @param {number} seconds */
const clockText = (seconds) =>
  seconds > 60 && seconds % 60 === 0 ? t("terms.minutes", { n: seconds / 60 }) : t("terms.seconds", { n: seconds });

/** @param {number} days */
const daysText = (days) => t("clock.days", { n: days });

/**
 * @param {Room} room
 * @param {RoomView} view
 * @param {number} usual The server's own clock, in seconds.
 * @param {AbortSignal} signal
 */
function chooseTerms(room, view, usual, signal) {
  /** @type {Terms} */
  const terms = { slow: 0, sets: 1, move_seconds: usual, days: 3, ...savedTerms(view) };
  const failure = h("p", { class: "ui-note ui-answer" });
  let unanswered = 0;

  /** @type {(name: keyof Terms, legend: string, values: number[], label: (value: number) => string) => HTMLElement} */
  function picker(name, legend, values, label) {
    const element = segmented({
      legend,
      values: [...new Set([...values, terms[name]])].sort((a, b) => a - b).map(String),
      value: String(terms[name]),
      label: (value) => label(Number(value)),
      onChange: (value) => save(name, Number(value)),
    });
    inputs.set(name, [...element.querySelectorAll("input")]);
    return element;
  }

  /** @type {(name: keyof Terms, value: number) => Promise<void>} */
  async function save(name, value) {
    terms[name] = value;
    const { slow, days, sets, move_seconds } = terms;
    unanswered += 1;
    draw();
    const saved = await room.request(
      slow ? { type: "set_days", room: view.room, days } : { type: "set_terms", room: view.room, sets, move_seconds },
    );
    unanswered -= 1;
    setText(failure, saved ? "" : t("terms.unsaved"));
    if (!saved) announce(t("terms.unsaved"));
    draw();
  }

  /** Shows what is saved, unless a choice is still on its way. */
  function draw() {
    if (!unanswered) Object.assign(terms, savedTerms(room.view ?? view));
    for (const [name, group] of inputs) for (const input of group) input.checked = Number(input.value) === terms[name];
    quickFields.hidden = Boolean(terms.slow);
    slowFields.hidden = !terms.slow;
  }

  /** @type {Map<keyof Terms, HTMLInputElement[]>} */
  const inputs = new Map();
  const clock = t("terms.choose.move_seconds");
  const quickFields = h(
    "div",
    { class: "ui-stack" },
    picker("sets", t("terms.choose.sets"), SETS, setsText),
    picker("move_seconds", clock, [...SECONDS, usual], clockText),
  );
  const slowFields = h(
    "div",
    { class: "ui-stack" },
    h("p", { class: "ui-muted" }, t("terms.slow.about")),
    picker("days", clock, DAYS, daysText),
  );
  const dialog = openDialog(
    t("terms.title"),
    signal,
    picker("slow", t("terms.choose.pace"), [0, 1], (slow) => t(slow ? "terms.slow" : "terms.quick")),
    quickFields,
    slowFields,
    previewsToggle(room, view, signal),
    failure,
    h("button", { class: "ui-button ui-primary", onclick: () => dialog.close() }, t("terms.done")),
  );
  room.changed.on(draw, signal);
  draw();
}

/**
 * Says what is chosen, and opens the choices.
 * @type {(room: Room, view: RoomView, signal: AbortSignal) => HTMLElement}
 */
export function termsButton(room, view, signal) {
  // Asked for now, so that a tap during an outage doesn't wait and open its dialog late.
  const welcome = connection.connected();
  const onclick = async () => chooseTerms(room, room.view ?? view, (await welcome).move_seconds, signal);
  const button = h("button", { class: "ui-button", "aria-haspopup": "dialog", onclick });
  function draw() {
    const { sets = 1, move_seconds = 0, days } = savedTerms(room.view ?? view);
    const summary = days
      ? { sets: t("terms.slow.game"), clock: daysText(days) }
      : { sets: setsText(sets), clock: clockText(move_seconds) };
    fill(button, icon("settings"), t("terms.summary", summary));
  }
  room.changed.on(draw, signal);
  draw();
  return button;
}
