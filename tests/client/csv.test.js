// CSV for Excel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../../static/web/js/ui/csv.js";

const cell = (value) => toCsv([[value]], "semicolon").slice(1, -2);

test("each dialect has its separator and decimal mark, after a byte-order mark and with CRLF", () => {
  const rows = [
    ["Ad", "Puan"],
    ["Işık", 2.5],
    ["", -1],
  ];
  assert.equal(toCsv(rows, "semicolon"), "\ufeffAd;Puan\r\nIşık;2,5\r\n;-1\r\n");
  assert.equal(toCsv(rows, "comma"), "\ufeffAd,Puan\r\nIşık,2.5\r\n,-1\r\n");
});

test("a cell with a quote, a line break or either separator is quoted", () => {
  assert.deepEqual(['Jo "Ray"', "a\nb", "a,b", "a;b"].map(cell), ['"Jo ""Ray"""', '"a\nb"', '"a,b"', '"a;b"']);
});

test("text can't become a formula", () => {
  for (const name of ["=A1", "+A1", "-A1", "@A1", " =A1", "＝A1"]) assert.equal(cell(name), `'${name}`);
  assert.equal(cell("Ayşe-Nur"), "Ayşe-Nur");
});

test("nor can the part after a separator, which the other dialect would take for a cell", () => {
  assert.deepEqual(["a,=B1", 'a;"=B1', "a\t@B1"].map(cell), [`"a,'=B1"`, `"a;'""=B1"`, "a\t'@B1"]);
});

test("text that looks like a number or a date stays text", () => {
  assert.deepEqual(["007", "2-1", "1/2", "5-A"].map(cell), ["'007", "'2-1", "'1/2", "5-A"]);
});
