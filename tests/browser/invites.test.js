// Before a game: its terms, slow games, challenges, cancelling, and links that a sentence has damaged.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { flakyNetwork } from "./harness/proxy.js";
import { invite, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const radio = ({ page }, name) => page.getByRole("radio", { name });
const sentTypes = ({ sent }) => sent.map(({ type }) => type);

test("a slow game starts without its host, counts in days, and is calm about who is there", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ name: "Ayşe", locale: "tr-TR" });
  const link = await invite(host);
  await host.press("Tek oyun · hamle başına 60 sn");
  await radio(host, "Yavaş").check();
  await radio(host, "7 gün").check();
  await audit(host, { picture: "slow-terms", oneScreen: true });
  await radio(host, "Canlı").check();
  await until(() => !host.view.days && host.view.move_ms === 60_000);
  await radio(host, "Yavaş").check();
  await radio(host, "3 gün").check();
  await host.press("Tamam");
  await host.sees("Yavaş oyun · hamle başına 3 gün");
  await host.sees("Siteyi kapatabilirsin");
  await audit(host, { picture: "slow-invite", oneScreen: true });
  await host.setHidden(true);
  await host.setHidden(false);
  await until(() => sentTypes(host).filter((type) => type === "join").length === 2);
  assert.ok(!sentTypes(host).includes("leave"));
  await host.page.goto("about:blank");

  const guest = await site.player({ name: "Dede", locale: "tr-TR", path: null });
  await guest.page.clock.install();
  await guest.page.addInitScript(() => {
    navigator.wakeLock.request = async () => console.error("a wake lock");
  });
  await guest.open(link);
  await guest.sees("Yavaş oyun: her hamle için 3 gün.");
  await guest.sees(/^3 gün$/);
  if (guest.view.turn === 1) await guest.move(1);
  await guest.sees("Siteyi kapatıp sonra dönebilirsin.");
  assert.equal(await guest.page.getByText("bağlı değil").count(), 0);
  await guest.page.clock.fastForward(2 * 60_000);
  await guest.sees("2 gün 23 saat");
  await audit(guest, { picture: "slow-game", oneScreen: true });

  site.expectOutage();
  await site.server.kill();
  await site.server.start();
  await host.open(link);
  await host.move(2);
  await host.page.keyboard.press("b");
  assert.match((await host.heard()).at(-1), /3 gün kaldı\.$/);
  await host.press("Pes et");
  await host.page.locator("dialog[open]").waitFor();
  await host.press("Pes et");
  await host.press("Rövanş");
  await host.sees("Rövanş teklif ettin");
  await host.setHidden(true);
  await host.page.goto("about:blank");
  await guest.press("Kabul et");
  await guest.shows(({ round, days }) => round === 2 && days === 3);
});

test("a choice of terms that an outage lost is not shown as saved", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const network = await flakyNetwork(t, site.server.port);
  const host = await site.player({ url: network.url });
  await invite(host);
  await host.press("One game");
  network.cut("up", "down");
  await radio(host, "3 sets").check();
  await host.page.getByRole("switch").check();
  network.mend();
  network.reset();
  await host.sees("That wasn’t saved");
  assert.ok(await radio(host, "One game").isChecked());
  assert.ok(!(await host.page.getByRole("switch").isChecked()));

  await until(() => host.received.filter(({ type }) => type === "welcome").length === 2);
  await radio(host, "2 min").check();
  await host.press("Done");
  await host.sees("One game · 2 min a move");
});

test("a withdrawn invite says so to its host's other tab, and to whoever opens it later", async (t) => {
  const site = await startSite(t);
  const host = await site.player();
  const link = await invite(host);
  const tab = await site.tab(host, link);
  await tab.press("One game");
  await tab.page.locator("dialog[open]").waitFor();
  await host.press("Withdraw");
  await host.noticed("You withdrew the invitation.");
  await host.sees("Play with a friend");
  await tab.sees("This invitation was withdrawn");
  await tab.page.locator("dialog").waitFor({ state: "detached" });

  const guest = await site.player({ path: link });
  await guest.sees("This invitation was withdrawn");
  await guest.press("Home");
  await guest.sees("Play with a friend");
});

