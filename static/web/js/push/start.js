// The part of Web Push that every page loads.

import { connection } from "../net/socket.js";
import { readStored } from "../storage.js";

export function startPush() {
  // A page with no subscription says so too: nothing is sent to the phone of someone who is playing on a laptop.
  const report = () => connection.welcome?.push && connection.send({ type: "set_looking", looking: !document.hidden });
  connection.onConnected(report);
  document.addEventListener("visibilitychange", report);
  if (readStored("push")) import("./subscription.js").then(({ keepCurrent }) => keepCurrent());
}

/** @type {import("../room/game-screen.js").Part} */
export const pushOffer = ({ signal }) => ({
  shown({ view, before }) {
    const hasMoved = before?.turn === view.you && view.turn !== view.you && !view.result;
    if (view.days && hasMoved) import("./offer.js").then(({ offerAfterMove }) => offerAfterMove(signal));
  },
});
