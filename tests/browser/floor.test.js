// Old browsers, as far as Chromium can pretend to be one. others/ has real ones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/audit.js";
import { invite, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

test("a browser below the floor is told so in its language, and takes no seat", async (t) => {
  const site = await startSite(t);
  site.expectError(/SyntaxError|^$|preloaded/);
  const host = await site.player();
  const link = await invite(host);

  const lacking = await site.player({ path: null, locale: "tr-TR" });
  await lacking.page.addInitScript(() => delete Intl.DateTimeFormat.prototype.formatRange);
  await lacking.open(link);
  await lacking.sees("Bu tarayıcı oyun için çok eski.");
  await assertAccessible(lacking);

  const puzzled = await site.player({ path: null });
  await puzzled.page.route("**/emitter.js", (route) => route.fulfill({ contentType: "text/javascript", body: "#(" }));
  await puzzled.open(link);
  await puzzled.sees("This browser is too old for the game.");

  const guest = await site.player({ path: link });
  assert.equal((await guest.shows()).you, 1);
  assert.deepEqual([...lacking.sent, ...puzzled.sent], []);
});

test("a wake lock that is refused is asked for again in a gesture, and again once it is lost", async (t) => {
  const site = await startSite(t);
  const link = await invite(await site.player());
  const guest = await site.player({ path: null });
  await guest.page.addInitScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async () => {
      window.asked = true;
      if (!(window.event instanceof UIEvent)) throw new DOMException("no gesture", "NotAllowedError");
      window.locks.push({ released: false, release() {} });
      return window.locks.at(-1);
    };
  });
  await guest.open(link);
  await until(() => guest.page.evaluate(() => window.asked));
  const afterTap = async () => {
    await guest.page.locator(".game-headline").tap();
    return guest.page.evaluate(() => window.locks.length);
  };
  assert.equal(await afterTap(), 1);
  assert.equal(await afterTap(), 1);
  await guest.page.evaluate(() => (window.locks[0].released = true));
  assert.equal(await afterTap(), 2);
});

test("without <dialog>, a dialog still holds the keyboard, closes in each way, and gives its answer", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: null, size: "laptop" });
  const { page } = player;
  await page.addInitScript(() => {
    for (const name of ["showModal", "close", "open", "returnValue"]) delete HTMLDialogElement.prototype[name];
    delete window.HTMLDialogElement;
  });
  await player.open();
  await page.locator("[data-way=bot]").click();
  await player.move();
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const closed = () =>
    page.locator("dialog, .modal-backdrop, main[aria-hidden]").first().waitFor({ state: "detached" });
  async function ask() {
    await player.press("Resign");
    await page.locator("dialog[open]").waitFor();
  }

  await ask();
  assert.equal(await page.getByRole("button").count(), 3, "a screen reader finds only the dialog");
  const stops = [];
  for (const key of ["Tab", "Tab", "Tab", "Shift+Tab"]) {
    await page.keyboard.press(key);
    stops.push(await focused());
  }
  assert.deepEqual(stops, ["Resign", "Close", "Keep playing", "Close"]);
  await page.keyboard.press("Escape");
  await closed();
  assert.equal(await focused(), "Resign");

  await ask();
  await page.mouse.click(5, 5);
  await closed();
  assert.equal(player.view.status, "playing");
  await player.resign();
});
