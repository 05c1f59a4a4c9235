// A hint in a game against the computer: a ring on the pit, and the reason.

/** @import { ServerMessage } from "protocol" */
/** @import { GameScreen } from "../room/game-screen.js" */

import { announce, toast } from "../announce.js";
import { pitHole } from "../board/holes.js";
import { h, setText } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { can } from "../room/room.js";
import { certainty, reasonText, valueText } from "./text.js";

/** Ends the hint that is shown or being fetched. */
let current = new AbortController();

/** @param {GameScreen} screen */
export async function showHint({ room, board, layout, signal }) {
  await loadTexts("coach");
  const { view } = room;
  if (signal.aborted || !view || view.turn === null || !can(view, "hint")) return;
  const { round, ply, turn } = view;
  current.abort();
  const hint = new AbortController();
  current = hint;
  // It takes the place of the status, and so covers nothing.
  const shown = h("p", { class: "game-hint", "data-root-class": "game-has-hint" }, t("coach.thinking"));
  layout.panel.prepend(shown);
  hint.signal.addEventListener("abort", () => {
    shown.remove();
    board.highlight([]);
  });
  signal.addEventListener("abort", () => hint.abort(), { signal: hint.signal });

  /** @param {ServerMessage} message */
  function onMessage(message) {
    const now = room.view;
    // The advice comes after the request's answer, so its refusal has no id. A new socket never gets the advice.
    const isRefused = message.type === "error" && message.request === "hint";
    if (isRefused) toast(refusalText(message));
    const isLost = isRefused || message.type === "welcome";
    if (isLost || now?.round !== round || now.ply !== ply || now.result) return hint.abort();
    if (message.type !== "hint" || message.room !== now.room || message.ply !== ply || !message.advice) return;
    const { choices, merit } = message.advice;
    const { pit, value } = choices[0];
    const opening = t(`analysis.best.${certainty({ ...value, proven: choices.every((it) => it.value.proven) })}`, {
      pit,
    });
    setText(shown, `${opening} ${reasonText("merit", merit)} ${t("hint.worth", { worth: valueText(value) })}`);
    announce(shown.textContent);
    board.highlight([pitHole(turn, pit)]);
  }
  connection.messages.on(onMessage, hint.signal);
  if (!(await room.request({ type: "hint", room: view.room, round, ply }))) hint.abort();
}
