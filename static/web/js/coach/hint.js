// A hint in a game against the computer: a ring on the pit, the reason, and what follows.

/** @import { Advice, IdeaView, RoomView, ServerMessage } from "protocol" */
/** @import { GameScreen } from "../room/game-screen.js" */

import { announce, toast } from "../announce.js";
import { pitHole } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { can } from "../room/room.js";
import { certainty, ideaText } from "./text.js";
import { watchLine } from "./watch.js";

/** Ends the hint that is shown or being fetched. */
let current = new AbortController();

/**
 * @param {GameScreen} screen
 * @param {RoomView} view
 * @param {{ advice: Advice, idea: IdeaView }} hint
 * @param {AbortSignal} signal Aborted when the hint ends.
 * @returns {HTMLElement[]} Its words, and the button that plays its line.
 */
function presentHint({ room, board, offerMoves, signal: page }, view, { advice, idea }, signal) {
  const { seat, pit } = idea.line[0].steps;
  const proven = advice.choices.every(({ value }) => value.proven);
  const words = `${t(`analysis.best.${certainty({ proven })}`, { pit })} ${ideaText(idea)}`;
  const [text, button] = [h("p"), h("button", { class: "ui-button", onclick: toggle })];
  /** @type {(() => void) | null} */
  let stop = null;

  function advise() {
    setText(text, words);
    setText(button, t("watch.short"));
    board.highlight([pitHole(seat, pit)]);
  }

  function restore() {
    stop = null;
    const now = room.view ?? view;
    board.show(now, now.last);
    offerMoves();
    if (!signal.aborted) advise();
  }

  function toggle() {
    if (stop || room.moving) return stop?.();
    stop = watchLine(board, view, idea.line, restore, page);
    setText(text, t("watch.title", { pit }));
    setText(button, t("watch.stop"));
  }

  // A frame offers the pits again, so the board must be the game's own by then.
  connection.messages.on(({ type }) => type === "room" && stop?.(), signal);
  signal.addEventListener("abort", () => stop?.());
  advise();
  announce(words);
  return [text, button];
}

/** @param {GameScreen} screen */
export async function showHint(screen) {
  const { room, board, layout, signal } = screen;
  await loadTexts("coach");
  const { view } = room;
  if (signal.aborted || !view || !can(view, "hint")) return;
  const { round, ply } = view;
  current.abort();
  const hint = new AbortController();
  current = hint;
  // It takes the place of the status, and so covers nothing.
  const shown = h("div", { class: "game-hint", "data-root-class": "game-has-hint" }, t("coach.thinking"));
  layout.panel.prepend(shown);
  hint.signal.addEventListener("abort", () => {
    if (shown.contains(document.activeElement)) board.focus();
    shown.remove();
    board.highlight([]);
  });
  signal.addEventListener("abort", () => hint.abort(), { signal: hint.signal });

  connection.messages.on((/** @type {ServerMessage} */ message) => {
    const now = room.view;
    // The advice comes after the request's answer, so its refusal has no id. A new socket never gets the advice.
    const isRefused = message.type === "error" && message.request === "hint";
    if (isRefused) toast(refusalText(message));
    const isLost = isRefused || message.type === "welcome";
    if (isLost || now?.round !== round || now.ply !== ply || now.result) return hint.abort();
    if (message.type !== "hint" || message.room !== now.room || message.ply !== ply) return;
    const { advice, idea } = message;
    if (advice && idea) fill(shown, ...presentHint(screen, view, { advice, idea }, hint.signal));
  }, hint.signal);
  if (!(await room.request({ type: "hint", room: view.room, round, ply }))) hint.abort();
}
