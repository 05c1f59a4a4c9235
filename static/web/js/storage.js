// Browser storage, which may be missing, full or forbidden. The page then works without it.
// Every key and value is a released format, which tests/browser/storage.test.js pins.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {unknown} `null` if there is nothing readable.
 */
export function readStored(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`mangala.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    window[area].setItem(`mangala.${key}`, JSON.stringify(value));
  } catch {
    // The value is then lost when the page closes.
  }
}

/**
 * Calls back when another tab changes a key.
 * @param {string} key
 * @param {() => void} listener
 */
export function onChangeElsewhere(key, listener) {
  addEventListener("storage", (event) => event.key === `mangala.${key}` && listener());
}
