import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesIn } from "../../static/web/js/upload/lists.js";

const list = (name, ...classes) => ({ name, skipped: [], pupils: classes.map((it) => ({ class: it })) });
const sizes = (lists) => choicesIn(lists).map(({ name, pupils }) => [name, pupils.length]);

test("a class column's classes can be chosen as well as the whole list", () => {
  assert.deepEqual(sizes([list(null, "10-A", "9-Ç", "9-D", null, "9-Ç")]), [
    [null, 5],
    ["9-Ç", 2],
    ["9-D", 1],
    ["10-A", 1],
  ]);
});

test("a list of one class is named by its title, or else by its column", () => {
  assert.deepEqual(sizes([list("5-A", "5"), list(null, "6-B", "6-B")]), [
    ["5-A", 1],
    ["6-B", 2],
  ]);
});
