// ESLint holds the client's scripts to the floor. Biome does all other linting.

import compat from "eslint-plugin-compat";
import { isEverywhereNow, isOnFloor, mdn, partsOf } from "./support.js";

/** What the client looks for before it uses it, or fills in. */
const GUARDED = [
  ...["navigator.userActivation", "showModal"],
  ...["Notification", "requestPermission", "showNotification", "getNotifications"],
  ...["getSubscription", "subscribe", "unsubscribe"],
];
/** The client's own names, which something newer happens to share. */
const OURS = ["Report", "draw", "move", "show", "take"];

/** The plugin can't tell an object's type, so a method is refused by its name, if no type has that on the floor. */
function newMethods() {
  const { builtins } = mdn.javascript;
  const members = [mdn.api, builtins, builtins.Intl].flatMap(Object.values).flatMap(partsOf);
  const namesWhere = (test) => members.filter(([, it]) => test(it)).map(([name]) => name.replace(/_static$/, ""));
  const allowed = new Set([...namesWhere(isOnFloor), ...GUARDED, ...OURS]);
  return namesWhere(isEverywhereNow).filter((name) => /^\w+$/.test(name) && !allowed.has(name));
}

/** Such as `AbortSignal.abort`, which the plugin misses. */
const newStatics = partsOf(mdn.api).flatMap(([object, type]) =>
  partsOf(type)
    .filter(([name, it]) => name.endsWith("_static") && !isOnFloor(it) && !GUARDED.includes(object))
    .map(([name]) => ({ object, property: name.replace(/_static$/, ""), message: "The oldest browsers lack it." })),
);

const NEW_SELECTOR = String.raw`/:(has\(|focus-visible|modal)/`;
const REFUSED = {
  "this method": `CallExpression > .callee > Identifier.property[name=/^(${newMethods().join("|")})$/]`,
  "this syntax": "StaticBlock, BinaryExpression > PrivateIdentifier",
  "this selector": `Literal[value=${NEW_SELECTOR}], TemplateElement[value.raw=${NEW_SELECTOR}]`,
};
const refusal = ([what, selector]) => ({ selector, message: `The oldest browsers lack ${what}` });

export default [
  {
    files: ["static/web/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { lintAllEsApis: true, polyfills: [...GUARDED, ...OURS] },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...newStatics],
      "no-restricted-syntax": ["error", ...Object.entries(REFUSED).map(refusal)],
    },
  },
  { files: ["static/web/js/floor.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
