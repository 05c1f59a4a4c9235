// Asking the coach something whose answer comes in parts.

/** @import { ClientMessage, ServerMessage } from "protocol" */

import { t } from "../i18n.js";
import { messages, onConnected, send } from "../net/connection.js";
import { isPassing, refusalText } from "../net/errors.js";

const RETRY_MS = 2500;

/**
 * Keeps asking, through reconnections and whatever will pass, until `hear` has had the last part.
 * @param {ClientMessage} request
 * @param {object} listeners
 * @param {(message: ServerMessage) => boolean} listeners.hear Gets every message, and says whether that was the last.
 * @param {(why: string) => void} listeners.refused
 * @param {AbortSignal} signal
 */
export function consult(request, { hear, refused }, signal) {
  if (signal.aborted) return;
  const asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
  let timer = 0;
  function ask() {
    clearTimeout(timer);
    if (!asking.signal.aborted) send(request);
  }
  messages.on((message) => {
    if (message.type === "error" && message.request === request.type) {
      const { code } = message;
      refused(code === "game_running" || code === "rate_limited" ? t(`coach.${code}`) : refusalText(message));
      clearTimeout(timer);
      if (isPassing(message) || code === "game_running") timer = setTimeout(ask, RETRY_MS);
    } else if (hear(message)) asking.abort();
  }, asking.signal);
  onConnected(ask, asking.signal);
}
