// The home page's other ways to play: the computer and a random opponent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

test("the computer is played at the chosen rules, which are remembered, and the game can be continued", async (t) => {
  const site = await startSite(t);
  const player = await site.player();
  await player.page.getByRole("radio", { name: "Kalah", exact: true }).check();
  await player.page.reload();
  await player.page.locator("[data-way=bot]").dblclick();
  await player.shows();
  assert.deepEqual(
    player.sent.filter(({ type }) => type === "play_rung").map(({ variant, rung }) => [variant, rung]),
    [["kalah", 1]],
  );

  await player.press("Rules");
  await player.sees("Kalah in brief");
  await player.press("Close");
  await player.move(1);
  const { room, ply } = await player.shows((view) => view.turn === 0);
  await player.page.goBack();
  await player.sees("Peep · Kalah");
  await player.press("Continue");
  await player.shows((view) => view.room === room && view.ply === ply);

  await player.press("Take back");
  await player.shows((view) => view.ply === 0);
  await player.resign();
  await player.press("Play again");
  await player.shows((view) => view.status === "playing" && view.ply > 0);
});

test("a search is counted, can be cancelled, and pairs two people", async (t) => {
  const site = await startSite(t, ["--seek-seconds", "120"]);
  const ayse = await site.player({ name: "Ayşe" });
  await ayse.press("Random opponent");
  await ayse.page.getByRole("progressbar").waitFor();
  await ayse.press("Cancel");
  await until(() => ayse.received.some(({ type }) => type === "seek_cancelled"));

  await ayse.press("Random opponent");
  await until(() => ayse.received.filter(({ type }) => type === "seeking").length === 2);
  const can = await site.player();
  await can.sees("Someone is waiting to play Mangala.");
  await can.press("Random opponent");
  await can.noticed(`Opponent found: ${(await ayse.me()).alias}.`);
  const [one, other] = await Promise.all([ayse.shows(), can.shows()]);
  assert.equal(one.room, other.room);
  await ayse.page.locator("dialog").waitFor({ state: "detached" });

  await can.press("Call off");
  for (const player of [ayse, can]) await player.press("New opponent");
  await ayse.shows(({ room, status }) => room !== one.room && status === "playing");
});

test("when nobody turns up, the computer fills in, the search goes on, and the bot game waits", async (t) => {
  const site = await startSite(t, ["--seek-seconds", "1"]);
  const ayse = await site.player();
  await ayse.press("Random opponent");
  await ayse.sees("Nobody turned up");
  await ayse.press("Play the computer");
  await ayse.move(4);
  const botRoom = ayse.view.room;
  await ayse.page.reload();
  await ayse.sees("Looking for an opponent…");

  const can = await site.player({ name: "Can" });
  await can.press("Random opponent");
  await ayse.noticed(`Opponent found: ${(await can.me()).alias}. What you were doing will wait.`);
  await ayse.shows(({ kind }) => kind === "queue");
  await ayse.page.goBack();
  await ayse.shows(({ room, ply }) => room === botRoom && ply === 1);
  assert.equal(await ayse.page.getByRole("button", { name: "Stop searching" }).count(), 0);
});

test("the page speaks the browser's language, errors included, until another is chosen", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ locale: "tr-TR", path: "r/22222-22222" });
  await player.sees("Bu bağlantıda bir oyun yok.");
  await player.press("Ana sayfa");
  await player.press("Tek cihazda iki kişi");
  await player.move(4);
  await player.sees("4. kuyu. Son taş hazineye düştü: ek hamle.");
  assert.equal(await player.page.getAttribute("html", "lang"), "tr");

  await player.press("Ayarlar");
  await player.page.getByRole("radio", { name: "English" }).click();
  await player.sees("Player 1 moves again");
  await player.page.reload();
  await player.sees("Player 1 moves again");
  assert.equal(await player.page.getAttribute("html", "lang"), "en");
});

test("the site can be installed to a home screen", async (t) => {
  const site = await startSite(t);
  const { page } = await site.player({ path: "games" });
  const { url, errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { start_url, display, icons } = JSON.parse(data);
  assert.deepEqual([new URL(start_url, url).href, display], [site.server.url, "standalone"]);
  for (const { src, sizes } of icons) {
    const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});
