// What a page keeps when the player goes back to it, shares it or changes its language.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const chosen = ({ page }) => page.$$eval("[type=radio]:checked", (inputs) => inputs.map(({ value }) => value));

test("the leaderboard's table matches its tab on a slow line, and the choice holds", async (t) => {
  const site = await startSite(t);
  const player = await site.player();
  const { page } = player;
  const { id } = (await until(() => player.received.find(({ type }) => type === "welcome"))).player;
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route(/api\/leaderboard/, async (route) => {
    const variant = new URL(route.request().url()).searchParams.get("variant");
    if (variant === "kalah") await answered;
    const leader = { id, name: `Best at ${variant}`, alias: `Best at ${variant}`, rating: 1700, games: 30 };
    await route.fulfill({ json: { variant, leaders: [leader] } });
  });
  await player.press("Leaderboard");
  await player.sees("Best at mangala");
  await page.getByRole("radio", { name: "Kalah", exact: true }).check();
  assert.equal(await page.getByText("Best at mangala").count(), 0);
  answer();
  await player.press("Best at kalah");
  await player.sees("All games against people");
  await page.goBack();
  await player.sees("Best at kalah");
  assert.deepEqual(await chosen(player), ["kalah"]);
});

test("My games comes back at the game that was opened", async (t) => {
  const site = await startSite(t, ["--limits", "off"]);
  const player = await site.player();
  const { page } = player;
  const rooms = await player.ask(...Array(60).fill({ type: "play_local", variant: "mangala" }));
  await player.ask(...rooms.map(({ room, round }) => ({ type: "resign", room, round })));
  await player.press("My games");
  const rows = page.locator(".list-row");
  await rows.first().waitFor();
  const perPage = await rows.count();
  await player.press("Show older games");
  const row = rows.nth(perPage + 5);
  await row.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  await row.click();
  await page.locator(".replay").waitFor();
  await page.goBack();
  await rows.first().waitFor();
  await until(() => row.evaluate((link) => link === document.activeElement), "the focus on that game");
  assert.equal((await row.boundingBox()).y, y);
});

test("a replay is shared at its move, in Turkish too", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local", { locale: "tr-TR", permissions: ["clipboard-read", "clipboard-write"] });
  for (const pit of [5, 1]) await player.move(pit);
  await player.open(`g/${player.view.game}`);
  await player.press("Sonraki hamle");
  await player.press("Bu oyunu paylaş");
  await player.press("Kopyala");
  await player.sees("Kopyalandı");
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /\?lang=tr#1$/);
  const friend = await site.player({ path: link });
  await friend.page.locator('.replay[data-ply="1"]').waitFor();
});

test("a change of language keeps what was typed and the open dialog, and every tab agrees", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("bot");
  const profile = await site.tab(player, "me");
  const home = await site.tab(player, "");
  await profile.page.getByLabel("Your name").fill("Ayş");
  await player.press("Options");
  await player.page.getByLabel("Your name").fill("Zey");
  await player.page.getByRole("radio", { name: "Dark" }).check();
  await until(async () => (await chosen(profile)).includes("dark"), "the other tab's theme");
  await player.page.getByRole("radio", { name: "Türkçe" }).click();

  await player.page.getByRole("dialog", { name: "Ayarlar" }).waitFor();
  await player.sees("Sıra sende");
  assert.equal(await player.page.getByLabel("Adın").inputValue(), "Zey");
  assert.equal(await player.page.evaluate(() => document.activeElement.value), "tr");
  assert.equal(await profile.page.getByLabel("Adın").inputValue(), "Ayş");
  assert.deepEqual(await chosen(profile), ["normal", "dark", "tr"]);

  const other = await site.tab(player, "");
  await other.page.getByRole("radio", { name: "Kalah", exact: true }).check();
  await until(async () => (await chosen(home)).includes("kalah"), "the other tab's rules");
});

test("a tab with a dialog open takes up another tab's language once the dialog has closed", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  await player.press("Rules");
  const other = await site.tab(player, "");
  await other.press("Türkçe");
  await other.sees("Arkadaşınla oyna");
  await player.sees("Mangala in brief");
  await player.press("Close");
  await player.sees("Kurallar");
});

test("a form that waits for the server keeps what was typed when another tab changes the language", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player();
  const settings = { format: "swiss", move_seconds: 600, name: "5-A", open: true, sets: 1, variant: "mangala" };
  const [{ tournament }] = await teacher.ask({ type: "create_tournament", settings });
  const pupil = await site.player({ path: `t/${tournament}` });
  await pupil.page.getByLabel("Your name").fill("Ayş");
  await (await site.tab(pupil, "")).press("Türkçe");
  assert.equal(await pupil.page.getByLabel("Adın").inputValue(), "Ayş");
});

test("the graph of a review and that of a rating keep their own styles, whichever is opened first", async (t) => {
  const site = await startSite(t);
  const [player, other] = [await site.player(), await site.player()];
  await site.pair(player, other);
  await player.resign();
  const graphs = { [`review/${player.view.game}`]: ".coach-graph", [`p/${(await player.me()).id}`]: ".ratings-graph" };
  const looks = (graph) =>
    [graph, graph.querySelector("svg")].flatMap((element) => {
      const { display, height, padding, position, fill } = getComputedStyle(element);
      return [display, height, padding, position, fill];
    });
  const seen = [];
  for (const paths of [Object.keys(graphs), Object.keys(graphs).reverse()]) {
    await player.open("leaderboard");
    for (const path of paths) {
      await player.page.evaluate((href) => {
        const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
        link.click();
        link.remove();
      }, path);
      seen.push(await player.page.locator(`${graphs[path]}:has(svg)`).evaluate(looks));
    }
  }
  assert.deepEqual(seen.slice(2), seen.slice(0, 2).reverse());
});
