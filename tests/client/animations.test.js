// The order and speed of a board's animations.

import assert from "node:assert/strict";
import { test } from "node:test";
import { AnimationQueue } from "../../static/web/js/board/queue.js";
import { settle } from "./support/network.js";

/** A queue whose tasks end only when the test says so. */
function newQueue() {
  const [started, errors, speeds] = [[], [], []];
  const queue = new AnimationQueue({
    onChange: () => speeds.push(queue.speed),
    onError: (error) => errors.push(error),
  });
  let running;
  const add = (name) =>
    queue.add(() => {
      started.push(name);
      return new Promise((resolve, reject) => (running = { resolve, reject }));
    });
  async function end(error) {
    await settle();
    if (error) running.reject(error);
    else running.resolve();
    await settle();
  }
  return { queue, started, errors, speeds, add, end };
}

test("each animation starts when the one before has ended, and its promise follows it", async () => {
  const { queue, started, add, end } = newQueue();
  const shown = [];
  for (const name of "abc") add(name).then(() => shown.push(name));
  queue.settled.then(() => shown.push("all"));
  await end();
  assert.deepEqual([started, shown, queue.length], [["a", "b"], ["a"], 2]);
  await end();
  await end();
  assert.deepEqual([shown, queue.length], [["a", "b", "c", "all"], 0]);
});

test("a backlog plays faster, and slows again as it shrinks", async () => {
  const { speeds, add, end } = newQueue();
  for (const name of "abcd") add(name);
  for (const _ of "abcd") await end();
  assert.deepEqual(speeds.map((speed) => speed.toFixed(1)).join(" "), "1.0 1.2 1.8 2.4 1.8 1.2 1.0 1.0");
});

test("skipping applies to what is queued, and not to what comes later", async () => {
  const { queue, speeds, add, end } = newQueue();
  add("a");
  add("b");
  queue.skip();
  assert.equal(speeds.at(-1), Infinity);
  add("c");
  await end();
  assert.equal(queue.speed, Infinity);
  await end();
  assert.equal(queue.speed, 1);
});

test("skipping an empty queue leaves the next animation alone", () => {
  const { queue, add } = newQueue();
  queue.skip();
  add("a");
  assert.equal(queue.speed, 1);
});

test("an animation that fails is reported, and the next still runs", async () => {
  const { started, errors, add, end } = newQueue();
  add("a");
  add("b");
  await end("broken");
  assert.deepEqual([errors, started], [["broken"], ["a", "b"]]);
});
