// Web Push in the page and its service worker. The browser's own subscribing is stood in for, so it contacts nobody.

import assert from "node:assert/strict";
import { createECDH } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { assertAccessible, audit } from "./harness/audit.js";
import { UNTRUSTED_HOST } from "./harness/chromium.js";
import { invite, screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const KEYS = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "A".repeat(22) };

/** Runs in the page. The player answers the browser's question with `answer`. */
function standInForBrowser({ endpoint, keys, answer }) {
  if (!location.host || !isSecureContext) return;
  const subscription = { endpoint, options: {}, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.subscribe = async () => subscription;
  PushManager.prototype.getSubscription = async () => subscription;
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission = answer);
}

/** A site whose one allowed push service is a port of the test's own. */
async function pushSite(t, flags = []) {
  const service = net.createServer((socket) => socket.destroy());
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => service.close());
  const host = `127.0.0.1:${service.address().port}`;
  const site = await startSite(t, ["--push-host", host, ...flags]);
  async function device({ answer = "granted", path = "", ...options } = {}) {
    const player = await site.player({ ...options, path: null });
    await player.page.context().addInitScript(standInForBrowser, { endpoint: `https://${host}/a`, keys: KEYS, answer });
    return player.open(path);
  }
  return { site, device };
}

const sent = (player, type) => player.sent.filter((message) => message.type === type);
const gets = (player, type) => until(() => player.received.find((frame) => frame.type === type), type);
const offers = (player) => player.page.getByRole("button", { name: /Notify me/ }).count();
const wasAsked = (player) => player.page.evaluate(() => "permission" in localStorage);

test("a waiting host turns push on; it follows their language and identity, and can be turned off", async (t) => {
  const { device } = await pushSite(t);
  const host = await device({ locale: "tr-TR" });
  await invite(host);
  assert.equal(await wasAsked(host), false);
  await audit(host, { picture: "push-invite", oneScreen: true });
  await host.press("Gelince bana haber ver");
  await host.noticed("Bildirimler açık");
  assert.equal(sent(host, "subscribe_push")[0].language, "tr");

  await host.setHidden(true);
  await until(() => sent(host, "set_looking").length === 2);
  assert.deepEqual(
    sent(host, "set_looking").map(({ looking }) => looking),
    [true, false],
  );

  await host.page.evaluate(() => localStorage.removeItem("mangala.identity"));
  await host.page.context().clearCookies();
  host.received.length = 0;
  await host.open("me");
  await gets(host, "push_subscribed");
  await host.page.getByRole("radio", { name: "English" }).click();
  await until(() => sent(host, "subscribe_push").at(-1).language === "en");
  await host.page.getByRole("switch", { name: "Notifications", checked: true }).click();
  await gets(host, "push_unsubscribed");
  await assertAccessible(host);
  await invite(await host.open(""));
  assert.equal(await offers(host), 0);
});

test("a player's notifications stop while another plays, and start again when they are back", async (t) => {
  const { device } = await pushSite(t);
  const player = await device({ path: "me", name: "Ayşe" });
  const notifications = player.page.getByRole("switch", { name: "Notifications" });
  await notifications.click();
  await player.noticed("Notifications are on");
  await Promise.all([player.page.waitForEvent("load"), player.press("New player")]);
  assert.equal(await notifications.isChecked(), false);
  assert.deepEqual([sent(player, "unsubscribe_push").length, sent(player, "subscribe_push").length], [1, 1]);
  await player.page.locator(".device-list button").click();
  await until(() => sent(player, "subscribe_push").length === 2);
});

test("push is not offered after a no, on plain HTTP, or where the host has turned it off", async (t) => {
  const { site, device } = await pushSite(t);
  const refuser = await device({ answer: "default" });
  await invite(refuser);
  await refuser.press("Notify me");
  await refuser.noticed("You can turn notifications on later");
  assert.equal(await refuser.page.evaluate(() => localStorage["mangala.push"]), "false");
  const plain = await device({ url: `http://${UNTRUSTED_HOST}:${site.server.port}/` });
  const off = await (await pushSite(t, ["--push", "off"])).device();
  for (const player of [await refuser.open(""), plain, off]) {
    await invite(player);
    assert.deepEqual([await offers(player), sent(player, "subscribe_push")], [0, []]);
  }
});

test("a move in a slow game is followed by the offer, once", async (t) => {
  const { device } = await pushSite(t);
  const host = await device({ locale: "tr-TR" });
  await gets(host, "welcome");
  const room = await host.page.evaluate(async () => {
    const { src } = document.querySelector("script[type=module]");
    const { connection } = await import(new URL("net/socket.js", src));
    return (await connection.request({ type: "create_slow_room", variant: "mangala", days: 1 })).room;
  });
  const guest = await device({ path: `r/${room}`, locale: "tr-TR" });
  await host.open(`r/${room}`);
  const [first, second] = (await host.shows()).turn === 0 ? [host, guest] : [guest, host];
  await first.move(1);
  await first.sees("bu cihaza bildirim gelir");
  await assertAccessible(first);
  await screenshot(first, "push-ask");
  await first.press("Hayır");
  await second.move(1);
  await second.press("Haber ver");
  await gets(second, "push_subscribed");
  await first.move(6);
  await first.shows((view) => view.ply === 3);
  assert.deepEqual([await first.page.locator("dialog[open]").count(), await wasAsked(first)], [0, false]);
});

test("the worker shows a message in its language, opens its game, and serves no page", async (t) => {
  const { site, device } = await pushSite(t);
  const player = await device({ path: "me" });
  const context = player.page.context();
  const debug = await context.newCDPSession(player.page);
  let registration;
  debug.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => (registration ??= registrations[0]));
  await debug.send("ServiceWorker.enable");
  await player.page.getByRole("switch", { name: "Notifications" }).click();
  await gets(player, "push_subscribed");
  const worker = await until(() => context.serviceWorkers()[0]);
  // A headless browser has nowhere to show a notification, and no tap.
  await worker.evaluate(() => {
    self.seen = [];
    self.registration.showNotification = async (title, options) => self.seen.push({ title, ...options });
    self.clients.openWindow = async (url) => self.seen.push(`open ${url}`);
    self.WindowClient.prototype.focus = async () => self.seen.push("focus");
  });
  const next = () => until(() => worker.evaluate(() => self.seen.shift()));
  async function push(message) {
    const data = JSON.stringify({ room: "k7m2p-9rt4b", name: "$& Can", tag: "a", ...message });
    const { origin } = new URL(site.server.url);
    await debug.send("ServiceWorker.deliverPushMessage", { origin, registrationId: registration.registrationId, data });
    return next();
  }
  const { title, body, tag, data } = await push({ cause: "move", language: "tr" });
  const game = `${site.server.url}r/k7m2p-9rt4b`;
  assert.deepEqual([title, body, tag, data], ["Sıra sende", "$& Can hamleni bekliyor.", "a", game]);
  assert.equal((await push({ cause: "clock_low", language: "xx" })).title, "Your time is nearly up");

  async function tap() {
    await worker.evaluate(
      (url) => self.onnotificationclick({ notification: { data: url, close() {} }, waitUntil() {} }),
      game,
    );
    return next();
  }
  assert.equal(await tap(), `open ${game}`);
  assert.equal((await player.page.goto(game)).fromServiceWorker(), false);
  assert.equal(await tap(), "focus");
});
