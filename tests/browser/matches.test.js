// Matches, ratings, and deleting an identity.

import assert from "node:assert/strict";
import { test } from "node:test";
import { atNarrowest, audit } from "./harness/audit.js";
import { invite, screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

/** The far player's points, then the near one's. */
const score = (player) => player.page.locator(".game-seat .game-points").allTextContents();
const hears = (player, line) => until(async () => (await player.heard()).includes(line), `"${line}" is said`);

test("a host chooses three sets and a clock, and the match is played set by set", async (t) => {
  const site = await startSite(t);
  const host = await site.player({ name: "Ayşe", locale: "tr-TR", settings: { variant: "kalah" } });
  await invite(host);
  await host.sees("boş kuyunda bitir");
  await host.press("Tek oyun · hamle başına 60 sn");
  await host.page.getByRole("radio", { name: "3 set" }).check();
  await host.page.getByRole("radio", { name: "2 dk" }).check();
  await audit(host, { picture: "match-terms" });
  await host.press("Tamam");
  await host.sees("3 set · hamle başına 2 dk");
  await audit(host, { picture: "match-invite", oneScreen: true });

  const guest = await site.player({ name: "Can", path: `r/${host.view.room}` });
  assert.equal((await guest.shows()).move_ms, 120_000);
  await guest.sees("Set 1 of 3");
  await guest.sees("end in an empty pit");
  assert.deepEqual(await score(guest), ["0", "0"]);
  await screenshot(guest, "match-start");
  await guest.resign();
  await guest.sees("Ayşe won the set");
  await hears(guest, "Score: Ayşe 1, Can 0.");
  await guest.page.getByRole("timer", { name: "Time until the next set" }).waitFor();
  await guest.press("Ready");
  await host.sees("Can hazır.");
  assert.deepEqual(await score(host), ["0", "1"]);
  await audit(host, { picture: "match-break", oneScreen: true });

  await guest.open();
  await guest.press("Continue");
  await guest.press("Ready");
  await host.press("Hazırım");
  await guest.sees("Set 2 of 3");
  await guest.resign();
  await host.sees("Maçı kazandın, 2–0");
  await screenshot(host, "match-over");
  await host.press("Rövanş");
  await guest.press("Accept");
  await guest.sees("Set 1 of 3");
  assert.deepEqual(await score(guest), ["0", "0"]);
});

/** Plays short rounds as these players, on sockets of its own, with each seat resigning in turn. */
function playRounds(player, rivals, rounds) {
  const tokens = rivals.map(({ received }) => received.find(({ type }) => type === "welcome").token);
  const play = ([token, room, last]) =>
    new Promise((done) => {
      const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
      const send = (type, fields) => socket.send(JSON.stringify({ type, room, ...fields }));
      socket.onopen = () => send("hello", { protocol: 1, token });
      socket.onmessage = ({ data }) => {
        const { type, you, turn, round, ply, result, rematch } = JSON.parse(data);
        if (type === "welcome") send("join");
        if (type !== "room") return;
        if (result && round === last) done(socket.close());
        else if (result) rematch[you] || send("rematch", { round, agree: true });
        else if (turn === you) send(ply < 2 ? "move" : "resign", { round, ply, pit: 1 });
      };
    });
  const { room, round } = player.view;
  return Promise.all(tokens.map((token) => player.page.evaluate(play, [token, room, round + rounds])));
}

/** Wins and loses in turn against newcomers until the player's rating is settled, and returns how many games that took. */
function settle({ page, received }) {
  const play = async (token) => {
    const game = (hello, resigns) =>
      new Promise((done) => {
        const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
        const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
        socket.onopen = () => send("hello", { protocol: 1, ...hello });
        socket.onmessage = ({ data }) => {
          const { type, room, you, turn, round, ply, result, players } = JSON.parse(data);
          if (type === "welcome") send("seek", { variant: "mangala" });
          if (type !== "room") return;
          if (result) done(players[you], socket.close());
          else if (ply < 2 && turn === you) send("move", { room, round, ply, pit: 1 });
          else if (ply === 2 && resigns) send("resign", { room, round });
        };
      });
    for (let games = 1; ; games++) {
      const [own] = await Promise.all([game({ token }, games % 2), game({}, 1 - (games % 2))]);
      if (!own.provisional) return games;
    }
  };
  return page.evaluate(play, received.find(({ type }) => type === "welcome").token);
}

test("a game from the queue is rated, leads to the leaderboard, and loses the name of a player who deletes it", async (t) => {
  const site = await startSite(t, ["--seek-seconds", "600", "--limits", "off"]);
  const ayse = await site.player({ name: "Ayşe" });
  const can = await site.player({ name: "<b>Can</b>", locale: "tr-TR", colorScheme: "dark" });
  for (const { page } of [ayse, can]) await page.locator("[data-way=random]").click();
  const { turn, you } = await ayse.shows();
  for (const player of turn === you ? [ayse, can] : [can, ayse]) await player.move(1);
  await ayse.resign();
  await ayse.sees("1338?−162");
  await hears(ayse, "Your rating is now 1338, provisional.");
  await can.sees("1662?+162");
  await audit(can, { picture: "rated-game", oneScreen: true });
  // An alias may be too long for any phone, so this is one that fits.
  await can.page
    .locator(".game-name")
    .first()
    .evaluate((name) => (name.textContent = "Şanslı Serçe"));
  assert.ok(!(await atNarrowest(can, ".game-name", "Şanslı Serçe")).isCut);

  await playRounds(can, [ayse, can], 3);
  await can.sees("Puansız: bugün aynı rakiple çok oynandı.");
  await hears(ayse, "Not rated: too many games together today.");
  await can.sees("Yeni rakip");
  await audit(can, { picture: "repeated-game", oneScreen: true });

  await ayse.open("leaderboard");
  await ayse.sees("Nobody is listed");
  await ayse.press("My page");
  await ayse.sees("The question mark");
  const games = 3 + (await settle(ayse));
  await settle(can);
  await can.open("leaderboard");
  await audit(can, { picture: "leaderboard" });
  await can.press((await ayse.me()).alias);
  await can.page.getByRole("img", { name: `Puan grafiği: ${games} oyunda` }).waitFor();
  await can.press("Daha eski oyunlar");
  await until(async () => (await can.page.locator(".ratings-games li").count()) === games);
  await can.page.evaluate(() => scrollTo(0, 0));
  await audit(can, { picture: "player" });
  await can.page.setViewportSize({ width: 1280, height: 800 });
  await screenshot(can, "player-wide");

  await ayse.open("me");
  const identity = () => ayse.received.findLast(({ type }) => type === "welcome").player.id;
  const old = identity();
  await ayse.press("Delete my identity");
  await ayse.page.locator("dialog[open]").waitFor();
  await audit(ayse, { picture: "delete" });
  await Promise.all([ayse.page.waitForEvent("load"), ayse.press("Delete for good")]);
  await ayse.noticed("Your identity has been deleted");
  await until(() => identity() !== old);

  await can.open("leaderboard");
  assert.deepEqual(await can.page.locator(".ratings-leaders tbody th").allTextContents(), [(await can.me()).alias]);
  await can.press("Sayfam");
  await can.press("Daha eski oyunlar");
  await can.sees("Silinmiş oyuncu");
  site.expectError(/404/);
  await can.open(`p/${old}`);
  await can.sees("Böyle bir oyuncu yok");
});
