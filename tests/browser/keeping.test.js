// Keeping one's games: codes, the private link and its replacement, a deletion elsewhere, the advice, and the data file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/audit.js";
import { change, kept, listed, traces, welcomeOf } from "./harness/device.js";
import { screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

async function showCode(player) {
  await player.press("Play on another device");
  return player.page.locator("dialog .device-code").textContent();
}

async function typeCode(player, code) {
  await player.press("I have a code");
  await player.page.getByLabel("Code or private link").fill(code);
  await change(player, "Continue");
}

/** Ayşe on her phone, at the profile, and on a laptop. */
async function twoDevices(site) {
  const phone = await site.player({ path: "me", name: "Ayşe" });
  const { token, player } = await kept(phone);
  const laptop = await site.player({ path: `me#${token}` });
  await change(laptop, "Continue");
  await laptop.sees(/^Ayşe$/);
  return { phone, laptop, token, id: player.id };
}

test("a QR code brings a player to a new device, once, and leaves no blank player there", async (t) => {
  const site = await startSite(t);
  const phone = await site.player({ path: "me", name: "Ayşe" });
  const qr = phone.page.waitForRequest(/api\/qr$/);
  const code = await showCode(phone);
  await phone.sees("It works once, within 10 minutes.");
  const link = (await qr).postData();
  assert.equal(link, `${site.server.url}me#${code}`);

  const tablet = await site.player({ path: link });
  await tablet.sees("Continue as Ayşe?");
  await change(tablet, "Continue");
  assert.deepEqual(await listed(await tablet.open("me")), ["Ayşe"]);
  await (await site.player({ path: link })).sees("That code is wrong, used or expired.");
});

test("a code is typed in any case, a wrong one stays in its field, and an old one is offered anew", async (t) => {
  const site = await startSite(t);
  const phone = await site.player({ path: null, name: "Ayşe" });
  await phone.page.clock.install();
  await showCode(await phone.open("me"));
  await phone.page.clock.fastForward("10:00");
  await phone.press("Get a new code");
  const code = await phone.page.locator("dialog .device-code").textContent();

  const laptop = await site.player({ path: "me", name: "Can" });
  await laptop.press("I have a code");
  const field = laptop.page.getByLabel("Code or private link");
  await field.fill("şey");
  await laptop.press("Continue");
  await laptop.sees("That code is wrong");
  assert.equal(await field.inputValue(), "şey");
  await field.fill(` ${code.toUpperCase().replace("-", " ")} `);
  await change(laptop, "Continue");
  assert.deepEqual(await listed(await laptop.open("me")), ["Ayşe", "Can"]);
});

test("a private link keeps the device's own player, and their running game", async (t) => {
  const site = await startSite(t, ["--move-seconds", "600"]);
  const { token } = await welcomeOf(await site.player({ name: "Ayşe" }));
  const { first } = await site.friends();
  const { name } = (await welcomeOf(first)).player;
  await first.open(`me#${token}`);
  await first.sees("its clock keeps running");
  await change(first, "Continue");
  await first.sees(/^Ayşe$/);
  await first.press("Not you?");
  await change(first, name);
  await first.open(`r/${first.view.room}`);
  await first.move(1);
});

test("a replaced link shuts out the other devices, which say so and can be let in again", async (t) => {
  const site = await startSite(t);
  const { phone, laptop, token, id } = await twoDevices(site);
  await laptop.page.evaluate(() => localStorage.setItem("mangala.csv", '"comma"'));
  const tab = await site.tab(phone, "games");
  await welcomeOf(tab);
  await phone.press("Replace my private link");
  await change(phone, "Replace it");
  await phone.noticed("Your private link has been replaced.");
  for (const one of [phone, tab]) {
    await until(async () => (await welcomeOf(one)).token !== token);
    assert.equal((await welcomeOf(one)).player.id, id);
  }
  assert.doesNotMatch(await traces(phone), new RegExp(token));
  await (await site.player({ path: `me#${token}` })).sees("It may have been replaced.");

  await laptop.sees("This player’s class card or private link has changed.");
  await assertAccessible(laptop);
  await typeCode(laptop, await showCode(phone));
  await laptop.sees(/^Ayşe$/);
  assert.match(await traces(laptop), /comma/);
});

test("a replacement whose answer is lost doesn't lock the player out", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: null, name: "Ayşe" });
  let chosen;
  await player.page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    server.onMessage((text) => {
      const frame = JSON.parse(text);
      if (frame.type !== "token_replaced") return socket.send(text);
      chosen = frame.token;
      server.onMessage(() => {});
      return socket.close();
    });
  });
  const before = await kept(await player.open("me"));
  await player.press("Replace my private link");
  await change(player, "Replace it");
  await player.press("Show my private link");
  assert.equal(await player.page.locator(".ui-field.ui-link").inputValue(), `${site.server.url}me#${chosen}`);
  assert.equal((await welcomeOf(player)).player.id, before.player.id);
});

test("a deletion is told on a device that is open and on one that comes later, and leaves nothing", async (t) => {
  const site = await startSite(t);
  const { phone, laptop, token, id } = await twoDevices(site);
  const storageState = await laptop.page.context().storageState();
  await phone.press("Delete my identity");
  await change(phone, "Delete for good");
  await phone.noticed("Your identity has been deleted.");

  await laptop.sees("This player has been deleted");
  const later = await site.player({ storageState, path: null, locale: "tr-TR" });
  await later.page.goto(site.server.url, { waitUntil: "commit" });
  await later.sees("Bu oyuncu silindi");
  await screenshot(later, "device-deleted");
  await change(laptop, "New player");
  await laptop.sees("Play with a friend");
  for (const one of [phone, laptop]) assert.doesNotMatch(await traces(one), new RegExp(`${token}|${id}`));
});

test("after three games the player is told once how to keep them, and never at a board", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: null });
  const advice = player.page.locator("[data-kind=advice]");
  for (let games = 0; games < 3; games++) {
    await player.open();
    await player.press("Two on one device");
    await player.shows(({ status }) => status === "playing");
    await player.move(1);
    await player.resign();
    assert.doesNotMatch((await player.heard()).join(), /Save your private link/);
  }
  await player.press("Mangala");
  await advice.waitFor();
  await assertAccessible(player);
  await screenshot(player, "device-advice");
  await player.press("Show it");
  assert.match(await player.page.locator(".ui-field.ui-link").inputValue(), /me#[\da-f]{32}$/);

  await player.open("games");
  await player.page.locator(".list-row").first().waitFor();
  await player.page.waitForLoadState("networkidle");
  assert.equal(await advice.count(), 0);
});

test("a player downloads their data in one file, and finds the privacy notice", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local", { name: "Ayşe", settings: { theme: "dark" } });
  const { token } = await welcomeOf(player);
  await player.move(1);
  await player.resign();
  await player.press("Profile");
  const text = await player.download("Download my data");
  const { account, games, device } = JSON.parse(text);
  assert.match(JSON.stringify(account), /Ayşe/);
  assert.deepEqual([games.length, device.settings.theme, text.includes(token)], [1, "dark", false]);

  for (const path of ["me", ""]) {
    await player.open(path);
    await change(player, "Privacy");
    assert.equal(player.page.url(), `${site.server.url}privacy?lang=en`);
  }
});
