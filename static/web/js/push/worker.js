// The service worker: it shows push messages, and opens their games. It has no fetch handler, so it can't serve a stale
// page. The server sends it as service-worker.js, with the catalogues of lang/push/ before it as `TEXTS`.

/** @typedef {{ waitUntil(work: Promise<unknown>): void }} Extendable */
/** @typedef {{ url: string, focus(): Promise<unknown> }} Tab */
/**
 * What is used of the worker's scope, whose own types can't be loaded beside a page's.
 * @typedef {object} WorkerScope
 * @property {Record<string, Record<string, string>>} TEXTS
 * @property {ServiceWorkerRegistration} registration
 * @property {{ matchAll(options: object): Promise<Tab[]>, openWindow(url: string): Promise<unknown> }} clients
 * @property {() => void} skipWaiting
 * @property {() => void} oninstall
 * @property {(event: Extendable & { data: { json(): import("protocol").PushMessage } }) => void} onpush
 * @property {(event: Extendable & { notification: Notification }) => void} onnotificationclick
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));

/** @param {import("protocol").PushMessage} message */
function show({ cause, room, name, language, tag }) {
  const { TEXTS, registration } = worker;
  const lang = Object.keys(TEXTS).includes(language) ? language : "en";
  // A later release may send a cause that this worker has no words for.
  const title = TEXTS[lang][`push.call.${cause}`] ?? "Mangala";
  const body = TEXTS[lang][`push.call.${cause}.text`]?.replace("{name}", () => name);
  const data = new URL(`r/${room}`, registration.scope).href;
  const options = { body, lang, tag, renotify: true, data, icon: "icons/icon-192.png" };
  return registration.showNotification(title, options);
}

/**
 * A tab that shows something else is left alone, since it may hold a game.
 * @param {string} url
 */
async function openGame(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((candidate) => candidate.url.split(/[?#]/)[0] === url);
  return tab ? tab.focus() : worker.clients.openWindow(url);
}

worker.oninstall = () => worker.skipWaiting();
worker.onpush = (event) => event.waitUntil(show(event.data.json()));
worker.onnotificationclick = (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data));
};
