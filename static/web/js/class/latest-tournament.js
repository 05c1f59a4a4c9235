// Follows the class's latest tournament, which its pupils are in without ever having opened it.

/** @import { ClassTournament, TournamentView } from "protocol" */

import { LISTEN_MS, noteRound } from "../tournament/auto-join.js";
import { follow } from "../tournament/following.js";

/** @type {{ tournament: string, stop: AbortController } | undefined} */
let latest;

/** @param {ClassTournament | undefined} newest */
export function followLatest(newest) {
  if (newest?.tournament === latest?.tournament) return;
  latest?.stop.abort();
  latest = newest && { tournament: newest.tournament, stop: new AbortController() };
  if (!newest || !latest) return;
  const { tournament, stop } = latest;
  // A round that was left unfinished on another day is no news.
  let isNews = newest.created_at > Date.now() - LISTEN_MS;
  let rounds = Infinity;
  /** @param {TournamentView} view */
  function onView(view) {
    isNews ||= view.rounds.length > rounds;
    rounds = view.rounds.length;
    if (view.status === "finished") stop.abort();
    else if (isNews) noteRound(tournament, view);
  }
  stop.signal.addEventListener("abort", () => noteRound(tournament, null));
  follow(tournament, { brief: true, onView, onLost: () => stop.abort() }, stop.signal);
}
