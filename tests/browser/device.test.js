// The players on a device: the cookie, switching, signing out, and a computer that forgets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, audit } from "./harness/audit.js";
import { change, kept, listed, rename, traces, welcomeOf } from "./harness/device.js";
import { invite, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const store = ({ page }, values) => page.evaluate((it) => void Object.assign(localStorage, it), values);
const theme = ({ page }) => page.getAttribute("html", "data-theme");

/** A device on which Ayşe has played, and Can is playing. It is at the profile. */
async function sharedDevice(site, options) {
  const player = await site.player({ path: "me", ...options });
  await rename(player, "Ayşe");
  const ayse = await kept(player);
  await store(player, { "mangala.lessons": '["trap"]' });
  await player.page.locator("[value=dark]").check();
  await change(player, /^(New player|Yeni oyuncu)/);
  await rename(player, "Can");
  return { player, ayse, can: await kept(player) };
}

async function signOut(player) {
  await player.press("Sign out");
  await player.sees("you lose your games and ratings for good");
  await change(player, "Sign out");
}

async function startForgetting(player) {
  await player.page.getByRole("switch", { name: "Shared computer" }).click();
  await change(player, "Yes, forget");
}

function forbidStorage() {
  const get = () => {
    throw new DOMException("denied", "SecurityError");
  };
  for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
}

test("erased storage loses nobody, and nobody new is made while the cookie can't be asked", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const { player, can } = await sharedDevice(site);
  await player.page.evaluate(() => localStorage.clear());
  await player.page.route("**/api/device/cookie", (route) => route.abort());
  player.sent.length = 0;
  await player.page.reload();
  await player.sees("Connection lost");
  assert.deepEqual(player.sent, []);

  await player.page.unrouteAll();
  assert.deepEqual(await listed(player), ["Can", "Ayşe"]);
  assert.equal(player.sent[0].token, can.token);
  assert.equal(await player.page.evaluate(() => document.cookie + document.querySelector("#bar").textContent), "");
});

test("a stored token waits for no cookie, and erased cookies lose nobody", async (t) => {
  const site = await startSite(t);
  const { player, ayse } = await sharedDevice(site);
  await player.page.context().clearCookies();
  const held = [];
  await player.page.route("**/api/device/*", (route) => held.push(route));
  await player.open();
  await player.press("Two on one device");
  await player.move(1);
  await held[0].continue();
  await until(async () => JSON.stringify(await player.page.context().cookies()).includes(ayse.token));
});

test("each player has their own things, and other tabs follow a switch without taking a seat", async (t) => {
  const site = await startSite(t);
  const { player, ayse } = await sharedDevice(site);
  assert.deepEqual([await listed(player), await theme(player)], [["Can", "Ayşe"], "auto"]);
  const tab = await site.tab(player, "learn");
  assert.equal(await tab.page.locator(".learn-finished").count(), 0);
  await invite(await tab.open());
  const { room } = tab.view;

  await change(player, "Ayşe");
  await player.noticed("You are playing as Ayşe.");
  assert.equal(await theme(player), "dark");
  await tab.sees(/^Ayşe$/);
  assert.deepEqual([tab.page.url(), (await welcomeOf(tab)).token], [site.server.url, ayse.token]);
  await tab.open("learn");
  assert.equal(await tab.page.locator(".learn-finished").count(), 1);

  await player.press("Not you?");
  await change(player, "Can");
  await player.sees("Your invitation is still open");
  assert.deepEqual((await welcomeOf(player)).rooms, [room]);
});

