// The page's language, and the texts that have been loaded from lang/.

import { Emitter } from "./emitter.js";
import { formatText } from "./format.js";
import { writeStored } from "./storage.js";

const root = document.documentElement;

/** The languages that have a catalogue, as the server lists them. */
export const LANGUAGES = (root.dataset.languages ?? root.lang).split(" ");
export const languageChanged = new Emitter();

/** early.js chooses the first value. */
export let language = root.lang;

/** @type {Record<string, string>} */
let texts = {};
/** The folders under lang/ that are loaded. */
const folders = new Set();

/**
 * @param {string} folder
 * @param {string} code
 * @returns {Promise<Record<string, string>>}
 */
async function fetchCatalogue(folder, code) {
  const response = await fetch(new URL(`../lang/${folder}/${code}.json`, import.meta.url));
  if (!response.ok) throw new Error(`no catalogue ${folder}/${code}`);
  return response.json();
}

/**
 * Loads the texts of lang/SECTION/LANG.json, or of the main catalogue. They are reloaded when the language changes.
 * @param {string} [section]
 */
export async function loadTexts(section = ".") {
  if (folders.has(section)) return;
  Object.assign(texts, await fetchCatalogue(section, language));
  folders.add(section);
}

/** @param {string} code */
export async function setLanguage(code) {
  texts = Object.assign({}, ...(await Promise.all([...folders].map((folder) => fetchCatalogue(folder, code)))));
  language = code;
  root.lang = code;
  writeStored("language", code);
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
export const hasText = (key) => key in texts;

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  if (!hasText(key)) {
    console.error(`no text for ${key}`);
    return key;
  }
  return formatText(texts[key], values, language);
}
