// The page's one search. It outlives pages and reloads, since it can go on behind a game with the computer.

import { toast } from "../announce.js";
import { t } from "../i18n.js";
import { CHOICES } from "../settings.js";
import { readStored, writeStored } from "../storage.js";
import { refusalText } from "./errors.js";
import { goToRoom, isNewRoom } from "./rooms.js";
import { Search } from "./search.js";
import { connection, isHiddenOnPhone } from "./socket.js";

export const search = new Search({ connection, timers: window, isAway: isHiddenOnPhone, isNewRoom });

export function startMatchmaking() {
  const variant = CHOICES.variant.find((known) => known === readStored("search", "sessionStorage"));
  search.changed.on(() =>
    writeStored("search", search.state?.background ? search.state.variant : null, "sessionStorage"),
  );
  search.refused.on((refusal) => toast(refusalText(refusal)));
  search.paired.on(({ view, background }) => {
    toast(t(background ? "search.found.bot" : "search.found", { name: view.players[view.you ? 0 : 1]?.name ?? "" }));
    goToRoom(view);
  });
  document.addEventListener("visibilitychange", () => search.resume());
  if (variant) search.start(variant, { background: true });
}
