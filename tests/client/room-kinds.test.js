import assert from "node:assert/strict";
import { test } from "node:test";
import { CODE } from "./support/sources.js";

test("only the file that names players reads a room's kind, since the server says what a room allows", () => {
  const comparison = /kind [!=]==? "(invite|queue|bot|local|tournament)"/;
  assert.deepEqual(
    CODE.filter(({ text }) => comparison.test(text)).map(({ path }) => path),
    ["static/web/js/game/players.js"],
  );
});
