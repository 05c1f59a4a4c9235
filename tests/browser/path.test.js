// The ladder and the learning path, as one player walks them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFits, audit } from "./harness/audit.js";
import { change, welcomeOf } from "./harness/device.js";
import { bestPit } from "./harness/server.js";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const TURKISH = { locale: "tr-TR", settings: { speed: "instant", sound: false } };

const nextStep = ({ page }, text) => page.locator(".learn-next").getByText(text).first().waitFor();
const starsOf = ({ page }, rung) => page.getAttribute(`[data-rung="${rung}"] .ladder-stars`, "aria-label");

async function takeAllBack(player) {
  while (player.view.ply > 0) {
    const { ply } = player.view;
    await player.press("Geri al");
    await player.shows((view) => view.ply < ply);
  }
}

/** Plays as Hard would. Should the first rung survive that, the game is taken back to its start. */
async function win(player) {
  for (;;) {
    const view = await player.shows(({ result, turn, you }) => result || turn === you);
    if (view.result?.winner === view.you) return;
    if (view.result) await takeAllBack(player);
    else await player.move(bestPit(view));
  }
}

test("a win earns stars and the next opponent, on every page and device, and for that player alone", async (t) => {
  const site = await startSite(t, ["--seek-seconds", "1"]);
  site.expectOutage();
  const child = await site.player(TURKISH);
  await child.sees("Cikcik · 1. basamak");
  await child.press("Bilgisayara karşı oyna");
  await child.move(1);
  await child.shows(({ turn, you, ply }) => turn === you && ply > 1);
  await takeAllBack(child);
  await win(child);
  await child.sees("Hamle geri almadan kazanırsan bir yıldız daha!");
  await child.page.getByRole("img", { name: "3 üzerinden 2 yıldız" }).waitFor();
  await audit(child, { picture: "ladder-won", oneScreen: true });
  assert.match((await child.heard()).join(" "), /3 üzerinden 2 yıldız/);

  await child.press("Sıradaki: Pamuk");
  await child.shows(({ players }) => players[1].rung === 2);
  assert.equal(await child.page.locator(".ladder-reward").count(), 0);
  await child.open();
  await child.sees("Pamuk · 2. basamak");
  await child.press("Rastgele rakip");
  await child.sees("Bilgisayara karşı oyna: Pamuk");
  await assertFits(child);
  await child.press("Aramayı");

  await child.press("Başka bir rakip seç");
  assert.equal(await starsOf(child, 1), "3 üzerinden 2 yıldız");
  await audit(child, { picture: "ladder-choose" });
  await child.page.locator('[data-rung="12"]').press("Enter");
  await child.shows(({ players }) => players[1].bot === "master");
  await child.sees("Bilge Usta");

  await site.server.kill();
  await site.server.start();
  const laptop = await site.player({ path: null, size: "laptop" });
  const { token, player } = await welcomeOf(child);
  await laptop.page.goto(`${site.server.url}robots.txt`);
  await laptop.page.evaluate((it) => localStorage.setItem("mangala.identity", JSON.stringify(it)), {
    token,
    id: player.id,
  });
  await laptop.open("learn");
  await laptop.sees("You beat Peep, on rung 1.");
  assert.equal(await starsOf(laptop, 1), "2 of 3 stars");
  await laptop.page.getByRole("radio", { name: "Kalah", exact: true }).check();
  await laptop.sees("0 of 14 lessons done");
  assert.equal(await starsOf(laptop, 1), "0 of 3 stars");
  await laptop.open("me");
  const { learning } = JSON.parse(await laptop.download("Download my data"));
  assert.equal(learning.progress[0].rungs[0].stars, 2);

  await child.open("me");
  await change(child, "Yeni oyuncu");
  await child.open("learn");
  await nextStep(child, "İlk derse başla");
  assert.equal(await starsOf(child, 1), "3 üzerinden 0 yıldız");
});

test("lessons are taken without a socket, and then the path leads to a game, its review and another try", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const child = await site.player({ ...TURKISH, path: null });
  let isBlocked = true;
  await child.page.routeWebSocket(/ws$/, (socket) => (isBlocked ? socket.close() : socket.connectToServer()));
  await child.open("learn");
  await child.page.locator('a[href="learn/last-stones"]').click();
  await child.pit(6).tap();
  await child.sees("Aferin!");
  isBlocked = false;
  await child.open("learn");
  await child.sees("11 dersten 1 tanesi bitti");
  assert.equal(await child.page.evaluate(() => localStorage["mangala.lessons"]), undefined);

  const lessons = await child.page.$$eval(".learn-list a", (links) => links.map((it) => it.pathname.split("/").pop()));
  await child.page.evaluate((ids) => localStorage.setItem("mangala.lessons", JSON.stringify(ids)), lessons);
  const tab = await site.tab(child, "learn");
  await nextStep(tab, "Cikcik · 1. basamak");
  await audit(tab, { picture: "path" });
  await tab.press("Oyuna başla");
  await tab.move(1);
  await tab.shows(({ ply }) => ply > 1);
  await tab.press("Pes et");
  await tab.page.locator("dialog[open]").waitFor();
  await tab.press("Pes et");
  const { game } = await tab.shows(({ result }) => result);
  const toReview = tab.page.getByRole("link", { name: "Bu oyundan öğren" });
  assert.equal(await toReview.getAttribute("href"), `review/${game}`);
  await audit(tab, { picture: "ladder-lost", oneScreen: true });
  await tab.page.setViewportSize({ width: 640, height: 360 });
  assert.ok((await tab.page.locator(".game-seat .game-face").boundingBox()).y >= 0, "the face is whole");
  await tab.page.goBack();
  await nextStep(tab, "Oyunundan öğren");
  await tab.press("Oyuna bak");
  await tab.page.waitForURL(`**/review/${game}*`);
  await tab.press("Buradan yeniden dene");
  const again = await tab.shows((view) => view.game !== game);
  assert.equal(again.players[1].rung, 1, "against the same opponent");

  // A loss adds one puzzle to the path, after any practice.
  await tab.open("puzzles/mangala/5fe51bee");
  await tab.pit(5).tap();
  await tab.page.locator(".ui-primary", { hasText: "Öğrenmeye devam" }).click();
  await tab.page.locator("h2:focus", { hasText: "Sıradaki adımın" }).waitFor();
  await tab.press("Bütün bulmacalar");
  await until(async () => (await tab.heard()).includes("Bulmacalar"), "the new page to be named");
});
