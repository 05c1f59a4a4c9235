// The server's HTTP routes, and its refusals.

/** @import { Lobby, PositionView, QrCode, Refusal, Replay, Variant } from "protocol" */

/** @type {(refusal: Refusal) => boolean} Whether the same request may succeed in a moment. */
export const isTemporary = ({ code, cause }) => (code === "unavailable" || code === "rate_limited") && !cause;

/** A refusal by the server, over HTTP or the socket. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function fetchJson(path, options) {
  const response = await fetch(path, options);
  const body = await response.json();
  if (!response.ok) throw new Refused(body);
  return body;
}

/** @returns {Promise<Lobby>} */
export const fetchLobby = () => fetchJson("api/lobby");

/** @type {(game: string) => Promise<Replay>} */
export const fetchReplay = (game) => fetchJson(`api/games/${game}/replay`);

/** @type {(variant: Variant, position: string) => Promise<PositionView>} */
export const fetchPosition = (variant, position) =>
  fetchJson(`api/position?${new URLSearchParams({ variant, position })}`);

/** @type {(text: string) => Promise<QrCode>} */
export const fetchQrCode = (text) => fetchJson("api/qr", { method: "POST", body: text });
