// A room shows the controls that the server says can work, and no others.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

/** Waits until the toolbar has exactly these buttons. */
async function hasTools({ page }, expected) {
  const tools = () => page.$$eval("[data-tool]", (all) => all.map(({ dataset }) => dataset.tool).join(" "));
  await until(async () => (await tools()) === expected).catch(() => {});
  assert.equal(await tools(), expected);
}

async function hasPreviewsSwitch(player) {
  await player.press("Options");
  await player.page.getByRole("switch", { name: /^Keys/ }).waitFor();
  const count = await player.page.getByRole("switch", { name: /where a move will land/ }).count();
  await player.press("Close");
  return count > 0;
}

test("a move can be taken back only once the player has made one, even if the computer has", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("bot");
  await hasTools(player, "hint resign rules options");
  assert.ok(await hasPreviewsSwitch(player));
  await player.resign();
  await hasTools(player, "rematch review options");

  await player.press("Play again");
  await player.shows(({ ply, turn }) => ply > 0 && turn === 0);
  await hasTools(player, "hint resign rules options");
  await player.move();
  await hasTools(player, "hint take_back resign rules options");
});

test("on one device there is nobody to talk to, and no hint", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  await hasTools(player, "resign seating rules options");
  await player.move(1);
  await hasTools(player, "take_back resign seating rules options");
});

test("only a host has the previews switch, and a deleted player is offered no rematch", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends();
  await hasTools(guest, "say resign rules options");
  assert.deepEqual([await hasPreviewsSwitch(host), await hasPreviewsSwitch(guest)], [true, false]);
  await guest.resign();
  await hasTools(host, "rematch review say options");

  await guest.open("me");
  await guest.press("Delete my identity");
  await Promise.all([guest.page.waitForEvent("load"), guest.press("Delete for good")]);
  await host.sees("Deleted player");
  assert.equal(await host.page.locator("[data-tool=rematch]").count(), 0);
  await host.page.locator("[data-tool=review]").waitFor();
});

test("a tournament's board has no previews switch, and no rematch", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ path: "t/new" });
  await teacher.press("Create");
  await teacher.sees("Not started yet");
  const { tournament } = teacher.received.find(({ type }) => type === "tournament");
  const pupils = [];
  for (const name of ["Ayşe", "Can"]) {
    const pupil = await site.player({ path: `t/${tournament}` });
    await pupil.page.getByLabel("Your name").fill(name);
    await pupil.press("Join$");
    await pupil.sees("Keep this page open");
    pupils.push(pupil);
  }
  await teacher.press("Start round 1");
  await teacher.press("Play on devices");
  for (const pupil of pupils) {
    await hasTools(pupil, "say resign rules options");
    assert.equal(await hasPreviewsSwitch(pupil), false);
  }
  await pupils[0].resign();
  await hasTools(pupils[0], "review say options");
});
