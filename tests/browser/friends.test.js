// Two people, through an invite link.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "./harness/player.js";
import { invite, playOut, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

test("two friends play a whole game, agree on a rematch, and play on after the server is killed", async (t) => {
  const site = await startSite(t);
  const { host, guest, first, second, link } = await site.friends({ name: "Ayşe" }, { name: "Can", size: "laptop" });
  assert.equal(link, `${site.server.url}r/${host.view.room}`);
  await first.sees("Your turn");
  await second.sees(/(Ayşe|Can) to move/);

  const { stores, result } = await playOut(host, guest);
  for (const player of [host, guest]) assert.deepEqual(await player.board(), boardOf(host.view));
  const score = `${Math.max(...stores)}–${Math.min(...stores)}`;
  if (result.winner === null) await host.sees(`Draw, ${score}`);
  else {
    const [winner, loser] = result.winner === 0 ? [host, guest] : [guest, host];
    await winner.sees(`You won, ${score}`);
    await loser.sees(`${["Ayşe", "Can"][result.winner]} won, ${score}`);
    await loser.sees("1 win");
  }

  await host.press("Rematch");
  await host.sees("Rematch offered. Waiting for Can…");
  await guest.sees("Ayşe would like a rematch.");
  await guest.press("Accept");
  await second.shows((view) => view.round === 2);
  await second.move(2);

  site.expectOutage();
  await site.server.kill();
  await first.sees("Connection lost");
  await site.server.start();
  await first.page.locator("[data-kind=offline]").waitFor({ state: "detached" });
  await first.move(1);
  const view = await second.shows(({ ply }) => ply === 2);
  assert.deepEqual(await second.board(), boardOf(view));
});

test("each player has their own row at the bottom and their store on the right, however the phone is held", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends({}, { size: "sideways" });
  for (const [player, own, other] of [
    [host, 0, 7],
    [guest, 7, 0],
  ]) {
    const box = (hole) => player.page.locator(`[data-hole="${hole}"]`).boundingBox();
    const [pit1, pit6, store, across, otherStore] = await Promise.all(
      [own, own + 5, own + 6, other + 5, other + 6].map(box),
    );
    assert.ok(pit1.x < pit6.x && otherStore.x < store.x);
    assert.ok(across.y < pit1.y && across.x === pit1.x);
  }
});

test("a rematch can be declined, and lapses when its sender leaves", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends({ name: "Ayşe" }, { name: "Can" });
  await guest.resign();
  await guest.sees("You resigned.");
  await host.sees("Can resigned.");

  await host.press("Rematch");
  await guest.press("Decline");
  await host.sees("Can declined the rematch.");

  await host.press("Rematch");
  await guest.sees("Ayşe would like a rematch.");
  await host.press("Mangala");
  await guest.sees("The rematch is off.");
  await guest.sees("away");
  assert.equal(await guest.page.getByRole("button", { name: "Accept" }).count(), 0);
});

test("a later visitor watches, and phrases reach everyone who hasn't muted them", async (t) => {
  const site = await startSite(t);
  const { host, guest, first } = await site.friends({ name: "Ayşe" });
  const visitor = await site.player({ path: `r/${host.view.room.toUpperCase()}` });
  await visitor.sees("You are watching.");
  await host.page.getByRole("img", { name: "1 watching" }).waitFor();
  await visitor.page.keyboard.press("Digit1");
  await first.move(2);
  assert.deepEqual(await visitor.shows(({ ply }) => ply === 1).then(boardOf), await visitor.board());
  assert.deepEqual(visitor.moves, []);

  await guest.press("Say");
  await guest.page.getByRole("switch").uncheck();
  await guest.press("Thanks!");
  await host.noticed("Thanks!");
  await host.press("Say");
  await host.press("Good luck!");
  await visitor.noticed("Good luck!");
  await until(() => guest.received.some(({ phrase }) => phrase === "good_luck"));
  assert.deepEqual(await guest.page.evaluate(() => window.passingWords), ["Thanks!"]);
});

test("previews are off between people until the host turns them on", async (t) => {
  const site = await startSite(t);
  const { host, first } = await site.friends({ size: "laptop" }, { size: "laptop" });
  await first.pit(4).hover();
  assert.equal(await first.page.locator(".board-landing").count(), 0);
  await host.press("Options");
  await host.page.getByRole("switch", { name: /where a move will land/ }).check();
  await host.press("Close");
  await first.pit(4).hover();
  await first.page.locator(".board-store[data-side=near].board-landing").waitFor();
});