/** Challenges the player's latest opponent on a socket of its own, and returns the room's path. */
function challenge({ page, received, view }) {
  const { token } = received.find(({ type }) => type === "welcome");
  const ask = (messages) =>
    new Promise((done) => {
      const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
      socket.onopen = () => messages.map((message) => socket.send(JSON.stringify(message)));
      socket.onmessage = ({ data }) => {
        const { room } = JSON.parse(data);
        if (!room) return;
        socket.onclose = () => done(`r/${room}`);
        socket.close();
      };
    });
  return page.evaluate(ask, [
    { type: "hello", protocol: 1, token },
    { type: "challenge", player: view.players[1 - view.you].id, variant: "mangala" },
  ]);
}

test("a challenge names its player, keeps their seat from others, and can be declined", async (t) => {
  const site = await startSite(t);
  const { host, guest, first, second } = await site.friends({ name: "Ayşe" }, { name: "Can" });
  for (const player of [first, second]) await player.move(1);
  await guest.resign();
  const path = await challenge(host);
  await host.open(path);
  const [ayse, can] = [(await host.me()).alias, (await guest.me()).alias];
  await host.sees(`Waiting for ${can}`);
  assert.equal(await host.page.locator(".ui-link, .ui-qr").count(), 0);
  await audit(host, { picture: "challenge-host", oneScreen: true });

  const third = await site.player({ path });
  await third.sees(`This seat is kept for ${can}`);
  await audit(third, { picture: "challenge-third", oneScreen: true });
  await host.setHidden(true);
  await until(() => third.view.players[0].online === false);
  await guest.open(path);
  await guest.sees(`Waiting for ${ayse}`);
  await audit(guest, { picture: "challenge-guest", oneScreen: true });
  await guest.page.locator("main").getByRole("button", { name: "Decline" }).click();
  await guest.noticed("You declined the challenge.");
  await third.sees("This challenge was declined");
  assert.equal(sentTypes(third).filter((type) => type === "join").length, 1);
  await host.setHidden(false);
  await host.sees("This challenge was declined");
});

test("a shared link opens with punctuation or a space after it", async (t) => {
  const site = await startSite(t);
  const { host, link } = await site.friends();
  const visitor = await site.player({ path: null });
  for (const ending of [".", ")", "%20", ").", "?lang=tr."]) {
    await visitor.open(link + ending);
    await visitor.sees("You are watching.");
  }
  await host.resign();
  await visitor.open(`g/${host.view.game}.`);
  await visitor.page.locator(".replay").waitFor();

  await host.open("t/new");
  await host.press("Create");
  await host.sees("Not started yet");
  const { tournament, key } = host.received.find(({ type }) => type === "tournament_created");
  await visitor.open(`t/${tournament})`);
  await visitor.page.getByLabel("Your name").waitFor();
  await visitor.open(`t/${tournament}/live.`);
  assert.ok(visitor.page.url().endsWith("/live"));
  await visitor.open(`t/${tournament}/organise#${key}).`);
  await visitor.sees("Not started yet");
});

test("on the smallest phone the invitation is one screen, and the toast of its withdrawal covers nothing", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ locale: "tr-TR", viewport: { width: 320, height: 568 } });
  await invite(host);
  assert.equal(await host.page.evaluate(() => document.documentElement.scrollHeight), 568);
  await host.press("Geri çek");
  await host.noticed("Daveti geri çektin.");
  const [header, notices] = await Promise.all(
    [".ui-header", "#notices"].map((it) => host.page.locator(it).boundingBox()),
  );
  assert.ok(notices.y >= header.y + header.height);
});
