// What concerns a player on other pages: calls, the home page's lists, and challenges.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, assertNothingCovered, audit } from "./harness/audit.js";
import { invite, screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const bar = ({ page }) => page.locator("#bar");
const called = (player, text) => bar(player).getByText(text).waitFor();
const calm = (player) => bar(player).locator("p").waitFor({ state: "detached" });
const goHome = ({ page }) => page.locator(".ui-brand").click();

/** Ayşe and Can, in a game in which both have moved. */
async function underWay(site, hostOptions) {
  const game = await site.friends({ name: "Ayşe", ...hostOptions }, { name: "Can" });
  await game.first.move(1);
  await game.second.move(1);
  return game;
}

test("a host who has left the invite is called to the guest, and is offered the same invite again", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ locale: "tr-TR" });
  const link = await invite(host);
  await host.ask({ type: "play_bot", variant: "mangala", level: "easy" }, { type: "play_local", variant: "kalah" });
  await goHome(host);
  await host.sees("Davetin hâlâ açık");
  assert.equal(await invite(host), link);
  await host.press("Öğren");

  const guest = await site.player({ name: "Can", path: link });
  await called(host, "Can davetini açtı");
  assert.match(await host.page.title(), /^\(1\) /);
  assert.ok((await host.heard()).includes("Can davetini açtı, seni bekliyor."));
  await audit(host);
  await bar(host).getByRole("link", { name: "Oyna" }).click();
  await Promise.all([host.shows(), guest.shows(), calm(host)]);
  assert.doesNotMatch(await host.page.title(), /^\(/);
});

test("on a lesson a player hears of a resignation and a rematch, once, and home is current", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await underWay(site);
  await host.open("learn/trap");
  await called(host, "clock is running");
  await guest.resign();
  await called(host, "Your game with Can has ended. Can resigned.");
  await assertNothingCovered(host);
  await guest.press("Rematch");
  await called(host, "Can would like a rematch.");
  await host.press("Close");
  await calm(host);
  await host.open();
  await host.sees("Can would like a rematch");
  await guest.press("Withdraw");
  await host.page.locator(".home-room").waitFor({ state: "detached" });
  await calm(host);
});

test("a player whose clock ran out with the site closed is told on coming back", async (t) => {
  const site = await startSite(t, ["--move-seconds", "5"]);
  const { first, second } = await site.friends();
  await until(() => first.page.evaluate(() => localStorage["mangala.calls"]));
  await first.page.goto("about:blank");
  await second.shows(({ result }) => result);
  await first.open("learn");
  await called(first, "You ran out of time.");
  await first.press("See");
  await first.shows(({ result }) => result);
  await first.press("Learn");
  await calm(first);
});

test("a recent opponent is challenged in one tap, and may accept or decline", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await underWay(site, { locale: "tr-TR" });
  await guest.resign();
  await host.shows(({ result }) => result);
  await Promise.all([goHome(host), goHome(guest)]);

  // A challenge goes under the alias, which the list shows beside a friend's name.
  const [ayse, can] = [(await host.me()).alias, (await guest.me()).alias];
  await guest.press(`Ayşe ${ayse}`);
  await host.sees(`${can} sana meydan okuyor`);
  await host.page.setViewportSize({ width: 320, height: 640 });
  await screenshot(host, "home-challenge");
  const width = (selector) => host.page.locator(selector).evaluate((element) => element.offsetWidth);
  assert.ok((await width(".home-room strong")) > 0.55 * (await width(".home-room")), "the title has most of the row");
  await audit(host);
  await goHome(guest);
  await guest.press(`Withdraw: You have challenged ${ayse}`);
  await host.page.locator(".home-room").waitFor({ state: "detached" });

  await guest.press(`Ayşe ${ayse}`);
  await guest.sees("Withdraw");
  await guest.press("Learn");
  await host.sees(`${can} sana meydan okuyor`);
  await host.press(`Can ${can}`);
  await called(guest, `${ayse} has accepted your challenge.`);
  await bar(guest).getByRole("link").click();
  await guest.shows(({ status }) => status === "playing");
  await guest.resign();
  await host.shows(({ result }) => result);

  await host.press("Öğren");
  await goHome(guest);
  await guest.press(`Ayşe ${ayse}`);
  await guest.sees("Withdraw");
  await goHome(guest);
  await called(host, `${can} sana meydan okuyor.`);
  await screenshot(host, "call-challenge");
  await host.press("Reddet");
  await called(guest, `${ayse} declined your challenge.`);
  await guest.press(`Ayşe ${ayse}`);
  await guest.noticed("You can ask again in 24 hours.");
});

test("a call during a live game offers no way out of it, and leaves the board where it is", async (t) => {
  const site = await startSite(t);
  const host = await site.player();
  const [other, playing] = await host.ask(...Array(2).fill({ type: "create_room", variant: "mangala" }));
  await host.page.context().pages()[1].close();
  await host.open(`r/${playing.room}`);
  await site.player({ path: `r/${playing.room}` });
  await host.shows();
  const board = await host.page.locator(".board").boundingBox();
  await site.player({ name: "Can", path: `r/${other.room}` });
  await host.noticed("has opened your invitation. Finish this game first.");
  await assertNothingCovered(host);
  assert.deepEqual(await host.page.locator(".board").boundingBox(), board);
  assert.equal(await bar(host).getByRole("link").count(), 0);
  await assertFits(host, { oneScreen: true });
  await host.resign();
  await called(host, "has opened your invitation.");
});

