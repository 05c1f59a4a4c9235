// Browser storage, which may be missing, full or forbidden. The page then works without it.
// Every key and value is a released format, which tests/browser/storage.test.js pins.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** Any other key is the present player's. */
export const DEVICE_KEYS = ["language", "adopted", "forget"];

/** @type {(key: string) => Area} */
export const areaOf = (key) => (DEVICE_KEYS.includes(key) || !readStored("forget") ? "localStorage" : "sessionStorage");

/** When the device last changed players, as this page found it. */
export const adopted = readStored("adopted");

/** Whether the device has changed players since this page loaded. */
export const isStale = () => (readStored("adopted") ?? adopted) !== adopted;

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {unknown} `null` if there is nothing readable.
 */
export function readStored(key, area = areaOf(key)) {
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
export function writeStored(key, value, area = areaOf(key)) {
  try {
    if (isStale()) return;
    if (value === null) window[area].removeItem(`mangala.${key}`);
    else window[area].setItem(`mangala.${key}`, JSON.stringify(value));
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
