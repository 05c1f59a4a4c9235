// The page's one connection, on a real WebSocket.

import { Connection } from "./connection.js";
import { doubtIdentity, findIdentity, hello, isOurs, saveIdentity } from "./identity.js";
import { Me } from "./me.js";

export function openSocket(message = hello()) {
  const socket = new WebSocket(new URL("ws", document.baseURI).href.replace(/^http/, "ws"));
  socket.onopen = () => socket.send(JSON.stringify(message));
  return socket;
}

export const connection = new Connection({ openSocket, isOurs, timers: window, random: Math.random });
export const me = new Me({ connection, timers: window, now: () => performance.now() });

/** A hidden tab on a desktop can still alert its player with a sound and a title. A hidden tab on a phone can't. */
export const isHiddenOnPhone = () => document.hidden && matchMedia("(pointer: coarse)").matches;

export async function startConnection() {
  await findIdentity();
  const check = () => document.hidden || connection.check();
  connection.onConnected(saveIdentity);
  connection.disowned.on(doubtIdentity);
  connection.connect();
  addEventListener("online", check);
  addEventListener("offline", check);
  document.addEventListener("visibilitychange", check);
}