test("signing out leaves nothing of the player, and the next is asked who they are", async (t) => {
  const site = await startSite(t);
  const { player, ayse, can } = await sharedDevice(site);
  const tab = await site.tab(player, "");
  await tab.press("Random opponent");
  await store(player, {
    "mangala.organised": '[{"tournament":"t","key":"cans-key","name":"5-A"}]',
    "mangala.puzzles": '["cans-puzzle"]',
  });
  await signOut(player);
  await player.noticed("You have signed out.");
  await tab.sees("Who is playing?");
  for (const one of [player, tab]) {
    assert.doesNotMatch(await traces(one), new RegExp(`${can.token}|${can.player.id}|cans-|search`));
  }

  const host = await site.player();
  await player.open(await invite(host));
  assert.deepEqual(await listed(player), ["Ayşe"]);
  await change(player, "Ayşe");
  assert.equal((await player.shows()).players[1].id, ayse.player.id);

  await player.open("me");
  await player.press("Sign out");
  await player.sees("Ayşe is in a game, and its clock keeps running.");
  await change(player, "Sign out");
  await player.sees("Play with a friend");
  assert.doesNotMatch(await traces(player), new RegExp(`${ayse.token}|${ayse.player.id}|trap|dark`));
  await player.open("me");
  assert.equal((await listed(player)).length, 1);
});

for (const forgets of [false, true]) {
  test(`Back leads to none of the last player's pages, on a device that ${forgets ? "forgets" : "remembers"}`, async (t) => {
    const site = await startSite(t);
    const player = await site.player({ path: "me" });
    await kept(player);
    if (forgets) await startForgetting(player);
    const settings = { format: "swiss", move_seconds: 600, name: "5-A", open: true, sets: 1, variant: "mangala" };
    const [{ tournament, key }] = await player.ask({ type: "create_tournament", settings });
    await player.open(`t/${tournament}/organise#${key}`);
    await player.sees("5-A");
    await invite(await player.open());
    await player.press("Profile");
    await signOut(player);
    await player.sees("Play with a friend");

    player.sent.length = 0;
    for (const _ of ["the invitation", "the home page", "the organiser's page"]) {
      await player.page.goBack();
      await player.sees("Play with a friend");
      assert.equal(player.page.url(), site.server.url);
    }
    assert.ok(!player.sent.some(({ type }) => type === "join" || type === "follow_tournament"));
  });
}

test("a page that was left open is not the next player's once its owner has shut the device out", async (t) => {
  const site = await startSite(t);
  const school = await site.player();
  const { token } = await kept(school);
  await invite(school);
  const home = await site.player({ path: `me#${token}` });
  await change(home, "Continue");
  await (await home.open("me")).press("Replace my private link");
  await change(home, "Replace");
  await school.sees("Who is playing?");
  await change(school, "New player");
  assert.equal(school.page.url(), site.server.url);
});

test("the host's key is neither put by with a player's things nor written to disk", async (t) => {
  const site = await startSite(t);
  const link = site.server.adminLink();
  const key = new RegExp(link.split("#")[1]);
  const host = await site.player({ path: "me" });
  await kept(host);
  await startForgetting(host);
  await (await host.open(link)).press("Profile");
  await Promise.all([host.page.waitForEvent("load"), host.page.getByRole("switch", { name: "Shared" }).click()]);
  await host.noticed("now remembers its players");
  assert.doesNotMatch(JSON.stringify(await host.page.context().storageState()), key);

  await startForgetting(host);
  assert.match(await traces(host), key);
  await change(host, "New player");
  assert.doesNotMatch(await traces(host), key);
});

test("a sign-out that can't reach the site says so, and changes nothing", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const { player } = await sharedDevice(site);
  await player.press("Sign out");
  await player.sees("Sign out of this device?");
  await site.server.kill();
  await player.press("Sign out");
  await player.sees("There is no connection, so nothing was done.");
  await site.server.start();
  assert.deepEqual(await listed(await player.open("me")), ["Can", "Ayşe"]);
});

