import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, assertFits } from "./harness/audit.js";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const LESSONS = JSON.parse(readFileSync(new URL("../../static/web/js/learn/lessons.json", import.meta.url)));
const INSTANT = { speed: "instant", sound: false };

const counts = (position) => position.split(/[,/]/).map(Number);

/** Waits for the coach's tone, and returns what it says and whether the page has outgrown the screen. */
async function coach({ page }, tone) {
  const card = await page.waitForSelector(`.learn-coach[data-tone=${tone}]`);
  return card.evaluate((element) => ({
    said: element.querySelector(".learn-text").textContent,
    scrolls: document.documentElement.scrollHeight > innerHeight,
  }));
}

/** Presses a pit's key until the board takes it: a quick second press of one pit counts as the first. */
async function pick({ page }, pit) {
  const before = await page.textContent(".learn-text");
  await until(async () => {
    await page.keyboard.press(`Digit${pit}`);
    return (await page.textContent(".learn-text")) !== before;
  }, `pit ${pit} to be played`);
}

test("the whole course is played by keyboard on a phone, with each kind of mistake", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "learn", locale: "tr-TR", settings: INSTANT });
  const { page } = child;
  const explained = new Set();
  async function hears(tone) {
    const { said, scrolls } = await coach(child, tone);
    assert.doesNotMatch(said, /undefined|NaN|[{}]/);
    assert.ok(!scrolls, `the page scrolls with: ${said}`);
  }

  await child.press("İlk derse başla");
  for (const [number, { id, variant, steps }] of LESSONS.entries()) {
    await page.waitForURL(`**/learn/${id}`);
    for (const [index, { position, wrong }] of steps.entries()) {
      await hears("task");
      for (const [pit, why] of Object.entries(wrong)) {
        if (explained.has(why)) continue;
        explained.add(why);
        await pick(child, pit);
        await hears("wrong");
        await page.keyboard.press("Enter");
        await hears("task");
      }
      assert.deepEqual((await child.board()).counts, counts(position));
      await pick(child, counts(position).findIndex((stones, i) => stones && !wrong[i + 1]) + 1);
      if (steps[index + 1]?.continues) continue;
      await hears("right");
      // After a rule set's last lesson, the first button starts a game.
      if (!steps[index + 1] && LESSONS[number + 1]?.variant !== variant) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    if (LESSONS[number + 1] && LESSONS[number + 1].variant !== variant) {
      await child.sees("11 dersten 11 tanesi bitti");
      assert.equal(await page.locator(".learn-list a:visible").count(), 0, "finished lessons are folded away");
      await page.getByText("Kalah’ın farkları").press("Enter");
      await page.locator(`.learn-list a[href="learn/${LESSONS[number + 1].id}"]`).press("Enter");
    }
  }
  await child.sees(`${LESSONS.length} ders bitirdin.`);
  assert.equal(await page.locator(".learn-finished").count(), LESSONS.length);
  assert.match(await page.textContent(".learn-next"), /Cikcik · 1. basamak/);
});

test("a wrong move is played out with its reply, explained aloud, and taken back", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "learn/trap", settings: INSTANT });
  assert.match(await child.pit(5).getAttribute("aria-label"), /8 stones.*pit 5/);
  await assertAccessible(child);
  await assertFits(child, { oneScreen: true });

  await child.pit(2).tap();
  await coach(child, "wrong");
  assert.deepEqual((await child.board()).counts, counts("0,1,3,0,0,0,14/0,0,0,1,2,4,23"));
  const heard = await child.heard();
  assert.equal(heard.length, 5);
  [/trap/, /Save your stones/, /^You .*pit 2/, /^Opponent .*pit 1/, /Not this one.*took 9 stones/].forEach(
    (line, i) => void assert.match(heard[i], line),
  );
  await assertAccessible(child);

  await child.press("Try again");
  await child.sees("Hold a pit");
  await child.pit(5).dispatchEvent("pointerdown", { pointerType: "touch" });
  await child.page.locator(".board-landing").waitFor();
  await pick(child, 3);
  await child.press("Try again");
  await child.sees("Try pit 5.");
  assert.equal(await child.page.getAttribute(".board-highlighted", "data-hole"), "4");
  await pick(child, 5);
  await child.sees("Well done!");
  await child.open("learn");
  await child.sees("1 of 11 lessons done");
  assert.equal(await child.page.locator("a:has(.learn-finished)").getAttribute("href"), "learn/trap");
  await assertAccessible(child);
  await assertFits(child);

  await child.page.getByText("How Kalah differs").click();
  const last = child.page.locator(".learn-list a").last();
  await last.scrollIntoViewIfNeeded();
  const place = await child.page.evaluate(() => scrollY);
  assert.ok(place > 0);
  await last.click();
  await coach(child, "task");
  await child.page.goBack();
  await until(() => child.page.evaluate((y) => scrollY === y, place), "the list to be where it was left");

  await child.open("learn/chess");
  await child.sees("There is no such lesson");
});

test("Kalah's course says that it begins with Mangala's rules, and leads into a game of the chosen ones", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "learn", settings: { ...INSTANT, variant: "kalah-strict" } });
  await child.sees("We start with Mangala’s rules");
  await child.page.locator('a[href="learn/last-stones"]').click();
  await child.page.locator(".learn-head").getByText("Mangala").waitFor();
  await child.pit(6).tap();
  await child.press("Next lesson");
  await child.page.waitForURL("**/learn/kalah-sowing");
  await child.open("learn/kalah-ending");
  await child.pit(3).tap();
  await child.sees("you kept your 7 stones. You win 26–22!");
  await child.press("Play a game");
  const { variant, players } = await child.shows();
  assert.deepEqual([variant, players[1].rung], ["kalah-strict", 1]);
});

test("the guide reads without JavaScript, and is accessible", async (t) => {
  const site = await startSite(t);
  const reader = await site.player({ path: "guide", locale: "tr-TR", javaScriptEnabled: false });
  await reader.sees("Mangala nasıl oynanır?");
  await reader.press("Katı Kalah");
  await reader.press("English");
  await reader.sees("How to play strict Kalah");
  await reader.page.getByRole("img", { name: "Your pits, 1 to 6: 0, 1, 0, 0, 0, 3. Your store: 20." }).waitFor();

  const auditor = await site.player({ path: "guide/tr/mangala" });
  await assertAccessible(auditor);
  await assertFits(auditor);
  await auditor.page.setViewportSize({ width: 320, height: 568 });
  const tabs = await auditor.page.$$eval(".guide-variants a", (links) =>
    links.map((link) => {
      const words = document.createRange();
      words.selectNodeContents(link);
      return link.clientWidth - words.getBoundingClientRect().width;
    }),
  );
  assert.ok(Math.min(...tabs) >= 16, `each tab has room beside its words: ${tabs}`);
  await auditor.press("Dersleri dene");
  await auditor.sees("İlk derse başla");
  site.expectError(/404/);
  await assertAccessible(await auditor.open("no/such/page"));
});
