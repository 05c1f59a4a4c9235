// A hint in a game against the computer: a ring on the pit, and the reason.

/** @import { ServerMessage } from "protocol" */
/** @import { Table } from "../room/game-screen.js" */

import { notice, toast } from "../announce.js";
import { pitHole } from "../board/holes.js";
import { loadWords, t } from "../i18n.js";
import { messages, send } from "../net/connection.js";
import { certainty, reasonText, worthText } from "./text.js";

/** Ends the hint that is on show, or on its way. */
let current = new AbortController();

/** @param {Table} table */
export async function showHint({ room, board, signal }) {
  await loadWords("coach");
  const { view } = room;
  if (signal.aborted || !view || view.turn === null || view.turn !== view.you) return;
  const { round, ply, turn } = view;
  current.abort();
  if (!send({ type: "hint", room: view.room, round, ply })) return toast(t("error.hello_required"));

  const hint = new AbortController();
  current = hint;
  let shown = notice(t("coach.thinking"), "hint");
  hint.signal.addEventListener("abort", () => {
    shown.remove();
    board.highlight([]);
  });
  signal.addEventListener("abort", () => hint.abort(), { signal: hint.signal });

  /** @param {ServerMessage} message */
  function hear(message) {
    const now = room.view;
    // The room shows a refusal itself, and a new socket knows nothing of the request.
    const isLost = message.type === "welcome" || (message.type === "error" && message.request === "hint");
    if (isLost || now?.round !== round || now.ply !== ply || now.result) return hint.abort();
    if (message.type !== "hint" || message.room !== now.room || message.ply !== ply || !message.advice) return;
    const { choices, merit } = message.advice;
    const { pit, value } = choices[0];
    const opening = t(`analysis.best.${certainty({ ...value, proven: choices.every((it) => it.value.proven) })}`, {
      pit,
    });
    shown = notice(`${opening} ${reasonText("merit", merit)} ${t("hint.worth", { worth: worthText(value) })}`, "hint");
    board.highlight([pitHole(turn, pit)]);
  }
  messages.on(hear, hint.signal);
}
