// The catalogues and the code agree. static/tests/site/catalogues.rs checks that every language has the same keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CODE, captures, filesIn, read } from "./support/sources.js";

const KEYS = filesIn("static/web/lang", /\/en\.json$/).flatMap(({ text }) => Object.keys(JSON.parse(text)));

/** `seatText` and the confirmation dialogs add these to the key that they are given. */
const ADDED_ENDING = /\.(you|other|text|yes)$/;

const quotedWords = (text) => captures(text, /"([\w.-]+)"/g);

/** The values that reach a page from outside its own code. A message's `type` is never part of a key. */
const SHARED_WORDS = [
  read("protocol/protocol.d.ts").replace(/"type": "\w+"/g, ""),
  read("static/web/js/settings.js"),
  read("static/web/js/learn/lessons.json"),
  read("static/web/js/ui/csv.js"),
].flatMap(quotedWords);

/** The top folder of a module, or of the server's code. */
const featureOf = (path) => /^static\/(web\/js\/\w+|src)/.exec(path)?.[0];

/**
 * A matcher for each key that is built, such as `level.${bot}` or, in Rust, "meta.{name}.title". A gap stands only for
 * numbers, shared words and words that the same feature quotes, so that it doesn't excuse every key of its group.
 */
function builtKeys({ path, text }) {
  const feature = CODE.filter((file) => featureOf(file.path) === featureOf(path));
  const words = new Set([...SHARED_WORDS, ...feature.flatMap((file) => quotedWords(file.text))]);
  const isKnown = (gap) => words.has(gap) || gap.split(".").every((word) => words.has(word) || /^\d+$/.test(word));
  return captures(text, /[`"]([a-z]+\.(?:[\w.-]|\$?\{[^}]*\})+)[`"]/g)
    .filter((template) => template.includes("{"))
    .map((template) => new RegExp(`^${template.replaceAll(".", "\\.").replace(/\$?\{[^}]*\}/g, "(.+?)")}$`))
    .map((pattern) => (key) => pattern.exec(key)?.slice(1).every(isKnown));
}

const GUIDE = filesIn("static/web/guide", /\.md$/);
const placeholders = ({ text }) => captures(text, /\{\{([\w.-]+)\}\}/g);
const WRITTEN = new Set([
  ...CODE.flatMap(({ text }) => quotedWords(text)),
  ...[...CODE, ...GUIDE].flatMap(placeholders),
]);
const BUILT = CODE.flatMap(builtKeys);

function isUsed(key) {
  return [key, key.replace(ADDED_ENDING, "")].some((it) => WRITTEN.has(it) || BUILT.some((matches) => matches(it)));
}

test("every text is used", () => {
  assert.deepEqual(
    KEYS.filter((key) => !isUsed(key)),
    [],
  );
});

test("a text that nothing uses is noticed, even in a group whose keys are built", () => {
  const unused = [
    "home.welcome",
    "error.on_fire",
    "tour.prizes",
    "action.undo_all",
    "meta.shop.title",
    "turn.lost.you",
  ];
  assert.deepEqual(unused.filter(isUsed), []);
});

test("every key that the code writes out has a text, and no two catalogues share a key", () => {
  const asked = CODE.flatMap(({ text }) => captures(text, /\bt\(\s*"([^"]+)"/g));
  assert.ok(asked.includes("app.title"));
  assert.deepEqual(
    asked.filter((key) => !KEYS.includes(key)),
    [],
  );
  assert.deepEqual(
    KEYS.filter((key, place) => KEYS.indexOf(key) !== place),
    [],
  );
});
