// The players on a device, and their things.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device } from "../../static/web/js/device/device.js";
import { arrange, setForgetting } from "../../static/web/js/device/shelves.js";
import { collectData } from "../../static/web/js/profile/collect-data.js";
import { writeStored } from "../../static/web/js/storage.js";
import { Network } from "./support/network.js";
import { contents, useStorage } from "./support/storage.js";

const [AYSE, CAN, ECE] = ["ayse", "can", "ece"].map((id) => ({ id, token: `${id}'s` }));
const SPARE = { id: AYSE.id, token: "spare" };

/** A device whose cookie holds `players`, the first of them playing. `gone` says, by token, why one doesn't work. */
function deviceWith({ players = [], forget = false, gone = {} }) {
  const owner = ({ id, token }) => (gone[token] ? { status: gone[token] } : { status: "known", player: { id } });
  const cookie = { players, playing: players[0] ?? null, forget };
  return new Device(async (route, body) => (route === "cookie" ? cookie : body.map(owner)));
}

const ids = ({ members }) => members.map(({ id }) => id);

test("a switch puts every key of a player by, even an unknown one, and brings it back", () => {
  const hers = { lessons: ["trap"], settings: { theme: "dark" }, invented_later: 1 };
  useStorage({ ...hers, identity: AYSE, language: "tr" }, { search: "kalah" });
  arrange({ playing: CAN, others: [AYSE] });
  assert.deepEqual(contents(), { language: "tr", identity: CAN, others: [AYSE], shelves: { ayse: hers } });
  assert.deepEqual(contents("sessionStorage"), {});

  writeStored("puzzles", ["one"]);
  arrange({ playing: AYSE, others: [CAN] });
  const shelves = { can: { puzzles: ["one"] } };
  assert.deepEqual(contents(), { ...hers, language: "tr", identity: AYSE, others: [CAN], shelves });
});

test("nothing is left of a player who goes, whether or not they were playing", () => {
  useStorage({ identity: AYSE, others: [CAN, ECE], lessons: ["trap"], shelves: { can: { csv: "comma" } } });
  arrange({ playing: null, others: [ECE] });
  assert.deepEqual(contents(), { others: [ECE] });
});

test("things that have no owner go to the one who plays", () => {
  useStorage({ lessons: ["trap"] });
  arrange({ playing: AYSE, others: [] });
  assert.deepEqual(contents(), { lessons: ["trap"], identity: AYSE });
});

test("a device that forgets keeps nothing of anyone in the storage that lasts", () => {
  const theirs = { identity: AYSE, others: [CAN], lessons: ["trap"], shelves: { can: { csv: "comma" } } };
  useStorage({ ...theirs, language: "tr" });
  setForgetting(true);
  writeStored("puzzles", ["one"]);
  assert.deepEqual(contents(), { language: "tr", forget: true });
  setForgetting(false);
  assert.deepEqual([contents(), contents("sessionStorage")], [{ ...theirs, puzzles: ["one"], language: "tr" }, {}]);
});

test("a page writes nothing once another tab has changed players", () => {
  useStorage({ identity: CAN, adopted: 1 });
  writeStored("lessons", ["trap"]);
  assert.deepEqual(contents(), { identity: CAN, adopted: 1 });
});

test("the cookie and storage each make up for the other, and damage is passed over", async () => {
  useStorage();
  const erased = await deviceWith({ players: [CAN, AYSE] }).read();
  assert.deepEqual(erased.plan(erased.current), { playing: CAN, others: [AYSE], remove: [] });

  useStorage({ identity: AYSE, others: [null, { token: 7 }, ECE] });
  const both = await deviceWith({ players: [CAN, AYSE] }).read();
  assert.deepEqual([both.current.id, ids(both)], ["ayse", ["ayse", "can", "ece"]]);
});