test("a match that ends without the player is told by its own result, not its last set's", async (t) => {
  const site = await startSite(t);
  const host = await site.player();
  await invite(host);
  const { room } = host.view;
  await host.ask({ type: "set_terms", room, sets: 3, move_seconds: 60 });
  const guest = await site.player({ path: `r/${room}` });
  await guest.resign();
  for (const player of [host, guest]) await player.press("Ready");
  await host.shows(({ round }) => round === 2);
  await host.press("Learn");
  await guest.shows(({ round }) => round === 2);
  await guest.resign();
  await called(host, "has ended. You won the match, 2–0.");
});

test("a double tap on a call answers that call, and not the one that takes its place", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ path: "learn" });
  const invites = await host.ask(...Array(2).fill({ type: "create_room", variant: "mangala" }));
  await host.page.context().pages()[1].close();
  for (const { room } of invites) await site.player({ path: `r/${room}` });
  await until(async () => (await host.page.title()).startsWith("(2)"));
  // The page's own clock would make a slow machine's taps too far apart.
  await host.page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 1 }));
  const close = bar(host).getByRole("button", { name: "Close" });
  await close.tap();
  await until(async () => (await host.page.title()).startsWith("(1)"));
  await close.tap();
  assert.equal(await host.page.evaluate(() => JSON.parse(localStorage["mangala.calls"]).dismissed.length), 1);
});

test("both players of a damaged game are told so, at its board and elsewhere", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const { host, guest } = await underWay(site);
  await host.press("Learn");
  await called(host, "clock is running");
  await site.server.kill("SIGTERM");
  const file = join(site.server.dataDir, "mangala.db");
  writeFileSync(file, readFileSync(file, "latin1").replaceAll('{"moved"', '{"m?ved"'), "latin1");
  await site.server.start();
  await guest.sees("This game can’t be opened");
  await guest.sees(/damaged/);
  await called(host, "is damaged, so it can’t be opened.");
  site.expectError(/503/);
  await host.open(`g/${guest.view.game}`);
  await host.sees("This game can’t be opened");
});

test("home lists slow games with the time left, two of many bot games, and a new name", async (t) => {
  const site = await startSite(t);
  const [host, guest] = [await site.player({ locale: "tr-TR" }), await site.player({ name: "Dede" })];
  await host.ask(...Array(101).fill({ type: "play_bot", variant: "mangala", level: "easy" }));
  const slow = await host.ask(...[7, 3].map((days) => ({ type: "create_slow_room", variant: "mangala", days })));
  const games = await guest.ask(...slow.map(({ room }) => ({ type: "join", room })));
  // The host is to move in the game of seven days, and the guest in the other.
  for (const [wanted, { room, round, turn }] of games.entries()) {
    if (turn !== wanted) await [host, guest][turn].ask({ type: "move", room, round, ply: 0, pit: 1 });
  }
  await host.ask({ type: "rename", name: "Zeynep" });
  await host.sees("Zeynep");
  const rows = await host.page.locator(".home-room").allTextContents();
  assert.equal(rows.length, 4);
  assert.match(rows[0], /^Sıra sende: Dede.*[67] gün.* kaldı$/);
  assert.match(rows[1], /^Sıra: Dede/);
  await host.page.setViewportSize({ width: 390, height: 844 });
  await screenshot(host, "home-lists");
  assert.ok(await invite(host));
});

test("offline, three taps are one action, which is seen to wait and says that it failed", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const player = await site.player({ path: "me" });
  await until(() => player.received.some(({ type }) => type === "me"));
  async function goOffline() {
    await site.server.kill();
    await player.sees("Connection lost");
  }
  await goOffline();
  for (let taps = 0; taps < 3; taps++) await player.press("Delete my identity");
  await player.noticed("Waiting for the connection…");
  await player.noticed("There is no connection, so nothing was done.");
  for (let taps = 0; taps < 3; taps++) await player.press("Show my private link");
  await site.server.start();
  await player.page.evaluate(() => dispatchEvent(new Event("online")));
  await player.page.locator("dialog .ui-qr svg").waitFor();
  assert.equal(await player.page.locator("dialog").count(), 1);

  await player.press("Close");
  await player.press("Delete my identity");
  await goOffline();
  await player.page.evaluate(() => window.passingWords.splice(0));
  await player.press("Delete for good");
  await player.noticed("There is no connection, so nothing was done.");
  assert.ok(!player.sent.some(({ type }) => type === "delete_identity"));
});

test("home names a tournament board as one, before and after it starts", async (t) => {
  const site = await startSite(t);
  const [ayse, can] = [await site.player(), await site.player()];
  const settings = { format: "swiss", move_seconds: 600, name: "5-A", open: true, sets: 1, variant: "mangala" };
  const [{ tournament, key }] = await can.ask({ type: "create_tournament", settings });
  await ayse.ask({ type: "enter_tournament", code: tournament, name: "Ayşe" });
  await can.ask(
    { type: "enter_tournament", code: tournament, name: "Can" },
    { type: "organise", tournament, key, change: { do: "start_round", round: 1 } },
  );
  await ayse.sees("Your tournament board");
  assert.equal(await ayse.page.getByRole("button", { name: "Withdraw" }).count(), 0);
  await ayse.press("Your tournament board");
  await can.press("Your tournament board");
  await ayse.shows();
  await goHome(ayse);
  await ayse.sees("Your tournament board · Mangala");
});
