// Private names, blocks, and the host's key.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Host, playerIdIn, problemsOf } from "../../static/web/js/admin/host.js";
import { Refused } from "../../static/web/js/api.js";
import { Me } from "../../static/web/js/net/me.js";
import { Blocks } from "../../static/web/js/safety/blocks.js";
import { Network } from "./support/network.js";
import { CODE } from "./support/sources.js";

const ME = { type: "me", player: { id: "p", name: "Ayşe" }, rooms: [] };
const [CAN, ECE] = [{ id: "c" }, { id: "e" }];

test("a public name is made private once on each socket, and no other name is sent", async () => {
  const network = await Network.connected();
  new Me({ ...network, now: () => 0 });
  await network.socket.receive({ ...ME, name_is: "public" }, { ...ME, name_is: "public" });
  assert.deepEqual(network.socket.types, ["follow_me", "set_private_name"]);
  assert.equal(network.socket.sent[1].name, "Ayşe");
  for (const name_is of ["private", "alias"]) {
    await network.reconnect();
    await network.socket.receive({ ...ME, name_is });
    assert.deepEqual(network.socket.types, ["follow_me"]);
  }
});

test("only a teacher's page sends a `rename`, which is of an entrant", () => {
  const senders = CODE.filter(({ path, text }) => path.endsWith(".js") && /type: "rename"/.test(text));
  assert.deepEqual(
    senders.filter(({ path }) => !path.includes("/organiser/")),
    [],
  );
});

test("the list of blocks changes only once the server has agreed, and is read again on a new socket", async () => {
  const network = await Network.connected();
  const { connection, socket } = network;
  const blocks = new Blocks(connection, new AbortController().signal);
  await socket.answer(socket.sent[0], { type: "blocks", players: [CAN] });

  const refused = assert.rejects(blocks.set(ECE, true), Refused);
  await socket.refuse(socket.sent[1], "unavailable");
  await refused;
  assert.ok(!blocks.has(ECE));
  blocks.set(ECE, true);
  await socket.answer(socket.sent[2], { type: "blocked" });
  assert.deepEqual(blocks.players, [ECE, CAN]);

  blocks.set(CAN, false);
  await socket.refuse(socket.sent[3], "player_not_found");
  assert.deepEqual(blocks.players, [ECE], "a deleted player is no longer blocked");
  await network.reconnect();
  await network.socket.answer(network.socket.sent[0], { type: "blocks", players: [] });
  assert.deepEqual(blocks.players, []);
});

/** A host whose site has the key "right". */
function hostWith(key) {
  const site = { key: "right", paths: [], actions: [] };
  const host = new Host(key, async (path, { headers, body }) => {
    site.paths.push(path);
    if (headers.Authorization !== `Bearer ${site.key}`) throw new Refused({ code: "not_allowed", cause: "wrong_key" });
    if (path.endsWith("/key")) return { key: Object.assign(site, { key: "new" }).key };
    if (body && !site.actions.includes(body)) site.actions.push(body);
    return path.includes("/players/") ? { id: "c", barred: site.actions.length > 0 } : { actions: [...site.actions] };
  });
  return { host, site };
}

test("an action says whether it changed anything, and the player who was looked up follows it", async () => {
  const { host } = hostWith("right");
  await host.refresh();
  await host.find("c");
  assert.equal(await host.act({ do: "bar", player: "c" }), true);
  assert.equal(host.found.barred, true);
  assert.equal(await host.act({ do: "bar", player: "c" }), false);
});

test("a replaced key is used from then on, and a refused one is dropped with all that it showed", async () => {
  const { host, site } = hostWith("right");
  await host.replaceKey();
  await host.refresh();
  assert.doesNotMatch(site.paths.join(), /right|new/);
  site.key = "another";
  await assert.rejects(host.refresh(), Refused);
  assert.deepEqual([host.key, host.view], [null, null]);
});

test("a player is found by the address of their page, however it was copied", () => {
  for (const text of ["ab12", " https://a.example/games/p/ab12#kalah\n", "a.example/p/ab12/?lang=tr"]) {
    assert.equal(playerIdIn(text), "ab12", text);
  }
  for (const text of ["", "Brave Fox", "https://a.example/g/ab12", "https://a.example/p/../key"]) {
    assert.equal(playerIdIn(text), undefined, text);
  }
});

test("each fault of the site is listed, the worst first", () => {
  const well = { storage: true, date: true, damaged_rooms: 0, failed_jobs: 0 };
  assert.deepEqual(problemsOf(well), []);
  assert.deepEqual(problemsOf({ ...well, failed_jobs: 3, storage: false }), [
    ["storage", 1],
    ["failed_jobs", 3],
  ]);
});
