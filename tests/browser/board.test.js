// The board itself: input, previews and animation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "./harness/player.js";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const ANIMATED = { reducedMotion: "no-preference" };

/** The move's answer has arrived and been drawn, and any move that the page meant to send has been sent. */
async function movesAfterFreeTurn(player) {
  await player.shows(({ ply }) => ply > 0);
  await player.move(1);
  return player.moves.map(({ pit }) => pit);
}

test("a double click, a double tap or a held key on a free turn is one move", async (t) => {
  const site = await startSite(t);
  // The second press is stamped 150 ms after the first, but is delivered only once the server has answered.
  const presses = {
    async click(input, { x, y }, timestamp, clickCount) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount, timestamp });
      }
    },
    async tap(input, point, timestamp) {
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp });
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.02 });
    },
  };
  const player = await site.playing("bot");
  const input = await player.page.context().newCDPSession(player.page);
  const afresh = async () => {
    await player.open();
    await player.press("Play the computer");
    await player.shows(({ ply }) => ply === 0);
    player.sent.length = 0;
  };
  for (const [kind, press] of Object.entries(presses)) {
    const { x, y } = await player.pit(4).boundingBox();
    const [point, start] = [{ x: x + 20, y: y + 50 }, Date.now() / 1000];
    await press(input, point, start, 1);
    await player.shows(({ ply }) => ply === 1);
    await press(input, point, start + 0.15, 2);
    assert.deepEqual(await movesAfterFreeTurn(player), [4, 1], kind);
    await afresh();
  }
  for (const key of ["Digit4", "Enter"]) {
    await player.pit(4).focus();
    await player.page.keyboard.down(key);
    await player.shows(({ ply }) => ply === 1);
    await player.page.waitForTimeout(550);
    await player.page.keyboard.down(key);
    await player.page.keyboard.up(key);
    assert.deepEqual(await movesAfterFreeTurn(player), [4, 1], key);
    await afresh();
  }
});

test("two on one device: each taps their own row, a capture names its rule, and a move can be taken back", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  await player.pit(5).tap();
  await player.sees("Player 2 to move");
  const turned = () =>
    player
      .pit(3)
      .locator(".board-count span")
      .evaluate((count) => getComputedStyle(count).transform);
  assert.equal(await turned(), "none");
  await player.press("Face to face");
  assert.equal(await turned(), "matrix(-1, 0, 0, -1, 0, 0)");
  await player.pit(2).tap({ force: true });
  assert.equal((await player.heard()).at(-1), "Choose a pit in your own row.");
  await player.pit(1, "far").tap();
  await player.sees("Player 1 to move");
  assert.equal(await turned(), "none");
  await player.pit(6).tap();
  await player.sees("Pit 6. The last stone made a pit even: 6 stones captured.");
  assert.deepEqual(await player.board(), boardOf(await player.shows(({ ply }) => ply === 3)));
  assert.equal(await player.page.locator(".board-played").getAttribute("data-hole"), "5");
  assert.equal(await player.page.locator(".board-emptied").getAttribute("data-hole"), "9");
  assert.equal(await player.page.getByRole("timer").count(), 0);

  await player.press("Take back");
  const view = await player.shows(({ round, ply }) => round === 2 && ply === 2);
  assert.deepEqual(await player.board(), boardOf(view));
});

test("the last sweep changes who leads, and the result waits for it", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  for (const pit of [2, 1, 3, 4, 6, 4, 1, 3, 4, 6, 3]) await player.move(pit);
  await player.shows();
  await player.page.emulateMedia(ANIMATED);
  await player.page.evaluate(() => {
    window.moments = new Set();
    const text = (selector) => document.querySelector(selector).textContent;
    const moment = () =>
      `${text('[data-hole="6"] .board-count')}–${text('[data-hole="13"] .board-count')} ${text(".game-headline")}`;
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => window.moments.add(moment())).observe(document.querySelector(".game"), changes);
  });
  await player.move(6);
  await player.sees("Player 1 ran out first, and takes the last 11 stones.");
  const moments = await player.page.evaluate(() => [...window.moments]);
  assert.ok(
    moments.some((moment) => moment.startsWith("18–19")),
    String(moments),
  );
  assert.deepEqual(
    moments.filter((moment) => moment.includes("won")),
    ["29–19 Player 1 won, 29–19"],
  );
});

