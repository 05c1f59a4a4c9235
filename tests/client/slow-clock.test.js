import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE_MS, slowTime } from "../../static/web/js/format.js";

const HOUR_MS = 60 * MINUTE_MS;
const read = (ms) =>
  Object.entries(slowTime(ms))
    .filter(([, n]) => n)
    .flat()
    .join(" ");

test("a slow clock starts at its full days, and then never shows an hour that isn't there", () => {
  assert.equal(read(72 * HOUR_MS - 500), "days 3");
  assert.equal(read(72 * HOUR_MS - MINUTE_MS), "days 2 hours 23");
  assert.equal(read(24 * HOUR_MS - MINUTE_MS), "hours 23");
  assert.equal(read(HOUR_MS + MINUTE_MS), "hours 1");
});

test("its last hour is in minutes, until the server ends the game", () => {
  assert.deepEqual([HOUR_MS - MINUTE_MS, 1, -MINUTE_MS].map(read), ["minutes 59", "minutes 1", "minutes 1"]);
});
