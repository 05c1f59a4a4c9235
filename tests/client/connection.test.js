// The connection and its retries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Network } from "./support/network.js";

test("nothing is sent before the welcome", async () => {
  const { connection, socket, states } = new Network();
  assert.equal(connection.send({ type: "ping" }), false);
  await socket.welcome();
  assert.equal(connection.send({ type: "cancel_seek" }), true);
  assert.deepEqual([socket.types, states], [["cancel_seek"], ["connected"]]);
});

test("the wait between tries doubles up to three seconds, and starts again after a welcome", async () => {
  const network = new Network();
  assert.deepEqual(
    Array.from({ length: 6 }, () => network.drop()),
    [250, 500, 1000, 2000, 3000, 3000],
  );
  await network.socket.welcome();
  assert.equal(network.drop(), 250);
});

test("chance makes each wait up to half shorter or longer", () => {
  assert.deepEqual([new Network(() => 0).drop(), new Network(() => 1).drop()], [125, 375]);
});

test("a socket that brings no welcome in ten seconds is given up", () => {
  const { timers, states, socket } = new Network();
  timers.advance(9999);
  assert.deepEqual(states, []);
  timers.advance(1);
  assert.deepEqual([states, socket.readyState], [["lost"], 3]);
});

test("three seconds of silence bring a ping, and five more without a frame end the socket", async () => {
  const { timers, socket, states } = await Network.connected();
  timers.advance(2999);
  assert.deepEqual(socket.types, []);
  timers.advance(1);
  assert.deepEqual(socket.types, ["ping"]);
  await socket.receive({ type: "pong" });
  timers.advance(7999);
  assert.deepEqual(states, ["connected"]);
  timers.advance(1);
  assert.deepEqual(states, ["connected", "lost"]);
});

test("a device that wakes gives its socket two seconds, or reconnects at once", async () => {
  const { connection, timers, sockets, states } = await Network.connected();
  connection.check();
  timers.advance(2000);
  assert.deepEqual([sockets[0].types, states], [["ping"], ["connected", "lost"]]);
  connection.check();
  connection.check();
  timers.advance(5000);
  assert.equal(sockets.length, 2);
});

test("a refused hello says why, and is tried again", async () => {
  for (const [code, state] of Object.entries({ rate_limited: "busy", unsupported_protocol: "outdated" })) {
    const { socket, sockets, states, timers } = new Network();
    await socket.receive({ type: "error", code });
    timers.advance(250);
    assert.deepEqual([states, sockets.length], [[state], 2]);
  }
});

test("a socket that was given up is no longer heard", async () => {
  const network = await Network.connected();
  const old = network.socket;
  network.drop();
  await old.welcome();
  assert.equal(network.connection.welcome, null);
});

test("a listener hears of this connection and each later one, until it is aborted", async () => {
  const network = await Network.connected();
  const [listening, names] = [new AbortController(), []];
  network.connection.onConnected(({ player }) => names.push(player.name), listening.signal);
  await network.reconnect();
  listening.abort();
  await network.reconnect();
  assert.deepEqual(names, ["Ayşe", "Ayşe"]);
});

test("the welcome follows a change of name", async () => {
  const { connection, socket } = await Network.connected();
  await socket.receive({ type: "renamed", player: { id: "p", name: "Can" } });
  assert.equal((await connection.connected()).player.name, "Can");
});

test("a connection whose token stops working says so once, and sends nothing as anybody else", async () => {
  const endings = [
    (network) => network.socket.close(4001),
    (network) => network.socket.close(4002),
    (network) => network.drop() && network.socket.receive({ type: "welcome", token: "another" }),
  ];
  for (const end of endings) {
    const network = await Network.connected();
    const { connection, sockets, timers } = network;
    let told = 0;
    connection.disowned.on(() => told++);
    connection.request({ type: "join", room: "r" });
    await end(network);
    const opened = sockets.length;
    timers.advance(60_000);
    connection.check();
    assert.deepEqual([told, sockets.length, connection.welcome], [1, opened, null]);
    assert.deepEqual(
      sockets.flatMap(({ types }) => types),
      ["join"],
    );
  }
});
