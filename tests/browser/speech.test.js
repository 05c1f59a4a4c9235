// What a screen reader is given: the focus, and the live log. tests/screen-reader checks what a real one makes of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const hasFocus = ({ page }, selector) => page.locator(`${selector}:focus`).waitFor();
const entries = ({ page }) => page.locator("#announcer > div > p:not([hidden])").allTextContents();
/** Waits until a line is shown in the page's log, and so is no longer being gathered. */
const says = (player, line) => until(async () => line.test((await entries(player)).at(-1)), `${line} to be said`);

test("an invite and a rematch start with the focus on the board, and a key out of turn and resigning are said", async (t) => {
  const site = await startSite(t);
  const { first, second } = await site.friends();
  for (const player of [first, second]) await hasFocus(player, ".board[role=toolbar]");
  await second.page.keyboard.press("Digit1");
  await says(second, /It isn’t your turn\. $/);
  for (const player of [first, second]) await player.move(1);

  // The winner's own dialog closes with the game, and must not take the result with it.
  await second.press("Resign");
  await second.page.locator("dialog [role=log] > div").getByText("Resign this game?").waitFor({ state: "attached" });
  await first.resign();
  await says(first, /won\. You resigned\./);
  await says(second, /You won\. .* resigned\./);
  for (const player of [first, second]) await hasFocus(player, ".game *");

  await first.press("Rematch");
  await second.press("Accept");
  for (const player of [first, second]) {
    await player.shows(({ round }) => round === 2);
    await hasFocus(player, ".board");
    await says(player, / against /);
  }
});

test("lines that come together are one entry, in a slot that was already there, and stones are hidden", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  await says(player, /^Player 1 against Player 2\. Player 1 to move\. $/);
  const slot = await player.page.locator("#announcer > :empty").first().getAttribute("id");
  await player.move(4);
  await says(player, /played pit 4/);
  assert.match(await player.page.locator(`#${slot}`).textContent(), /^Player 1 played pit 4.* moves again\. $/);
  assert.equal(await player.page.locator("[aria-hidden=true] .board-stone").count(), 48);
});

test("the board names its keys once, unless they are off or it is on a phone, and arrows go from pit to pit", async (t) => {
  const site = await startSite(t);
  const timesTold = async (it) => (await it.heard()).filter((line) => line.startsWith("Keys 1 to 6")).length;
  const player = await site.playing("bot", { size: "laptop" });
  for (const [key, hole] of [
    ["ArrowRight", 0],
    ["ArrowRight", 1],
    ["ArrowLeft", 0],
    ["ArrowLeft", 12],
  ]) {
    await player.page.keyboard.press(key);
    await hasFocus(player, `[data-hole="${hole}"]`);
  }
  assert.equal(await timesTold(player), 1);
  for (const options of [{ size: "laptop", settings: { keys: false } }, { size: "phone" }]) {
    const other = await site.playing("bot", options);
    await hasFocus(other, ".board");
    assert.equal(await timesTold(other), 0);
  }
});

test("a lesson starts at its board, and goes back there with the task after a wrong move", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "learn/trap" });
  await hasFocus(child, ".board");
  await child.page.keyboard.press("Digit2");
  await says(child, /Not this one/);
  await child.page.keyboard.press("Enter");
  await hasFocus(child, ".board");
  await says(child, /Save your stones\. $/);
});

test("each step of a replay says its move once, forward or back", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  for (const pit of [2, 1, 3]) await player.move(pit);
  await player.open(`g/${player.view.game}#3`);
  await says(player, /Move 3 of 3/);
  await player.page.keyboard.press("ArrowLeft");
  await says(player, /^Player 2 played pit 1, [^.]+\. [^.]+\. Move 2 of 3\. $/);
  await player.page.keyboard.press("ArrowRight");
  await says(player, /^Player 1 played pit 3, [^.]+\. [^.]+\. Move 3 of 3\. $/);
});