test("a shared computer keeps its players until the browser closes, and then nothing of them", async (t) => {
  const site = await startSite(t);
  const { player, ayse, can } = await sharedDevice(site);
  await startForgetting(player);
  await change(player, "Ayşe");
  assert.equal(await theme(player), "dark");
  await player.press("Two on one device");
  await player.move(1);
  await player.page.reload();
  await player.move(2);
  assert.deepEqual(await listed(await site.tab(player, "me")), ["Ayşe", "Can"]);

  // What a browser has on disk once it is closed.
  const { cookies, origins } = await player.page.context().storageState();
  const storageState = { cookies: cookies.filter(({ expires }) => expires > 0), origins };
  const theirs = [ayse.token, ayse.player.id, can.token, can.player.id, "trap", "dark"];
  assert.doesNotMatch(JSON.stringify(storageState), new RegExp(theirs.join("|")));

  // The choice itself outlives erased storage.
  const host = await site.player();
  const next = await site.player({ storageState: { ...storageState, origins: [] }, path: await invite(host) });
  assert.equal((await next.shows()).you, 1);
  const { token } = await kept(next);
  assert.deepEqual(await next.page.evaluate(() => Object.keys(localStorage)), ["mangala.forget"]);

  await next.open("me");
  await Promise.all([next.page.waitForEvent("load"), next.page.getByRole("switch", { name: "Shared" }).click()]);
  await next.noticed("now remembers its players");
  const lasting = await next.page.context().storageState();
  assert.ok(lasting.cookies.find(({ value }) => value.includes(token)).expires > 0);
  assert.match(JSON.stringify(lasting.origins), new RegExp(token));
});

test("with storage blocked the cookie keeps the seat; with both blocked the player is warned", async (t) => {
  const site = await startSite(t);
  async function playBlocked(blockCookies) {
    const player = await site.player({ path: null });
    await player.page.addInitScript(forbidStorage);
    // A browser that blocks cookies drops those that it is sent.
    if (blockCookies) {
      await player.page.route("**/api/device/cookie", async (route) => {
        const headers = { "Content-Type": "application/json" };
        const answer = await fetch(route.request().url(), {
          method: "POST",
          headers,
          body: route.request().postData(),
        });
        await route.fulfill({ json: await answer.json() });
      });
    }
    await player.open();
    await player.press("Two on one device");
    await player.move(1);
    return player;
  }
  const player = await playBlocked(false);
  await kept(player);
  await player.page.reload();
  await player.move(2);
  assert.equal(await player.page.locator(".ui-banner").count(), 0);

  const warned = await playBlocked(true);
  await warned.sees("If you reload or close the page, you lose your games.");
  await assertFits(warned, { oneScreen: true });
  const asked = warned.page.waitForEvent("dialog");
  await warned.page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  await warned.move(2);
  await warned.press("Profile");
  await warned.press("New player");
  await warned.sees("blocks the site’s cookies, so nothing was changed");
});

test("a visitor whom the site has forgotten is seated by an invite, and keeps their lessons", async (t) => {
  const site = await startSite(t);
  const link = await invite(await site.player());
  const guest = await site.player({ path: null });
  await guest.page.goto(`${site.server.url}robots.txt`);
  const identity = JSON.stringify({ token: "a".repeat(32), id: "0".repeat(32) });
  await store(guest, { "mangala.identity": identity, "mangala.lessons": '["trap"]' });
  await guest.page.goto(link, { waitUntil: "commit" });
  await until(() => guest.view);
  assert.equal((await guest.shows()).you, 1);
  assert.match(await traces(guest), /trap/);
});

// In Turkish, whose words are the longer.
test("the profile, its dialogs and the question pass axe-core, and fit every screen", async (t) => {
  const site = await startSite(t);
  const { player } = await sharedDevice(site, { locale: "tr-TR" });
  await rename(player, "Şemsettin Abdülhamitoğlu Karahisarlıgil");
  await player.page.locator(".device-list").evaluate((list) => list.closest(".ui-card").scrollIntoView());
  await audit(player, { picture: "device-profile" });
  const dialogs = {
    enter: "Kodum var",
    code: "Başka bir",
    link: "Özel bağlantımı göster",
    replace: "Özel bağlantımı yenile",
  };
  for (const [name, opener] of Object.entries(dialogs)) {
    await player.press(opener);
    await player.page.locator("dialog[open]").waitFor();
    await audit(player, { picture: `device-${name}` });
    await player.press("Kapat");
  }
  await player.press("Çıkış yap");
  await player.page.locator("dialog[open]").waitFor();
  await audit(player, { picture: "device-sign-out" });
  await change(player, "Çıkış yap");
  await player.sees("Kim oynuyor?");
  await audit(player, { picture: "device-who" });
});
