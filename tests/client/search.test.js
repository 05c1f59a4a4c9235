// The search for an opponent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Search } from "../../static/web/js/net/search.js";
import { Network } from "./support/network.js";

const SEEKING = { type: "seeking", variant: "kalah", timeout_ms: 10_000 };
const NOBODY = { type: "no_opponent", variant: "kalah" };
const PAIRING = { type: "room", room: "new", you: 1, clock_ms: 60_000 };

/** A search whose `seek` has been sent. */
async function started(options) {
  const network = await Network.connected();
  const { connection, timers, socket } = network;
  const [player, paired, refused] = [{ away: false }, [], []];
  const search = new Search({ connection, timers, isAway: () => player.away, isNewRoom: ({ room }) => room === "new" });
  search.paired.on(({ view, background }) => paired.push([view.room, background]));
  search.refused.on(({ code }) => refused.push(code));
  search.start("kalah", options);
  return { network, timers, socket, search, player, paired, refused };
}

/** A search that the server has begun. */
async function running(options) {
  const all = await started(options);
  await all.socket.answer(all.socket.sent[0], SEEKING);
  return all;
}

test("a search learns its length from the server, and ends with a pairing", async () => {
  const { search, socket, paired } = await running();
  assert.deepEqual(search.state, { variant: "kalah", background: false, timeoutMs: 10_000 });
  await socket.receive(PAIRING, PAIRING);
  assert.deepEqual([search.state, paired, socket.types], [null, [["new", false]], ["seek"]]);
});

test("someone who was already waiting is the answer to the seek", async () => {
  const { search, socket, paired } = await started();
  await socket.answer(socket.sent[0], PAIRING);
  assert.deepEqual([search.state, paired], [null, [["new", false]]]);
});

test("a search that found nobody is neither cancelled nor renewed by a reconnection", async () => {
  const { search, socket, network } = await running();
  await socket.receive(NOBODY);
  assert.equal(search.state.nobody, true);
  await network.reconnect();
  search.stop();
  assert.deepEqual([search.state, network.socket.types], [null, []]);
});

test("a pairing that overtakes the cancellation is still followed", async () => {
  const { search, socket, paired } = await running();
  search.stop();
  await socket.receive(PAIRING, { type: "seek_cancelled" });
  assert.deepEqual([socket.types, paired], [["seek", "cancel_seek"], [["new", false]]]);
});

test("late answers to a cancelled search don't end the next one", async () => {
  const { search, socket } = await started();
  search.stop();
  search.start("mangala");
  await socket.answer(socket.sent[0], SEEKING);
  await socket.receive({ type: "seek_cancelled" });
  await socket.answer(socket.sent[2], { ...SEEKING, timeout_ms: 7 });
  assert.deepEqual(search.state, { variant: "mangala", background: false, timeoutMs: 7 });
});

test("a search in another tab ends this one", async () => {
  const { search, socket } = await running();
  await socket.receive({ type: "seek_cancelled" });
  assert.equal(search.state, null);
});

test("a background search is renewed, but pauses while the player is away", async () => {
  const { search, socket, player, paired } = await running({ background: true });
  await socket.receive(NOBODY);
  search.resume();
  assert.equal(socket.sent.length, 2);
  player.away = true;
  await socket.receive(NOBODY);
  assert.equal(socket.sent.length, 2);
  player.away = false;
  search.resume();
  await socket.answer(socket.sent[2], PAIRING);
  assert.deepEqual(paired, [["new", true]]);
});

test("a search outlasts a new game with no clock and a watched one, but not the player's own game on a clock", async () => {
  const { search, socket, paired } = await running({ background: true });
  await socket.receive({ ...PAIRING, clock_ms: null }, { ...PAIRING, you: null });
  assert.notEqual(search.state, null);
  await socket.receive({ ...PAIRING, room: "invite" });
  assert.deepEqual([search.state, paired, socket.types], [null, [], ["seek", "cancel_seek"]]);
});

test("a search goes on with a new socket", async () => {
  const { network } = await running();
  await network.reconnect();
  assert.deepEqual(network.socket.types, ["seek"]);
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
  assert.deepEqual(socket.types, ["seek", "cancel_seek", "seek"]);
});
