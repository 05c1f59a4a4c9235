// Matching answers to requests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Refused } from "../../static/web/js/api.js";
import { Network } from "./support/network.js";

const games = (next) => ({ type: "games", games: [], next });

test("the answer is the frame just before done, and not an earlier one of its type", async () => {
  const { connection, socket } = await Network.connected();
  const answer = connection.request({ type: "play_local", variant: "kalah" });
  await socket.receive({ type: "room", room: "other" });
  await socket.answer(socket.sent[0], { type: "room", room: "new" });
  await socket.receive({ type: "room", room: "later" });
  assert.equal((await answer).room, "new");
});

test("of two requests of one type, one is refused and the other answered", async () => {
  const { connection, socket } = await Network.connected();
  const outcomes = Promise.allSettled(["a", "b"].map((before) => connection.request({ type: "my_games", before })));
  await socket.refuse(socket.sent[0], "rate_limited");
  await socket.answer(socket.sent[1], games("c"));
  const [{ reason }, { value }] = await outcomes;
  assert.ok(reason instanceof Refused);
  assert.deepEqual([reason.refusal.code, value.next], ["rate_limited", "c"]);
});

test("listeners get answers and unasked errors, but neither done nor a request's refusal", async () => {
  const { connection, socket } = await Network.connected();
  const heard = [];
  connection.messages.on(({ type, code }) => heard.push(code ?? type));
  const outcomes = Promise.allSettled([0, 1].map(() => connection.request({ type: "my_games" })));
  await socket.receive({ type: "error", code: "unavailable", request: "my_games" });
  await socket.answer(socket.sent[0], games(null));
  await socket.refuse(socket.sent[1], "rate_limited");
  assert.deepEqual(heard, ["unavailable", "games"]);
  assert.deepEqual(
    (await outcomes).map(({ status }) => status),
    ["fulfilled", "rejected"],
  );
});

test("a request waits for a socket, and is sent on each new one until it is answered", async () => {
  const network = new Network();
  const answer = network.connection.request({ type: "my_games" });
  await network.socket.welcome();
  await network.reconnect();
  await network.socket.answer(network.socket.sent[0], games("x"));
  await network.reconnect();
  assert.equal((await answer).next, "x");
  assert.deepEqual(
    network.sockets.map(({ types }) => types),
    [["my_games"], ["my_games"], []],
  );
});

test("waiting requests keep their order, ahead of one that is made on connecting", async () => {
  const { connection, socket } = new Network();
  connection.onConnected(() => connection.request({ type: "join", room: "r" }));
  connection.request({ type: "rename", name: "Can" });
  connection.request({ type: "my_games" });
  await socket.welcome();
  assert.deepEqual(socket.types, ["rename", "my_games", "join"]);
});

test("a request made once gives null without a socket or when it is lost, and is never repeated", async () => {
  const network = new Network();
  const resign = () => network.connection.request({ type: "resign", room: "r", round: 1 }, { once: true });
  assert.equal(await resign(), null);
  await network.socket.welcome();
  const answer = resign();
  await network.reconnect();
  assert.equal(await answer, null);
  assert.deepEqual(
    network.sockets.map(({ types }) => types),
    [["resign"], []],
  );
});
