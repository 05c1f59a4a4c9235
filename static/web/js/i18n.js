// The page's language, and the texts that have been loaded from lang/.

import { Emitter } from "./emitter.js";
import { formatText } from "./format.js";

const root = document.documentElement;

/** The languages that have a catalogue, as the server lists them. */
export const LANGUAGES = (root.dataset.languages ?? root.lang).split(" ");
export const languageChanged = new Emitter();

/** early.js chooses the first value. */
export let language = root.lang;

/** @type {Record<string, Record<string, string>>} By language, so that a slow load can't undo a change of language. */
const texts = {};
/** The folders under lang/ that pages have asked for. */
const sections = new Set();
/** The paths of the catalogues in `texts`. */
const loaded = new Set();

/**
 * Loads the texts of lang/SECTION/LANG.json, or of the main catalogue.
 * @param {string} [section]
 * @param {string} [code]
 */
export async function loadTexts(section = ".", code = language) {
  const path = `../lang/${section}/${code}.json`;
  sections.add(section);
  if (loaded.has(path)) return;
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`no catalogue ${path}`);
  const catalogue = await response.json();
  texts[code] = { ...texts[code], ...catalogue };
  loaded.add(path);
}

/** @param {string} code */
export async function setLanguage(code) {
  await Promise.all([...sections].map((section) => loadTexts(section, code)));
  language = code;
  root.lang = code;
  languageChanged.emit();
}

/**
 * A language's name for itself.
 * @param {string} code
 */
export function languageName(code) {
  return new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
}

/**
 * For keys built from what the server sends, which may be newer than this page.
 * @param {string} key
 */
export const hasText = (key) => key in (texts[language] ?? {});

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  if (!hasText(key)) {
    console.error(`no text for ${key}`);
    return key;
  }
  return formatText(texts[language][key], values, language);
}
