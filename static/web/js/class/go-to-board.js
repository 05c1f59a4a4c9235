// Takes a pupil to the board that their teacher has given them, by pairing everyone or in a class's tournament.

import { isBoard } from "../game/players.js";
import { boardPaths, isAtRoom, roomPath } from "../net/rooms.js";
import { connection, isHiddenOnPhone, me } from "../net/socket.js";
import { BASE, navigate, navigated } from "../router.js";
import { autoJoin, openBoardPath } from "../tournament/auto-join.js";
import { fetchView } from "../tournament/following.js";

/** The teacher's pages, and those where the next pupil may be typing a code. */
const UNDISTURBED = /^(c|c\/.+|t|t\/.+\/(organise|live))$/;

/** Each room is joined only once, so that a pupil can leave it. */
const handled = new Set();

/** @param {string} room Nobody has opened its tournament on this device, and a room doesn't name its own. */
async function joinTournamentOf(room) {
  const { tournaments } = await connection.request({ type: "list_tournaments", organised: [] });
  for (const { tournament } of tournaments.filter(({ status }) => status === "playing")) {
    const view = await fetchView(tournament, { brief: true });
    if (view && openBoardPath(view)?.endsWith(room)) return autoJoin(tournament);
  }
}

function check() {
  const here = location.pathname.slice(BASE.pathname.length);
  const board = me.rooms.find((it) => isBoard(it) && it.status === "waiting" && !handled.has(it.room));
  // The clock starts once both are at the board, so a hidden phone doesn't join.
  if (!board || !me.pupil || me.liveGame || isHiddenOnPhone() || UNDISTURBED.test(here)) return;
  const { room, paired } = board;
  handled.add(room);
  if (isAtRoom(room) || boardPaths.has(room)) return;
  // Going back doesn't lead through every board of the lesson.
  if (paired) navigate(roomPath(room), { replace: /(^|\/)r\//.test(here) });
  else joinTournamentOf(room).catch(() => handled.delete(room));
}

export function goToBoards() {
  me.changed.on(check);
  navigated.on(check);
  document.addEventListener("visibilitychange", check);
  check();
}