test("a tab that comes back after the browser has forgotten everyone is emptied", async () => {
  useStorage({ forget: true }, { identity: AYSE, others: [CAN], lessons: ["trap"] });
  const device = deviceWith({ forget: true });
  const roster = await device.read();
  await device.apply(roster.plan(roster.current));
  assert.deepEqual([ids(roster), contents("sessionStorage")], [[], {}]);
});

test("a token that has stopped working is explained, and goes at the next change", async () => {
  for (const loss of ["deleted", "replaced", "unknown"]) {
    useStorage({ identity: AYSE });
    const roster = await deviceWith({ players: [AYSE, CAN], gone: { [AYSE.token]: loss } }).read();
    assert.deepEqual([roster.current, roster.loss, roster.hasLostOthers], [null, loss, false]);
    assert.deepEqual(roster.plan(CAN), { playing: CAN, others: [], remove: [AYSE.token] });

    useStorage({ identity: CAN });
    const other = await deviceWith({ players: [CAN, AYSE], gone: { [AYSE.token]: loss } }).read();
    assert.deepEqual([other.loss, other.hasLostOthers], [undefined, loss !== "unknown"]);
  }
});

test("a spare token waits while the old one works, takes over once it doesn't, and goes with its player", async () => {
  useStorage({ identity: AYSE, others: [{ id: AYSE.id, token: "an earlier spare" }] });
  await deviceWith({}).keepSpare(SPARE);
  const before = await deviceWith({ gone: { spare: "replaced" } }).read();
  assert.deepEqual(before.plan(before.current), { playing: AYSE, others: [SPARE], remove: [] });
  assert.deepEqual(before.plan(null, AYSE.id).remove, [AYSE.token, SPARE.token]);

  const after = await deviceWith({ gone: { [AYSE.token]: "replaced" } }).read();
  assert.deepEqual(after.plan(after.current), { playing: SPARE, others: [], remove: [AYSE.token] });
});

test("a replaced token isn't kept as a spare when another tab finishes the change meanwhile", async () => {
  useStorage({ identity: AYSE, others: [SPARE] });
  const reading = deviceWith({ players: [AYSE, SPARE], gone: { [AYSE.token]: "replaced" } }).read();
  arrange({ playing: SPARE, others: [] });
  const roster = await reading;
  assert.deepEqual(roster.plan(roster.current), { playing: SPARE, others: [], remove: [AYSE.token] });
});

test("a change that the cookie refuses leaves storage as it was", async () => {
  useStorage({ identity: AYSE, lessons: ["trap"] });
  const device = new Device(() => Promise.reject(new Error("offline")));
  await assert.rejects(device.apply({ playing: CAN, others: [], remove: [AYSE.token] }));
  await assert.rejects(device.setForgetting(true));
  assert.deepEqual(contents(), { identity: AYSE, lessons: ["trap"] });
});

test("a player's data is every page and what the browser holds, with no secret and nothing of anyone else", async () => {
  const organised = [{ tournament: "t", key: "secret", name: "5-A" }];
  useStorage({ identity: AYSE, others: [CAN], shelves: { can: { csv: "comma" } }, lessons: ["trap"], organised });
  writeStored("classes", [{ class: "c", key: "secret", name: "5-B" }]);
  const { connection, socket } = await Network.connected();
  const collected = collectData(connection);
  await socket.answer(socket.sent[0], { data: { account: {}, learning: {}, games: [1], rated_games: [2] }, next: "a" });
  await socket.answer(socket.sent[1], { data: { games: [3], rated_games: [4] }, next: null });
  assert.equal(socket.sent[1].before, "a");
  assert.deepEqual(JSON.parse(JSON.stringify(await collected)), {
    account: {},
    learning: {},
    games: [1, 3],
    rated_games: [2, 4],
    device: {
      lessons: ["trap"],
      organised: [{ tournament: "t", name: "5-A" }],
      classes: [{ class: "c", name: "5-B" }],
    },
  });
});
