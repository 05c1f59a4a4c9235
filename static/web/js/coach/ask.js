// Asking the coach something whose answer comes in parts.

/** @import { ClientMessage, Refusal, ServerMessage } from "protocol" */

import { isTemporary } from "../api.js";
import { t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { connection } from "../net/socket.js";

const RETRY_MS = 2500;

/**
 * Asks again after a reconnection or a temporary refusal, until the last part has come.
 * @param {ClientMessage} request
 * @param {object} listeners
 * @param {(message: ServerMessage) => boolean} listeners.onMessage Returns whether the frame was the last part.
 * @param {(why: string) => void} listeners.onRefused
 * @param {AbortSignal} signal
 */
export function askCoach(request, { onMessage, onRefused }, signal) {
  if (signal.aborted) return;
  const asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
  let timer = 0;

  function ask() {
    clearTimeout(timer);
    if (!asking.signal.aborted) connection.request(request, { once: true }).catch(({ refusal }) => refuse(refusal));
  }

  /** @param {Refusal} refusal */
  function refuse(refusal) {
    if (asking.signal.aborted) return;
    const { code } = refusal;
    onRefused(code === "game_running" || code === "rate_limited" ? t(`coach.${code}`) : refusalText(refusal));
    clearTimeout(timer);
    if (isTemporary(refusal) || code === "game_running") timer = setTimeout(ask, RETRY_MS);
  }

  connection.messages.on((message) => {
    // A later part can be refused too, and that refusal has no id.
    if (message.type === "error" && message.request === request.type) refuse(message);
    else if (onMessage(message)) asking.abort();
  }, asking.signal);
  connection.onConnected(ask, asking.signal);
}
