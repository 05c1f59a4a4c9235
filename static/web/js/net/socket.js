// The page's one connection, on a real WebSocket.

import { Connection } from "./connection.js";
import { hello, saveIdentity } from "./identity.js";
import { Me } from "./me.js";

/** @param {string} [token] By default, this browser's. */
export function openSocket(token) {
  const socket = new WebSocket(new URL("ws", document.baseURI).href.replace(/^http/, "ws"));
  const first = JSON.stringify(hello(token));
  socket.onopen = () => socket.send(first);
  return socket;
}

export const connection = new Connection({ openSocket, timers: window, random: Math.random });
export const me = new Me({ connection, timers: window, now: () => performance.now() });

/** A hidden tab on a desktop can still alert its player with a sound and a title. A hidden tab on a phone can't. */
export const isHiddenOnPhone = () => document.hidden && matchMedia("(pointer: coarse)").matches;

export function startConnection() {
  const check = () => document.hidden || connection.check();
  connection.onConnected(saveIdentity);
  connection.connect();
  addEventListener("online", check);
  addEventListener("offline", check);
  document.addEventListener("visibilitychange", check);
}
