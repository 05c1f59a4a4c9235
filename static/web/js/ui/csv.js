// Writing CSV that Excel opens correctly and safely. It has no DOM.

/** Excel separates cells as the computer's region does, whatever the page's language. Turkey has `;` and `1,5`. */
export const DIALECTS = /** @type {const} */ (["semicolon", "comma"]);

/** @typedef {(typeof DIALECTS)[number]} Dialect */

/** @type {(value: string | number, dialect: Dialect) => string} */
function cell(value, dialect) {
  if (typeof value === "number") return dialect === "comma" ? String(value) : String(value).replace(".", ",");
  // An apostrophe keeps text from being read as a formula, a number or a date. One also follows each separator, where
  // an Excel of the other dialect would start a cell.
  const safe = value.replace(/(^|[,;\t])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replace(/^(?=[\d\s.,:/-]+$)/, "'");
  return /[",;\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @type {(rows: (string | number)[][], dialect: Dialect) => string} */
export function toCsv(rows, dialect) {
  const separator = dialect === "comma" ? "," : ";";
  const lines = rows.map((row) => `${row.map((value) => cell(value, dialect)).join(separator)}\r\n`);
  // Without the byte-order mark, Excel takes UTF-8 for Windows-1254.
  return `\ufeff${lines.join("")}`;
}
