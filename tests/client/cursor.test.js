// The replay's cursor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Cursor } from "../../static/web/js/replay/cursor.js";

function newCursor(length = 3) {
  const plies = Array.from({ length }, (_, i) => ({ steps: `move ${i + 1}`, after: `position ${i + 1}` }));
  const calls = [];
  const board = {
    finishAnimations: () => calls.push("finish"),
    play: (steps, after) => calls.push(`play ${steps} to ${after}`),
    show: (position, last) => calls.push(`show ${position} after ${last ?? "nothing"}`),
  };
  const cursor = new Cursor({ start: "start", plies }, board);
  cursor.moved.on(() => calls.push(`at ${cursor.ply}`));
  /** Returns what the board and the listener were told. */
  function goTo(...to) {
    cursor.goTo(...to);
    return calls.splice(0);
  }
  return { cursor, goTo };
}

test("one step forward is animated, after any earlier animation is finished", () => {
  assert.deepEqual(newCursor().goTo(1), ["finish", "play move 1 to position 1", "at 1"]);
});

test("any other step is a jump that marks the last move", () => {
  const { goTo } = newCursor();
  assert.deepEqual(goTo(2), ["finish", "show position 2 after move 2", "at 2"]);
  assert.deepEqual(goTo(1), ["finish", "show position 1 after move 1", "at 1"]);
  assert.deepEqual(goTo(0), ["finish", "show start after nothing", "at 0"]);
});

test("the cursor stops at each end, where a further step does nothing", () => {
  const { cursor, goTo } = newCursor();
  assert.deepEqual(goTo(-1), []);
  goTo(99);
  assert.deepEqual([cursor.ply, cursor.position, goTo(4)], [3, "position 3", []]);
});

test("a jump that is asked for is never animated, and draws even the current ply", () => {
  const { goTo } = newCursor();
  assert.deepEqual(goTo(0, { jump: true }), ["finish", "show start after nothing", "at 0"]);
  assert.deepEqual(goTo(1, { jump: true }), ["finish", "show position 1 after move 1", "at 1"]);
});

test("a game with no moves stays at its start", () => {
  const { cursor, goTo } = newCursor(0);
  assert.deepEqual([goTo(1), cursor.total, cursor.move, cursor.position], [[], 0, null, "start"]);
});
