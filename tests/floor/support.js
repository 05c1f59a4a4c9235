// What MDN's data says of the floor: the browsers in package.json.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const FLOOR = browserslist().map((browser) => browser.split(" "));

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The names and data of the features under one. */
export const partsOf = (feature) => Object.entries(feature).filter(([, part]) => part.__compat);

/** The first version of a browser to have a feature with no flag or other name, or `Infinity`. */
function firstVersion(feature, browser) {
  const entries = [feature.__compat.support[MDN_NAMES[browser] ?? browser]].flat();
  const plain = entries.filter((it) => it.version_added && !it.flags && !it.alternative_name);
  return Math.min(...plain.map((it) => Number.parseFloat(it.version_added.replace("≤", "")) || Infinity));
}

export const isOnFloor = (feature) =>
  FLOOR.every(([browser, version]) => firstVersion(feature, browser) <= Number.parseFloat(version));

/** Whether all these browsers have it today. What only some have, the browser tests find. */
export const isEverywhereNow = (feature) => FLOOR.every(([browser]) => firstVersion(feature, browser) < Infinity);
