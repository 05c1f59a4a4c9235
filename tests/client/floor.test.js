// The linters refuse what the oldest browsers lack.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Linter } from "eslint";
import stylelint from "stylelint";
import scripts from "../floor/scripts.config.js";
import styles from "../floor/styles.config.js";

test("a script may use only what the floor has", () => {
  const passes = (code, file = "dom.js") => !new Linter().verify(code, scripts, `static/web/js/${file}`).length;
  const planted = [
    "list.at(-1);",
    "list?.findLast(test);",
    "form.requestSubmit();",
    "signal.throwIfAborted();",
    "AbortSignal.abort();",
    "Object.hasOwn(a, b);",
    "structuredClone(a);",
    "new BroadcastChannel(a);",
    "class A { static {} }",
    "text.split(/(?<=a)/);",
    "text.match(/a/v);",
    'page.querySelector("p:has(a)");',
  ];
  assert.deepEqual(
    planted.filter((code) => passes(code)),
    [],
  );
  assert.ok(passes('class A { #b() { this.c ??= text.replaceAll("a", "b"); } }'));
  assert.ok(!passes("let a;", "floor.js"));
});

test("so may a style sheet", async () => {
  const passes = async (code) => !(await stylelint.lint({ code, codeFilename: "planted.css", config: styles })).errored;
  for (const code of [
    "a:has(b) { top: 0 }",
    "@container (min-width: 1px) { a { top: 0 } }",
    "@media (width > 1px) { a { top: 0 } }",
    "a { translate: 1px }",
    "a { width: 1cqw }",
    "a { overflow-wrap: anywhere }",
    "a { grid-template-columns: subgrid }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { b { top: 0 } }",
  ])
    assert.ok(!(await passes(code)), code);
  assert.ok(await passes("a:is(b, i) { inset: 0; aspect-ratio: 2 }"));
});
