// What a player is told of their rooms, and what the home page lists.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Calls } from "../../static/web/js/calls/calls.js";
import { waitText } from "../../static/web/js/format.js";
import { listing } from "../../static/web/js/home/listing.js";
import { Me } from "../../static/web/js/net/me.js";
import { Network } from "./support/network.js";

const CAN = { id: "c", name: "Can", alias: "Bold Fox", known: true, bot: null };
const ROOM = { status: "playing", opponent: CAN, needs_you: null, you: 0, game: "g", days: null, clock_ms: null };
const LIVE = { ...ROOM, room: "live", live: true };
const SLOW = { ...ROOM, room: "slow", days: 3 };
const BOT = { ...ROOM, room: "bot", opponent: { ...CAN, bot: "easy" }, needs_you: "move" };
const ASKED = { ...ROOM, room: "asked", status: "waiting", game: null, challenge: true };
const ASKING = { ...ASKED, room: "asking", you: 1, needs_you: "challenge" };

/** A tab on a device, whose storage outlasts it. */
async function openTab(device = {}) {
  const { connection, timers, socket } = await Network.connected();
  const me = new Me({ connection, timers, now: () => 0 });
  const tab = { at: null, socket };
  const storage = { read: () => device.memory ?? null, write: (memory) => (device.memory = memory) };
  const nameOf = (person) => (person?.known ? person.name : person?.alias) ?? "";
  tab.calls = new Calls({ me, connection, storage, nameOf, isAt: (room) => room === tab.at });
  tab.types = () => tab.calls.list.map(({ type }) => type);
  tab.told = async (...rooms) => {
    await socket.receive({ type: "me", player: { id: device.player ?? "p" }, rooms });
    return tab.types();
  };
  /** Answers the tab's latest look into a room. */
  tab.sawEnd = async (them = CAN) => {
    const join = socket.sent.findLast(({ type }) => type === "join");
    await socket.answer(join, { type: "room", room: join.room, players: [{}, them], result: { winner: 1 } });
    return tab.types();
  };
  return tab;
}

test("the most pressing call is first, and none is for a bot game or for the room on screen", async () => {
  const tab = await openTab();
  const rooms = [BOT, { ...SLOW, needs_you: "move" }, ASKING, { ...ASKED, needs_you: "guest" }];
  assert.deepEqual(await tab.told(...rooms), ["accepted", "challenge", "move"]);
  tab.at = "asking";
  assert.deepEqual(await tab.told(LIVE, ...rooms), ["clock", "accepted"], "a slow move waits for the live game");
});

test("a dismissed call stays away after a reload, but the next move calls again", async () => {
  const [device, move] = [{}, { ...SLOW, needs_you: "move" }];
  const tab = await openTab(device);
  await tab.told(move, ASKING);
  for (const call of tab.calls.list) tab.calls.dismiss(call);
  const later = await openTab(device);
  assert.deepEqual(await later.told(move, ASKING), []);
  await later.told(SLOW);
  assert.deepEqual(await later.told(move, ASKING), ["move"]);
});

test("the news of an ending keeps no name that a stranger typed", async () => {
  const device = {};
  const tab = await openTab(device);
  await tab.told(SLOW);
  await tab.told();
  await tab.sawEnd({ ...CAN, name: "Typed", known: false });
  const [{ name, ending }] = tab.calls.list;
  assert.deepEqual([name, ending.players[1].name], ["Bold Fox", "Bold Fox"]);
  assert.doesNotMatch(JSON.stringify(device.memory), /Typed/);
});

test("a game that ends without the player is news, until they visit it", async () => {
  const device = {};
  await (await openTab(device)).told(SLOW, BOT);
  const tab = await openTab(device);
  await tab.told();
  await tab.socket.refuse(tab.socket.sent.at(-1), "unavailable");
  assert.deepEqual(await tab.told(), []);
  assert.deepEqual(await tab.sawEnd(), ["ended"]);
  for (const at of ["slow", null]) {
    tab.at = at;
    tab.calls.refresh();
  }
  assert.deepEqual(await tab.told(), []);
});

test("a game is no news in any tab if one showed its end, nor to another player", async () => {
  const device = {};
  const [here, other] = [await openTab(device), await openTab(device)];
  here.at = "live";
  for (const tab of [here, other]) await tab.told(LIVE);
  for (const tab of [other, here]) await tab.told();
  await other.sawEnd();
  other.calls.refresh();
  assert.deepEqual(other.types(), []);
  await other.told(SLOW);
  device.player = "q";
  assert.deepEqual(await other.told(), []);
});

test("a challenge that has gone is news by its cause", async () => {
  for (const [cause, types] of Object.entries({ declined: ["declined"], expired: ["unanswered"], withdrawn: [] })) {
    const tab = await openTab();
    await tab.told(ASKED);
    await tab.told();
    await tab.socket.refuse(tab.socket.sent.at(-1), "room_not_found", { cause });
    assert.deepEqual(tab.types(), types);
  }
});

test("a game that is set aside as damaged is news", async () => {
  const tab = await openTab();
  await tab.told(SLOW);
  await tab.told();
  await tab.socket.refuse(tab.socket.sent.at(-1), "unavailable", { cause: "damaged" });
  assert.deepEqual(tab.types(), ["damaged"]);
});

test("a slow game that starts without its host is news, even if the guest opens", async () => {
  const tab = await openTab({ memory: "damaged" });
  await tab.told({ ...SLOW, status: "waiting", game: null, opponent: null });
  assert.deepEqual(await tab.told(SLOW), ["started"]);
});

test("home lists what waits for the player first, by deadline, and only two of a hundred bot games", () => {
  const move = (deadline) => ({ ...SLOW, room: `move ${deadline}`, needs_you: "move", deadline });
  const board = { ...ASKED, room: "board", challenge: false };
  const entries = listing([...Array(100).fill(BOT), SLOW, board, move(9), move(2), LIVE], (room) => room === board);
  assert.deepEqual(
    entries.map(({ room }) => room.room),
    ["live", "move 2", "move 9", "board", "slow", "bot", "bot"],
  );
});

test("a wait is said in one unit", () => {
  assert.deepEqual(
    [0, 45_000, 119_000, 86_400_000].map((ms) => waitText(ms, "en")),
    ["1 second", "45 seconds", "2 minutes", "24 hours"],
  );
});
