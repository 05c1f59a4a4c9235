import { fetchReplay } from "../api.js";
import { SEATS } from "../board/holes.js";
import { seenPlayers } from "../net/rooms.js";

/**
 * A replay is public, so it has aliases. Someone who comes from the room or from "My games" keeps their friend's name.
 * @param {string} game
 */
export async function loadReplay(game) {
  const replay = await fetchReplay(game);
  const { players } = replay.record;
  for (const seat of SEATS) {
    const seen = seenPlayers.get(game)?.[seat];
    if (seen?.known && !players[seat].deleted) players[seat] = seen;
  }
  return replay;
}
