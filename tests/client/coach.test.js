// The coach's logic: the words for a cause, a try at an exercise, and the playing of a line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { causeWords } from "../../static/web/js/coach/causes.js";
import { Line, PAUSE_MS } from "../../static/web/js/coach/line.js";
import { nextInTheme, Solving } from "../../static/web/js/coach/solving.js";
import { read } from "./support/sources.js";

const TEXTS = JSON.parse(read("static/web/lang/coach/en.json"));

// engine/tests/reasons.rs checks these same pairs of a cause and its texts against the rules.
test("each cause has the sentences that the engine's tests prove of it, about the right player, and a name", () => {
  const cases = [
    ["mangala", null, "fault.deep"],
    ["mangala", { kind: "odd_pit" }, "fault.odd_pit:mover takes.even:opponent"],
    ["kalah", { kind: "open_pit" }, "fault.open_pit:mover takes.across:opponent"],
    ["mangala", { kind: "loses_pit", rule: "even" }, "fault.loses_pit:mover takes.even:opponent"],
    ["mangala", { kind: "last_row" }, "fault.last_row.mangala:mover takes.last_row.mangala:opponent"],
    ["mangala", { kind: "last_row" }, "fault.empties:mover takes.last_row.mangala:opponent", [0, 1, 0]],
    ["kalah-strict", { kind: "last_row" }, "fault.last_row.kalah:mover takes.last_row.kalah:opponent"],
    ["kalah", { kind: "gives_free_turn" }, "fault.gives_free_turn:opponent"],
    ["kalah", { kind: "feeds" }, "fault.feeds"],
    ["kalah", { kind: "wrong_order" }, "fault.wrong_order"],
    ["kalah", { kind: "missed_free_turn" }, "fault.missed_free_turn"],
    ["kalah", { kind: "missed_capture", at_once: true }, "fault.missed_capture.now"],
    ["kalah", { kind: "missed_capture", at_once: false }, "fault.missed_capture.later"],
    ["kalah", { kind: "missed_last_row" }, "fault.missed_last_row"],
  ];
  const used = cases.flatMap(([variant, cause, expected, movers = [0, 1]]) => {
    const line = movers.map((seat) => ({ steps: { seat } }));
    const { name, sentences } = causeWords(variant, cause, line);
    assert.equal(sentences.map(({ key, about }) => (about ? `${key}:${about}` : key)).join(" "), expected);
    return [name, ...sentences.flatMap(({ key, about }) => (about ? [`${key}.you`, `${key}.other`] : key))];
  });
  assert.deepEqual(new Set(used), new Set(Object.keys(TEXTS).filter((key) => /^(fault|takes|named)\./.test(key))));
});

test("a try ends at a wrong move or the last right one, and counts as helped after a wrong one", () => {
  const solving = new Solving({ id: "ab", variant: "kalah", steps: ["first", "second"] });
  const tried = (pits, hinted) => ({ variant: "kalah", puzzle: "ab", pits, hinted });
  assert.equal(solving.play({ pit: 3, result: "good" }), null);
  assert.deepEqual(solving.play({ pit: 1, result: "wrong" }), tried([3, 1], false));
  assert.equal(solving.step, "second");
  assert.deepEqual(solving.play({ pit: 2, result: "good" }), tried([3, 2], true));
});

test("a hint marks the whole try, and the next step's hints begin again", () => {
  const solving = new Solving({ steps: ["first", "second"] });
  solving.takeHint();
  solving.play({ pit: 3, result: "good" });
  assert.deepEqual([solving.hints, solving.play({ pit: 2, result: "good" }).hinted], [0, true]);
});

test("a theme's next puzzle is unsolved, from a higher level if need be, and then from the first", () => {
  const set = (theme, ...exercises) => ({ theme, exercises });
  const list = { sets: [set("trap", "a", "b", "c"), set("even", "x"), set("trap", "d")] };
  const after = (...solved) => nextInTheme(list, { id: "b", theme: "trap" }, solved);
  assert.deepEqual([after(), after("c"), after("c", "d"), after("a", "c", "d")], ["c", "d", "a", undefined]);
});

test("a line is played a move at a time, until the player steps through it", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const shown = [];
  const board = { finishAnimations() {}, settled() {}, show: (it) => shown.push(it), play: (_, it) => shown.push(it) };
  const line = new Line(
    board,
    "start",
    ["a", "b", "c"].map((after) => ({ after })),
  );
  async function wait(pauses) {
    for (let left = pauses; left > 0; left--) {
      await turn();
      t.mock.timers.tick(PAUSE_MS);
    }
    await turn();
  }
  line.playFromStart();
  await wait(2);
  line.step(-1);
  await wait(3);
  assert.deepEqual(shown, ["start", "a", "b", "a"]);
  const playing = line.playOn();
  await wait(3);
  await playing;
  assert.deepEqual(shown.slice(4), ["b", "c"]);
});
