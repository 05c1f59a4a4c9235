// A tap that needs the server, made while there may be no connection.

/** @import { Welcome } from "protocol" */

import { toast } from "../announce.js";
import { t } from "../i18n.js";
import { attempt } from "./errors.js";
import { connection } from "./socket.js";

const PATIENCE_MS = 5000;

/**
 * Runs the action once connected, or says that it wasn't done. Further taps meanwhile do nothing.
 * @template Result
 * @param {(welcome: Welcome) => Result} action
 * @param {AbortSignal} signal
 */
export function whenOnline(action, signal) {
  return attempt(async () => {
    if (!connection.welcome) toast(t("net.waiting"));
    /** @type {Promise<undefined>} */
    const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const welcome = await Promise.race([connection.connected(), timeout]);
    if (!welcome) toast(t("net.failed"));
    return welcome && !signal.aborted ? action(welcome) : undefined;
  });
}
