// The client's source files, for the tests that read them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../../..");

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** The path and text of each file under a folder of the repository whose name matches. */
export function filesIn(folder, pattern) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`);
  return paths.filter((path) => pattern.test(path)).map((path) => ({ path, text: read(path) }));
}

/** The first group of each match. */
export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** All that builds a page, in the browser or on the server, without its comments but for one-line types. */
export const CODE = [...filesIn("static/web", /\.(js|html)$/), ...filesIn("static/src", /\.rs$/)].map(
  ({ path, text }) => ({
    path,
    text: text.replace(/^\s*(\/\/|\/?\*(?!\* @typedef)).*$/gm, ""),
  }),
);
