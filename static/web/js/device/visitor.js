// A socket of its own, as a new player.

import { t } from "../i18n.js";
import { Connection } from "../net/connection.js";
import { hello } from "../net/identity.js";
import { openSocket } from "../net/socket.js";
import { FormError } from "../ui/form.js";

/**
 * @template Result
 * @param {(welcome: import("protocol").Welcome, connection: Connection) => Result} action
 */
export async function asVisitor(action) {
  const connection = new Connection({
    openSocket: () => openSocket({ ...hello(), token: undefined }),
    isOurs: () => true,
    timers: window,
    random: Math.random,
  });
  const opened = new Promise((resolve) => connection.stateChanged.on(resolve));
  connection.connect();
  try {
    await opened;
    if (!connection.welcome) throw new FormError(t("net.failed"));
    return await action(connection.welcome, connection);
  } finally {
    connection.stop();
  }
}
