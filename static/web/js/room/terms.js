// The host's choices for a friend's room: how many sets, and how long a move may take.

/** @import { RoomView } from "protocol" */
/** @import { Room } from "./room.js" */

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { connection } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/fields.js";
import { previewsToggle } from "./dialogs.js";

const SETS = [1, 3, 5];
const SECONDS = [15, 30, 60, 120];

/** @param {RoomView} view */
const termsOf = ({ match, move_ms }) => ({ sets: match?.sets ?? 1, move_seconds: (move_ms ?? 0) / 1000 });

/** @param {number} sets */
const setsText = (sets) => (sets === 1 ? t("terms.single") : t("terms.sets", { n: sets }));

/** @param {number} seconds */
const clockText = (seconds) =>
  seconds > 60 && seconds % 60 === 0 ? t("terms.minutes", { n: seconds / 60 }) : t("terms.seconds", { n: seconds });

/** @type {(room: Room, view: RoomView) => Promise<void>} */
async function chooseTerms(room, view) {
  const terms = termsOf(view);
  const usual = (await connection.connected()).move_seconds;
  /** @type {(name: keyof typeof terms, values: number[], label: (value: number) => string) => HTMLElement} */
  const picker = (name, values, label) =>
    segmented({
      legend: t(`terms.choose.${name}`),
      values: [...new Set([...values, terms[name]])].sort((a, b) => a - b).map(String),
      value: String(terms[name]),
      label: (value) => label(Number(value)),
      onChange(value) {
        terms[name] = Number(value);
        room.request({ type: "set_terms", room: view.room, ...terms });
      },
    });
  const closed = new AbortController();
  const dialog = openDialog(
    t("terms.title"),
    closed.signal,
    picker("sets", SETS, setsText),
    picker("move_seconds", [...SECONDS, usual], clockText),
    previewsToggle(room, view),
    h("button", { class: "ui-button ui-primary", onclick: () => dialog.close() }, t("terms.done")),
  );
  dialog.addEventListener("close", () => closed.abort());
  room.changed.on((change) => change.view.status === "waiting" || closed.abort(), closed.signal);
  room.lost.on(() => closed.abort(), closed.signal);
  addEventListener("popstate", () => closed.abort(), { signal: closed.signal });
}

/**
 * Says what is chosen, and opens the choices.
 * @type {(room: Room, view: RoomView) => HTMLElement}
 */
export function termsButton(room, view) {
  const onclick = () => chooseTerms(room, room.view ?? view);
  const button = h("button", { class: "ui-button", "aria-haspopup": "dialog", onclick });
  function draw() {
    const { sets, move_seconds } = termsOf(room.view ?? view);
    fill(button, icon("settings"), t("terms.summary", { sets: setsText(sets), clock: clockText(move_seconds) }));
  }
  room.changed.on(draw);
  draw();
  return button;
}
