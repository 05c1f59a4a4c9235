// A sheet owns the classes that begin with its name, so that no two sheets can style one class by accident.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { CODE, captures, filesIn } from "./support/sources.js";

const classesIn = (selector) => captures(selector, /\.([a-z][\w-]*)/gi);
const prefixOf = (name) => name.split("-")[0];

function selectorsIn(css) {
  const heads = captures(css.replace(/\/\*.*?\*\//gs, ""), /([^{};]+)\{/g).map((head) => head.trim());
  const lists = heads.filter((head) => !/^(@|from$|to$|\d)/.test(head));
  // A comma inside `:is(…)` doesn't end a selector.
  return lists.flatMap((list) => list.split(/,(?![^(]*\))/)).map((selector) => selector.trim());
}

const SHEETS = filesIn("static/web", /\.css$/).map(({ path, text }) => ({
  prefix: basename(path, ".css"),
  selectors: selectorsIn(text),
}));

/** The classes that their own sheets style. */
const DEFINED = new Set(
  SHEETS.flatMap(({ prefix, selectors }) => selectors.flatMap(classesIn).filter((name) => prefixOf(name) === prefix)),
);

test("every selector names a class with its sheet's prefix, and base.css names no class", () => {
  const isAllowed = (prefix, classes) => (prefix === "base" ? !classes.length : classes.map(prefixOf).includes(prefix));
  const faults = SHEETS.flatMap(({ prefix, selectors }) =>
    selectors.filter((selector) => !isAllowed(prefix, classesIn(selector))).map((it) => `${prefix}.css: ${it}`),
  );
  assert.deepEqual(faults, []);
});

test("any other class in a selector belongs to the sheet that has its prefix", () => {
  const named = SHEETS.flatMap(({ selectors }) => selectors.flatMap(classesIn));
  assert.deepEqual(
    named.filter((name) => !DEFINED.has(name)),
    [],
  );
});

test("every class that a sheet styles is named by the code", () => {
  const words = new Set(CODE.flatMap(({ text }) => captures(text, /["`' ]([a-z][a-z-]*)(?=["`' {])/g)));
  assert.ok(DEFINED.has("board-pit"));
  assert.deepEqual(
    [...DEFINED].filter((name) => !words.has(name)),
    [],
  );
});

test("every class that the code sets is styled", () => {
  const setting = /(?:class[:=]|className =|classList\.\w+\() ?["`]([a-z -]+)/g;
  const faults = CODE.flatMap(({ path, text }) =>
    captures(text, setting)
      .flatMap((names) => names.trim().split(" "))
      .filter((name) => !DEFINED.has(name))
      .map((name) => `${path}: ${name}`),
  );
  assert.deepEqual(faults, []);
});
