// Links for other devices.

import { BASE } from "../router.js";
import { connection } from "./socket.js";

/** @param {string} link */
export const isLoopback = (link) =>
  /^(localhost|.+\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(new URL(link).hostname);

/**
 * A page's address as another device should open it.
 * @param {string} path
 */
export async function publicLink(path) {
  const { public_url, network_url } = await connection.connected();
  return new URL(path, public_url ?? (isLoopback(BASE.href) ? network_url : null) ?? BASE).href;
}