test("no clock runs while the host is away, and a friend who changes browser keeps the seat", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ name: "Ayşe" });
  const link = await invite(host);
  const preview = await (await fetch(link)).text();
  assert.match(preview, /og:title" content="[^"]*invited/);
  await host.press("Mangala");
  await host.sees("Your invitation is still open");

  const inChatApp = await site.player({ path: link });
  await inChatApp.sees("Waiting for Ayşe");
  assert.equal(inChatApp.view.clock_ms, null);
  const inOwnBrowser = await site.player({ path: link });
  await until(() => inOwnBrowser.view?.you === null);
  await inChatApp.page.close();
  await until(() => inOwnBrowser.view.you === 1);

  await host.press(/is waiting for you/);
  assert.equal((await inOwnBrowser.shows()).you, 1);
  await host.page.getByRole("timer").waitFor();
});

test("the countdown is right on a device whose clock is ten minutes off, warns, and runs out", async (t) => {
  const site = await startSite(t, ["--move-seconds", "4"]);
  const host = await site.player();
  const link = await invite(host);
  const guest = await site.player({ path: null });
  await guest.page.addInitScript(() => {
    const [RealDate, offset] = [Date, 600_000];
    window.Date = class extends RealDate {
      constructor(...given) {
        super(...(given.length ? given : [RealDate.now() + offset]));
      }
      static now = () => RealDate.now() + offset;
    };
    window.faces = new Set();
    const note = () => window.faces.add(document.querySelector(".game-clock")?.textContent);
    new MutationObserver(note).observe(document, { subtree: true, childList: true });
  });
  await guest.open(link);
  const { result } = await guest.shows((view) => view.result);
  const faces = (await guest.page.evaluate(() => [...window.faces])).filter(Boolean);
  assert.ok(faces.length > 1 && faces.every((face) => /^0:0[0-4]$/.test(face)), String(faces));
  assert.deepEqual(faces, faces.toSorted().reverse());

  const loser = result.winner === 0 ? guest : host;
  await loser.sees("You ran out of time.");
  assert.equal((await loser.heard()).filter((line) => /seconds? left/.test(line)).length, 1);
});

test("a screen reader hears three moves in a row in order, and can read the board", async (t) => {
  const site = await startSite(t);
  const { host, first, second } = await site.friends({ name: "Ayşe" }, { name: "Can" });
  const name = first === host ? "Ayşe" : "Can";
  await first.move(6);
  await second.move(1);
  const earlier = (await second.shows(({ ply }) => ply === 2).then(() => second.heard())).length;
  for (const pit of [6, 4, 1]) await first.move(pit);
  await second.shows(({ ply }) => ply === 5);
  await second.page.keyboard.press("b");
  const heard = await second.heard();
  assert.match(heard.pop(), /^Your turn\. \d+ seconds left\.$/);
  assert.deepEqual(heard.slice(earlier), [
    `${name} played pit 6, 1 stone. The last stone fell in the store: a free turn.`,
    `${name} played pit 4, 4 stones. The last stone fell in the store: a free turn.`,
    `${name} played pit 1, 4 stones. Last stone: ${name}, pit 4.`,
    "Your turn",
    `Your pits, 1 to 6: 1, 6, 5, 5, 5, 4. Your store: 0. ${name}, pits 1 to 6: 1, 5, 5, 2, 5, 1. Store: 3.`,
  ]);
});

test("no game starts for a player whose phone is put away, though its socket lives", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ name: "Ayşe" });
  const link = await invite(host);
  await host.setHidden(true);
  await until(() => host.received.some(({ type }) => type === "left"));
  const guest = await site.player({ path: link });
  await guest.sees("Waiting for Ayşe");
  await host.setHidden(false);
  await guest.shows(({ status }) => status === "playing");

  await guest.resign();
  await host.press("Rematch");
  await guest.sees("Ayşe would like a rematch.");
  await host.setHidden(true);
  await guest.sees("The rematch is off.");
});

test("a player takes a name in mid-game, is kept awake by the clock, and is called back after wandering off", async (t) => {
  const site = await startSite(t);
  const { first, second } = await site.friends();
  await first.press("Options");
  await first.page.getByLabel("Your name").fill("");
  await first.page.keyboard.type("Can 123\n");
  await second.sees("Can 123 to move");
  assert.deepEqual(first.moves, []);
  await first.press("Close");

  await first.page.evaluate(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks += 1;
      return { release: () => (window.locks -= 1) };
    };
  });
  const holds = (count) => until(() => first.page.evaluate((n) => window.locks === n, count), `${count} wake locks`);
  await first.press("My games");
  await first.sees(/clock is running/);
  await first.press("Go back");
  await holds(1);
  assert.equal(await first.page.locator("[data-kind=call]").count(), 0);
  await first.resign();
  await holds(0);
  await first.press("My games");
  await first.sees("Lost");
  assert.equal(await first.page.locator("[data-kind=call]").count(), 0);
});
