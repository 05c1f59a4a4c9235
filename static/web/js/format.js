// Numbers in words, and filling in a text: `{name}` is a value, and `{n|stone|stones}` is the plural form for `n`.

const PLURAL_ORDER = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]);

/** @type {Record<string, { rules: Intl.PluralRules, used: string[] }>} Asking for these is slow. */
const plurals = {};

/** @type {(text: string, values: Record<string, string | number>, language: string) => string} */
export const formatText = (text, values, language) =>
  text.replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name, forms) =>
    forms === undefined ? String(values[name]) : pluralForm(Number(values[name]), forms.split("|"), language),
  );

/** @type {(count: number, forms: string[], language: string) => string} */
function pluralForm(count, forms, language) {
  if (!plurals[language]) {
    const rules = new Intl.PluralRules(language);
    const { pluralCategories } = rules.resolvedOptions();
    plurals[language] = { rules, used: PLURAL_ORDER.filter((form) => pluralCategories.includes(form)) };
  }
  const { rules, used } = plurals[language];
  return forms[used.indexOf(rules.select(count))] ?? forms[0];
}

/** @type {(points: number) => string} `2.5` as `2½`. */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

export const MINUTE_MS = 60000;

/**
 * What a slow game's clock shows. Hours are rounded down, so that nobody counts on one that they don't have.
 * @param {number} ms
 */
export function slowTime(ms) {
  const minutes = Math.max(1, Math.ceil(ms / MINUTE_MS));
  return {
    days: Math.floor(minutes / 1440),
    hours: Math.floor(minutes / 60) % 24,
    minutes: minutes < 60 ? minutes : 0,
  };
}

/** @type {(ms: number, language: string) => string} A span of time in its one fitting unit, such as `5 hours`. */
export function waitText(ms, language) {
  const seconds = Math.max(ms / 1000, 1);
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, length]) => seconds >= 1.5 * length) ?? ["second", 1];
  return Math.round(seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}
