// This device's Web Push subscription. `push` in storage is the player's choice: true, false, or none yet.

import { language, languageChanged } from "../i18n.js";
import { connection } from "../net/socket.js";
import { readStored, writeStored } from "../storage.js";

/** A browser hides these on plain HTTP. */
const browserCan = () => "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** A subscription would outlast a device's forgetting its players, and the server offers none to a class's card. */
export async function canPush() {
  if (!browserCan() || readStored("forget")) return false;
  return (await connection.connected()).push;
}

export const isBlocked = () => Notification.permission === "denied";
export const isOn = () => browserCan() && readStored("push") === true && Notification.permission === "granted";
export const isUndecided = async () => readStored("push") === null && (await canPush()) && !isBlocked();
export const decline = () => writeStored("push", false);

/** @param {string} base64url */
const bytesOf = (base64url) =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

/** Gives the browser's subscription, made now if need be, to the present player in the present language. */
async function subscribe() {
  await navigator.serviceWorker.register(new URL("service-worker.js", document.baseURI));
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf((await connection.request({ type: "push_key" })).key);
  // A site that was restored from a backup may have another key.
  const old = await pushManager.getSubscription();
  const oldKey = old?.options.applicationServerKey;
  if (oldKey && String(new Uint8Array(oldKey)) !== String(applicationServerKey)) await old.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { endpoint = "", keys = {} } = subscription.toJSON();
  await connection.request({ type: "subscribe_push", endpoint, p256dh: keys.p256dh, auth: keys.auth, language });
}

/** A failure is made up for on the next connection. */
const refresh = () => connection.welcome?.push && isOn() && !readStored("forget") && subscribe().catch(() => {});

let isKeptCurrent = false;

/** Follows a change of language, of identity, or of the browser's own subscription. */
export function keepCurrent() {
  if (isKeptCurrent) return;
  isKeptCurrent = true;
  connection.onConnected(refresh);
  languageChanged.on(refresh);
}

/** Call it from a tap, since it asks for permission. Whatever goes wrong, push is not offered again. */
export async function turnOn() {
  decline();
  if ((await Notification.requestPermission()) !== "granted") return;
  await subscribe();
  keepCurrent();
  writeStored("push", true);
}

/** Ends the subscription, and takes its notifications off the screen. The player's choice stays. */
export async function unsubscribe() {
  const registration = browserCan() && (await navigator.serviceWorker.getRegistration(document.baseURI));
  if (!registration) return;
  const subscription = await registration.pushManager.getSubscription();
  // If the site doesn't hear of it, the push service tells it at the next message.
  if (subscription) connection.send({ type: "unsubscribe_push", endpoint: subscription.endpoint });
  await subscription?.unsubscribe();
  for (const notification of await registration.getNotifications()) notification.close();
}

export function turnOff() {
  decline();
  return unsubscribe();
}
