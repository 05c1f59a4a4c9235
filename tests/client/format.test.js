// Values and plurals in texts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { formatText, pointsText } from "../../static/web/js/format.js";

const forms = (text, language, counts) => counts.map((n) => formatText(text, { n }, language));

test("English has a form for one and a form for the rest", () => {
  assert.deepEqual(forms("{n} {n|stone|stones}", "en", [0, 1, "1", 1.5, 2]), [
    "0 stones",
    "1 stone",
    "1 stone",
    "1.5 stones",
    "2 stones",
  ]);
});

test("forms are listed in the order zero, one, two, few, many, other, without those that a language lacks", () => {
  assert.deepEqual(forms("{n|one|few|many|other}", "pl", [1, 22, 5, 1.5]), ["one", "few", "many", "other"]);
  assert.deepEqual(forms("{n|0|1|2|few|many|other}", "ar", [0, 1, 2, 3, 11, 100]), [
    "0",
    "1",
    "2",
    "few",
    "many",
    "other",
  ]);
});

test("a single form serves every number", () => {
  assert.deepEqual(forms("{n|taş}", "tr", [1, 2]), ["taş", "taş"]);
});

test("each plural follows its own value", () => {
  assert.equal(formatText("{a|pit|pits}, {b|set|sets}", { a: 1, b: 3 }, "en"), "pit, sets");
});

test("a value is never read as a pattern", () => {
  assert.equal(formatText("{name} has {n}", { name: "$& {n}", n: 2 }, "en"), "$& {n} has 2");
});

test("half a point is written as a fraction", () => {
  assert.deepEqual([0, 0.5, 2, 2.5].map(pointsText), ["0", "½", "2", "2½"]);
});
