// Comparing and recasing people's names. It has no DOM.

export const MAX_NAME_LENGTH = 60;

/**
 * Tells whether a name is in the list more than once, in whatever case.
 * @param {string[]} names
 */
export function repeated(names) {
  const counts = new Map();
  for (const name of names.map(foldCase)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (/** @type {string} */ name) => counts.get(foldCase(name)) > 1;
}

/**
 * For comparing only: `IŞIK` is `Işık`, and `ALI` is `Ali`, whatever the page's language.
 * @param {string} name
 */
export const foldCase = (name) => name.trim().replace(/[İIı]/g, "i").toLowerCase();

/**
 * `AYŞE IŞIK` as `Ayşe Işık`. Words that are not all capitals stay as they are.
 * @param {string} name
 * @param {string} locale
 */
export const titleCase = (name, locale) =>
  name.replace(/[\p{L}\p{M}]+/gu, (word) =>
    /\p{Ll}/u.test(word) ? word : word[0] + word.slice(1).toLocaleLowerCase(locale),
  );
