// The search for an opponent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Me } from "../../static/web/js/net/me.js";
import { Search } from "../../static/web/js/net/search.js";
import { Network } from "./support/network.js";

const SEEKING = { type: "seeking", variant: "kalah", timeout_ms: 10_000 };
const NOBODY = { type: "no_opponent", variant: "kalah" };
const PAIRING = { type: "room", room: "new", you: 1, clock_ms: 60_000, status: "playing", players: [{}, {}] };
const ME = { type: "me", player: { id: "p" }, rooms: [] };

/** A search whose request has been sent. */
async function started() {
  const network = await Network.connected();
  const { connection, timers, socket } = network;
  const [player, paired, refused] = [{ away: false }, [], []];
  const me = new Me({ connection, timers, now: () => 0 });
  await socket.answer(socket.sent.pop(), ME);
  const isNewRoom = ({ room }) => room === "new";
  const search = new Search({ connection, me, timers, isAway: () => player.away, isNewRoom });
  search.paired.on(({ room }) => paired.push(room));
  search.refused.on(({ code }) => refused.push(code));
  search.start("kalah");
  return { network, timers, socket, search, player, paired, refused };
}

/** A search that the server has begun. */
async function running() {
  const all = await started();
  await all.socket.answer(all.socket.sent[0], SEEKING);
  return all;
}

test("a search learns its length from the server, and ends with a pairing", async () => {
  const { search, socket, paired } = await running();
  assert.deepEqual(search.state, { variant: "kalah", timeoutMs: 10_000 });
  await socket.receive(PAIRING, PAIRING);
  assert.deepEqual([search.state, paired, socket.types], [null, ["new"], ["keep_seeking"]]);
});

test("someone who was already waiting is the answer to the seek", async () => {
  const { search, socket, paired } = await started();
  await socket.answer(socket.sent[0], PAIRING);
  assert.deepEqual([search.state, paired], [null, ["new"]]);
});

test("a search goes on after nobody has come", async () => {
  const { search, socket, paired } = await running();
  await socket.receive(NOBODY);
  assert.equal(search.state.nobody, true);
  await socket.receive(PAIRING);
  assert.deepEqual([paired, socket.types], [["new"], ["keep_seeking"]]);
});

test("a pairing that overtakes the cancellation is still followed", async () => {
  const { search, socket, paired } = await running();
  search.stop();
  await socket.receive(PAIRING, { type: "seek_cancelled" });
  assert.deepEqual([socket.types, paired], [["keep_seeking", "cancel_seek"], ["new"]]);
});

test("late answers to a cancelled search don't end the next one", async () => {
  const { search, socket } = await started();
  search.stop();
  search.start("mangala");
  await socket.answer(socket.sent[0], SEEKING);
  await socket.receive({ type: "seek_cancelled" });
  await socket.answer(socket.sent[2], { ...SEEKING, timeout_ms: 7 });
  assert.deepEqual(search.state, { variant: "mangala", timeoutMs: 7 });
});

test("a search in another tab ends this one", async () => {
  const { search, socket } = await running();
  await socket.receive({ type: "seek_cancelled" });
  assert.equal(search.state, null);
});

test("a search leaves the queue while the player is away, and is taken up on return", async () => {
  const { search, socket, player, paired } = await running();
  for (const away of [true, true, false, false]) {
    player.away = away;
    search.update();
  }
  await socket.receive({ type: "seek_cancelled" });
  assert.deepEqual([search.state.variant, socket.types], ["kalah", ["keep_seeking", "cancel_seek", "keep_seeking"]]);
  await socket.answer(socket.sent[2], PAIRING);
  assert.deepEqual(paired, ["new"]);
});

test("a search outlasts a bot game, a slow game, a finished one and a watched one", async () => {
  const { search, socket, paired } = await running();
  const others = [{ players: [{}, { bot: "easy" }] }, { days: 3 }, { status: "finished" }, { you: null }];
  await socket.receive(...others.map((other) => ({ ...PAIRING, ...other })));
  assert.deepEqual([search.state.variant, paired], ["kalah", []]);
});

test("an invite, a game on one device, and a live game here or on another device each end a search", async () => {
  for (const frame of [
    { ...PAIRING, status: "waiting", clock_ms: null },
    { ...PAIRING, clock_ms: null },
    { ...PAIRING, room: "invite" },
    { ...ME, rooms: [{ live: true, clock_ms: 1 }] },
  ]) {
    const { search, socket, paired } = await running();
    await socket.receive(frame);
    assert.deepEqual([search.state, paired, socket.types], [null, [], ["keep_seeking", "cancel_seek"]]);
  }
});

test("a search goes on with a new socket, once that has shown no live game", async () => {
  const { network } = await running();
  await network.reconnect();
  assert.deepEqual(network.socket.types, ["follow_me"]);
  await network.socket.receive(ME, ME);
  assert.deepEqual(network.socket.types, ["follow_me", "keep_seeking"]);
});

test("a limit that names its cause ends the search", async () => {
  const { search, socket, refused } = await started();
  await socket.refuse(socket.sent[0], "rate_limited", { cause: "walked_out" });
  assert.deepEqual([search.state, refused], [null, ["rate_limited"]]);
});

test("a temporary refusal is retried after two seconds, and any other ends the search", async () => {
  const { search, socket, timers, refused } = await started();
  await socket.refuse(socket.sent[0], "unavailable");
  timers.advance(1999);
  assert.equal(socket.sent.length, 1);
  timers.advance(1);
  await socket.refuse(socket.sent[1], "game_running");
  assert.deepEqual([search.state, refused], [null, ["game_running"]]);
});

test("the retry of a stopped search does not repeat the next one", async () => {
  const { search, socket, timers } = await started();
  await socket.refuse(socket.sent[0], "rate_limited");
  search.stop();
  search.start("mangala");
  timers.advance(2000);
  assert.deepEqual(socket.types, ["keep_seeking", "cancel_seek", "keep_seeking"]);
});

test("a player who is barred while searching is told why", async () => {
  const { search, socket, refused } = await running();
  await socket.receive({ ...ME, barred: true }, { ...ME, barred: true });
  assert.deepEqual(socket.types, ["keep_seeking", "keep_seeking"]);
  await socket.refuse(socket.sent[1], "not_allowed", { cause: "barred" });
  assert.deepEqual([search.state, refused], [null, ["not_allowed"]]);
});