test("keys work by their place and on the number pad, but not under a dialog or when turned off", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local", { size: "laptop" });
  const key = (init) => player.page.evaluate((it) => dispatchEvent(new KeyboardEvent("keydown", it)), init);
  await key({ code: "Digit2", key: "é" });
  await player.shows(({ ply }) => ply === 1);
  await key({ code: "Numpad1", key: "End" });
  await player.shows(({ ply }) => ply === 2);
  await key({ code: "Digit3", key: "3", ctrlKey: true });

  await player.press("Options");
  await player.sees("Settings");
  await player.page.keyboard.press("Digit3");
  await player.page.getByRole("switch", { name: /^Keys/ }).uncheck();
  await player.page.keyboard.press("Escape");
  await player.page.keyboard.press("Digit3");
  await player.pit(5).focus();
  await player.page.keyboard.press("Enter");
  await player.shows(({ ply }) => ply === 3);
  assert.deepEqual(
    player.moves.map(({ pit }) => pit),
    [2, 1, 5],
  );
});

test("hover, focus and a long press each preview a move without making it", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("bot");
  const landsIn = (hole) => player.page.locator(`.board-landing[data-hole="${hole}"]`).waitFor();
  await player.pit(4).hover();
  await landsIn(6);
  await player.sees("Free turn");
  await player.page.mouse.move(0, 0);

  await player.pit(1).focus();
  await player.page.keyboard.press("Tab");
  await landsIn(4);
  assert.equal(await player.pit(2).getAttribute("aria-label"), "Your pit 2: 4 stones. Last stone: Your pit 5.");

  const input = await player.page.context().newCDPSession(player.page);
  const { x, y } = await player.pit(6).boundingBox();
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 50 }] });
  await landsIn(8);
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await player.move(1);
  assert.deepEqual(
    player.moves.map(({ pit }) => pit),
    [1],
  );
});

test("stones are sown one by one, and those that weren't moved lie where they were", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local", ANIMATED);
  const untouched = () => player.pit(1).locator(".board-bowl").innerHTML();
  const before = await untouched();
  await player.page.evaluate(() => {
    window.changes = [];
    const note = ({ target }) =>
      window.changes.push(`${target.parentNode.closest(".board-hole").dataset.hole}:${target.textContent}`);
    const observer = new MutationObserver((records) => records.forEach(note));
    for (const count of document.querySelectorAll(".board-count"))
      observer.observe(count, { characterData: true, subtree: true });
  });
  await player.move(4);
  await player.sees("Player 1 moves again");
  assert.deepEqual(await player.page.evaluate(() => window.changes), ["3:0", "3:1", "4:5", "5:5", "6:1"]);
  assert.equal(await untouched(), before);
});

test("an animation ends when the player acts or the tab returns, and never holds up a move", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local", ANIMATED);
  // With time stopped, an animation ends only if the page finishes it.
  const input = await player.page.context().newCDPSession(player.page);
  await input.send("Animation.setPlaybackRate", { playbackRate: 0 });
  const inTheAir = () => player.page.locator(".board[data-sowing]").waitFor();

  await player.move(4);
  await inTheAir();
  await player.page.keyboard.press("Digit1");
  await until(() => player.view.ply === 2);
  await player.page.locator('.game[data-ply="1"]').waitFor();
  await inTheAir();
  await player.setHidden(false);
  const view = await player.shows(({ ply }) => ply === 2);
  assert.deepEqual(await player.board(), boardOf(view));
});

test("with reduced motion or the instant speed, nothing flies", async (t) => {
  const site = await startSite(t);
  for (const options of [{}, { ...ANIMATED, settings: { speed: "instant" } }]) {
    const player = await site.playing("local", options);
    await player.page.evaluate(() => {
      Animation.prototype.play = () => console.error("animated");
    });
    await player.move(2);
    const view = await player.shows(({ ply }) => ply === 1);
    assert.deepEqual(await player.board(), boardOf(view));
  }
});

test("stones are heard until the player mutes them, and the mute is remembered", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  const tonesOf = async (pit) => {
    await player.page.evaluate(() => {
      window.tones = 0;
      OscillatorNode.prototype.stop = () => window.tones++;
    });
    await player.move(pit);
    await player.shows();
    return player.page.evaluate(() => window.tones);
  };
  await until(async () => (await tonesOf()) > 0);
  await player.press("Sound");
  assert.equal(await tonesOf(), 0);
  await player.page.reload();
  await player.page.getByRole("button", { name: "Sound", pressed: false }).waitFor();
});
