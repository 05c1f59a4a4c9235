// The learning path: whom to play, what comes next, and what a browser hands to the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { carryOver, holdLesson } from "../../static/web/js/learn/carry.js";
import { causeHoles } from "../../static/web/js/learn/cause.js";
import { gains, nextStep, ownRung, puzzlesLeft, RUNGS } from "../../static/web/js/learn/path.js";
import { Network } from "./support/network.js";
import { contents, useStorage } from "./support/storage.js";

const LESSONS = [
  { id: "sowing", variant: "mangala" },
  { id: "kalah-sowing", variant: "kalah" },
];
const START = { lessons: 0, rung: null, puzzles: 0, puzzle_level: 1, learned: 0 };

/** `stars` and `losses` are by rung. */
function progressOf({ stars = {}, losses = {}, solved = 0, due = 0, puzzle = "p", ...rest } = {}) {
  const rungs = RUNGS.map((rung) => ({ rung, stars: stars[rung] ?? 0, losses: losses[rung] ?? 0 }));
  return {
    variant: "mangala",
    lessons: ["sowing"],
    rungs: rungs.filter((it) => it.stars || it.losses),
    next_rung: Math.min(12, Math.max(0, ...Object.keys(stars)) + 1),
    to_review: null,
    puzzles: { next: puzzle },
    practice: { due },
    now: { ...START, puzzles: solved },
    ...rest,
  };
}

test("the player's own rung is above the highest beaten, or where their stored level puts them", () => {
  for (const [level, record, rung] of [
    ["easy", {}, 1],
    ["easy", { losses: { 1: 9 } }, 1],
    ["easy", { stars: { 6: 1 }, losses: { 12: 1 } }, 7],
    ["hard", {}, 9],
    ["hard", { losses: { 9: 2 } }, 9],
    ["hard", { losses: { 9: 3, 8: 3 } }, 7],
    ["hard", { losses: { 9: 3 }, stars: { 8: 1 } }, 9],
    ["medium", { stars: { 5: 3 } }, 6],
  ]) {
    assert.equal(ownRung(progressOf(record), level), rung, JSON.stringify([level, record]));
  }
});

test("there is always one next step", () => {
  const everyStar = Object.fromEntries(RUNGS.map((rung) => [rung, 3]));
  for (const [record, step] of [
    [{ lessons: [], due: 1 }, "lesson sowing"],
    [{ variant: "kalah-strict" }, "lesson kalah-sowing"],
    [{ lessons: [], stars: { 3: 3 }, solved: 2 }, "rung 4"],
    [{}, "rung 1"],
    [{ to_review: "g", due: 1 }, "review g"],
    [{ due: 1 }, "practice"],
    [{ stars: { 1: 3 }, solved: 1 }, "puzzle"],
    [{ stars: { 1: 3 }, puzzle: null }, "rung 2"],
    [{ stars: { 1: 2 }, losses: { 2: 1 }, solved: 2 }, "puzzle"],
    [{ stars: { 1: 2 }, losses: { 2: 2 }, solved: 4 }, "rung 2"],
    [{ stars: { 1: 2 }, losses: { 2: 7 }, solved: 5 }, "stars 1"],
    [{ stars: { 1: 3 }, losses: { 2: 7 }, solved: 5 }, "rung 2"],
    [{ losses: { 1: 7 }, solved: 3 }, "rung 1"],
    [{ stars: { ...everyStar, 10: 2 }, solved: 24 }, "stars 10"],
    [{ stars: everyStar, solved: 24 }, "puzzle"],
    [{ stars: everyStar, puzzle: null }, "rung 12"],
  ]) {
    const progress = progressOf(record);
    const found = nextStep(progress, LESSONS, progress.next_rung);
    assert.equal(Object.values(found).join(" "), step, JSON.stringify(record));
  }
});

test("the path asks for two puzzles for each opponent beaten, and one for each of three losses", () => {
  const left = (record) => puzzlesLeft(progressOf({ stars: { 1: 3, 2: 1 }, ...record }), 3);
  assert.deepEqual(
    [left(), left({ solved: 4 }), left({ solved: 5 }), left({ solved: 4, losses: { 3: 9 } })],
    [4, 0, -1, 3],
  );
});

test("only what has gone up is told", () => {
  const earlier = { lessons: 3, rung: 2, puzzles: 5, puzzle_level: 3, learned: 0 };
  assert.deepEqual(gains({ earlier, now: { ...earlier, puzzle_level: 2 } }), []);
  assert.deepEqual(gains({ earlier, now: { ...earlier, rung: 4, puzzles: 7, puzzle_level: 4 } }), [
    { kind: "rung", n: 4 },
    { kind: "puzzles", n: 2 },
    { kind: "harder", n: 4 },
  ]);
});

test("a browser's progress goes to the server in parts, and stays until it is taken", async () => {
  const puzzles = Array.from({ length: 201 }, (_, n) => `p${n}`);
  useStorage({ lessons: ["trap", 7], puzzles });
  const { connection, socket } = await Network.connected();
  const carried = carryOver(connection);
  const noted = holdLesson("lap");
  await socket.answer(socket.sent[0], { type: "progress_imported" });
  await socket.answer(socket.sent[1], { type: "progress_imported" });
  await socket.refuse(socket.sent[2], "unavailable");
  await carried;
  assert.deepEqual(
    socket.sent.flatMap((it) => [...it.lessons, ...it.puzzles]),
    ["trap", ...puzzles],
  );
  assert.deepEqual(contents(), { lessons: ["lap"], puzzles: ["p200"] });
  noted();
  assert.deepEqual(contents(), { puzzles: ["p200"] });
});

test("a page from before a change of player doesn't take the new player's progress", async () => {
  useStorage({ adopted: 1, lessons: ["trap"] });
  const { connection, socket } = await Network.connected();
  await carryOver(connection);
  assert.deepEqual(socket.sent, []);
});

test("a lesson's wrong move lights the holes that its reason speaks of", () => {
  const move = (pit, path, more) => ({ steps: { pit, path, taken: [], ...more } });
  const answers = [{ move: move(5, [4, 5, 6], { again: true }) }, { move: move(6, [5, 6, 7, 8], { taken: [8] }) }];
  for (const [why, played, replies, holes] of [
    ["short", move(1, [0, 1, 2]), [], [2]],
    ["stays", move(3, [2, 3]), [], [2]],
    ["nothing-across", move(1, [1]), [], [1, 11]],
    ["spoils", move(4, [3, 4, 5, 6]), [], [4]],
    ["less", move(4, [3, 4, 5, 6, 7]), [], [8]],
    ["allows-even", move(2, [1, 2]), [move(6, [12, 0], { taken: [0] })], [0]],
    ["outrun", move(4, [4]), [move(6, [13], { sweep: {} })], [13]],
  ]) {
    assert.deepEqual(causeHoles({ why, move: played, replies }, { answers }), holes, why);
  }
});
