// Names, the private link, my games and replays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "./harness/player.js";
import { startSite } from "./harness/site.js";

test("names are shown as typed, everywhere", async (t) => {
  const site = await startSite(t);
  const names = ["<b>Ali</b> O'Neil $& {n}", "=1+1 İrem IŞIK 李明"];
  const { host, guest } = await site.friends({ name: names[0] }, { name: names[1] });
  assert.deepEqual(await guest.page.locator(".game-name").allInnerTexts(), names);
  await guest.resign();
  await guest.sees(`${names[0]} won`);
  assert.equal(await guest.page.title(), `${names[0]} won · Mangala`);
  await host.sees(`${names[1]} resigned.`);
  await guest.press("My games");
  await guest.page.getByRole("link").filter({ hasText: names[0] }).click();
  await guest.sees("You resigned.");
  assert.deepEqual(await guest.page.locator(".game-name").allInnerTexts(), names);
  assert.equal(await guest.page.locator("b").count(), 0);
});

test("a name is given, a blank one is refused with the reason, and settings last", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "me" });
  const name = player.page.getByLabel("Your name");
  await name.fill("   ");
  await player.press("Save");
  await player.sees("A name needs 1 to 40 visible characters.");
  await name.fill("");
  await name.pressSequentially("b 123456");
  await player.press("Save");
  await player.sees("Your name is now b 123456.");

  await player.page.getByRole("radio", { name: "Dark" }).check();
  await player.open();
  await player.sees("b 123456");
  assert.equal(await player.page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
});

test("a private link carries a player to another device in mid-game, and a bad one changes nothing", async (t) => {
  const site = await startSite(t);
  const phone = await site.playing("local", { name: "Ayşe" });
  await phone.move(4);
  await phone.press("Profile");
  await phone.press("Show my private link");
  const link = await phone.page.locator(".ui-field.ui-link").inputValue();

  const laptop = await site.player({ name: "Can", size: "laptop" });
  await laptop.open("me#not-a-token");
  await laptop.sees("doesn’t belong to anyone here");
  await laptop.open();
  await laptop.sees(/^Can$/);

  await laptop.open(link);
  await laptop.sees("Continue as Ayşe?");
  assert.equal(laptop.page.url(), `${site.server.url}me`);
  await laptop.press("Continue");
  await laptop.sees(/^Ayşe$/);
  await laptop.press("Continue");
  await laptop.move(1);
  assert.deepEqual([laptop.view.room, laptop.view.ply], [phone.view.room, 2]);
});

test("a finished game is listed, replayed by buttons and keys, and shared", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "games" });
  await player.sees("You haven’t played yet.");
  await player.press("Start a game");
  await player.press("Two on one device");
  const boards = [boardOf(await player.shows())];
  for (const pit of [5, 1, 6]) {
    await player.move(pit);
    boards.push(boardOf(player.view));
  }
  await player.resign();
  await player.press("My games");
  await player.press("Two on one device");

  const isAt = async (viewer, ply) => {
    await viewer.page.locator(`.replay[data-ply="${ply}"]`).waitFor();
    assert.deepEqual(await viewer.board(), boards[ply]);
  };
  await isAt(player, 0);
  await player.press("Next move");
  await isAt(player, 1);
  for (const [key, ply] of [
    ["ArrowRight", 2],
    ["End", 3],
    ["ArrowRight", 3],
    ["Home", 0],
    ["ArrowLeft", 0],
  ]) {
    await player.page.keyboard.press(key);
    await isAt(player, ply);
  }
  await player.press("Move 3");
  await player.sees("Player 2 resigned.");
  await player.sees("6 stones captured");
  await player.press("Previous move");
  await player.page.waitForURL(/#2$/);
  await player.page.reload();
  await isAt(player, 2);
  await player.press("Turn the board");
  assert.equal(await player.pit(1).getAttribute("data-hole"), "7");

  await player.press("Share this game");
  await isAt(await site.player({ path: await player.page.locator(".ui-field.ui-link").inputValue() }), 2);
  await player.page.goBack();
  await player.page.getByRole("heading", { name: "My games" }).waitFor();
  await player.page.goForward();
  await isAt(player, 2);
});
