// Browser storage for the modules that use js/storage.js.

/** As in a browser, the stored keys are its own properties. */
class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Starts with these values, by key and without the prefix. */
export function useStorage(local = {}, session = {}) {
  const area = (values) => {
    const entries = Object.entries(values).map(([key, value]) => [`mangala.${key}`, JSON.stringify(value)]);
    return Object.assign(new FakeStorage(), Object.fromEntries(entries));
  };
  globalThis.window = { localStorage: area(local), sessionStorage: area(session) };
}

/** All that an area holds, in the form that `useStorage` takes. */
export function contents(area = "localStorage") {
  const entries = Object.entries(window[area]).map(([key, text]) => [key.replace("mangala.", ""), JSON.parse(text)]);
  return Object.fromEntries(entries);
}
