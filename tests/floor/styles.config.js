// Stylelint holds the client's styles to the floor.

import { isEverywhereNow, isOnFloor, mdn, partsOf } from "./support.js";

/** Polish, by MDN's names: a page works where these are ignored. */
const OPTIONAL = [
  "at-rules.media.forced-colors",
  "at-rules.page",
  "at-rules.property",
  "at-rules.property.inherits",
  "at-rules.property.initial-value",
  "at-rules.property.syntax",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.appearance.auto",
  "properties.color-scheme",
  "properties.contain",
  "properties.forced-color-adjust",
  "properties.print-color-adjust",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.user-select.all",
  "selectors.-webkit-inner-spin-button",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];

/** The plugin knows few of the keywords that old properties have gained, such as `overflow: clip`. */
function newKeywords([property, feature]) {
  const isNew = ([keyword, it]) =>
    isEverywhereNow(it) && !isOnFloor(it) && !OPTIONAL.includes(`properties.${property}.${keyword}`);
  const keywords = isOnFloor(feature) ? partsOf(feature).filter(isNew) : [];
  return [property, keywords.map(([keyword]) => new RegExp(`(^| )${keyword}( |$)`))];
}

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL, partialImplementation: true } }],
    "declaration-property-value-disallowed-list": Object.fromEntries(partsOf(mdn.css.properties).map(newKeywords)),
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "max-nesting-depth": 0,
  },
};
