// A search that lasts: through other pages, a hidden phone and a restart, and what ends it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNothingCovered, audit } from "./harness/audit.js";
import { screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const QUICK = ["--seek-seconds", "1"];
const got = ({ received }, wanted) => until(() => received.some(({ type }) => type === wanted), wanted);

/** A player who has been told that nobody has come. */
async function searcher(site, options) {
  const player = await site.player(options);
  await player.page.locator("[data-way=random]").click();
  await player.sees(/Nobody turned up|Kimse gelmedi/);
  return player;
}

test("a player who stays on “Nobody turned up” is paired, even after a restart", async (t) => {
  const site = await startSite(t, QUICK);
  site.expectOutage();
  const ayse = await searcher(site, { name: "Ayşe" });
  await assertAccessible(ayse);
  await site.server.kill();
  await site.server.start();
  const can = await site.player();
  await can.press("Random opponent");
  await can.noticed(`Opponent found: ${(await ayse.me()).alias}.`);
  await ayse.shows();
});

test("home says who is waiting, not counting the player, and a searcher is offered those rules", async (t) => {
  const site = await startSite(t, QUICK);
  const ayse = await searcher(site, { settings: { variant: "kalah" } });
  await ayse.press("Close");
  await ayse.page.reload();
  await ayse.sees("Looking for an opponent…");
  const can = await site.player({ locale: "tr-TR" });
  await can.sees("Kalah oynamak için bekleyen biri var.");
  await ayse.sees("2 online");
  await (await site.tab(ayse, "")).sees("2 online");
  await can.press("Rastgele rakip");
  await can.sees("Kimse gelmedi");
  await screenshot(can, "search-offer");
  await can.press("Kalah oyna");
  assert.equal((await ayse.shows()).variant, "kalah");
});

test("a pairing takes the player from a lesson, and offers the way back after the game", async (t) => {
  const site = await startSite(t, QUICK);
  const ayse = await searcher(site);
  await ayse.press("Learn");
  await ayse.press("Start the first lesson");
  await ayse.pit(1).press("Enter");
  await ayse.page.locator(".learn-actions button").click();
  const task = await ayse.page.textContent(".learn-text");
  await ayse.sees("Looking for an opponent…");
  await (await site.player()).press("Random opponent");
  await ayse.press("Call off");
  await ayse.sees("Where you left off:");
  await ayse.press("Continue");
  assert.equal(await ayse.page.textContent(".learn-text"), task, "the lesson is at its second step");
  await ayse.page.locator("#bar p").waitFor({ state: "detached" });
});

test("no game starts for a page that is put away, and its search goes on when it returns", async (t) => {
  const site = await startSite(t, QUICK);
  const ayse = await searcher(site);
  await ayse.setHidden(true);
  await got(ayse, "seek_cancelled");
  const can = await searcher(site);
  await ayse.setHidden(false);
  assert.equal((await ayse.shows()).room, (await can.shows()).room);
});

test("an invite or a game on one device ends a search", async (t) => {
  const site = await startSite(t, QUICK);
  for (const way of ["Play with a friend", "Two on one device"]) {
    const player = await searcher(site);
    await player.press("Close");
    await player.sees("Looking for an opponent…");
    await player.press(way);
    await got(player, "seek_cancelled");
    assert.equal(await player.page.locator("#bar p").count(), 0);
  }
});

test("a player whose clock is running is sent back to it instead of searching", async (t) => {
  const site = await startSite(t);
  const { first } = await site.friends();
  await first.press("Mangala");
  await first.press("Random opponent");
  await first.noticed("Finish your game");
  await first.page.getByRole("timer").waitFor();
  assert.ok(!first.sent.some(({ type }) => type === "keep_seeking"));
});

test("a refused search or invite names its cause", async (t) => {
  const site = await startSite(t);
  const [host, walker, other] = [await site.player(), await site.player(), await site.player()];
  await host.ask(...Array(100).fill({ type: "create_room", variant: "kalah" }));
  await host.sees("Show 96 more");
  await host.press("Play with a friend");
  await host.noticed("too many open games");
  await host.press("Random opponent");
  await host.sees("You can’t search just now");

  for (let walkOuts = 0; walkOuts < 3; walkOuts++) {
    await other.ask({ type: "seek", variant: "mangala" });
    const [{ room, round, turn, you }] = await walker.ask({ type: "seek", variant: "mangala" });
    if (turn !== you) await other.ask({ type: "move", room, round, ply: 0, pit: 1 });
    await walker.ask({ type: "abort", room, round });
  }
  await walker.open();
  await walker.press("Random opponent");
  await walker.sees("You can search again in 2 minutes.");
});

test("the search, a hint and a lost connection cover nothing, and nothing is cut", async (t) => {
  const site = await startSite(t, QUICK);
  site.expectOutage();
  const player = await searcher(site, { locale: "tr-TR" });
  await player.press("Bilgisayara karşı oyna");
  await player.press("İpucu");
  await player.sees("En iyisi");
  await audit(player, { oneScreen: true });
  await site.server.kill();
  await player.sees("Bağlantı koptu");
  for (const viewport of [
    { width: 390, height: 844 },
    { width: 320, height: 640 },
  ]) {
    await player.page.setViewportSize(viewport);
    await assertNothingCovered(player);
    await screenshot(player, `bar-${viewport.width}`);
  }
});
