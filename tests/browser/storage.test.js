// What the client keeps in a browser is a released format. These values are written out as released: add, never change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const SETTINGS =
  '{"variant":"kalah","level":"hard","theme":"dark","speed":"instant","sound":false,"phrases":false,"keys":false,"seating":"facing"}';

/** A new device that already holds these texts, by key. */
async function deviceWith(site, path, local, session = {}) {
  const player = await site.player({ path: null });
  await player.page.goto(`${site.server.url}robots.txt`);
  await player.page.evaluate(
    ([local, session]) => {
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
    },
    [local, session],
  );
  return player.open(path);
}

const stored = ({ page }, key) => page.evaluate((it) => localStorage[it], key);
const first = (player, wanted) => until(() => player.received.find(({ type }) => type === wanted), wanted);

test("the settings and the language are read", async (t) => {
  const site = await startSite(t);
  const player = await deviceWith(site, "", { "mangala.settings": SETTINGS, "mangala.language": '"tr"' });
  const { page } = player;
  const chosen = () => page.$$eval(":checked", (inputs) => inputs.map(({ value }) => value));
  assert.deepEqual(await chosen(), ["kalah"]);
  await player.sees("Kurnaz · 9. basamak");
  await player.open("me");
  assert.deepEqual(await chosen(), ["instant", "dark", "tr"], "and no switch is on");
  assert.equal(await page.getAttribute("html", "data-seating"), "facing");

  await page.locator("[value=light]").check();
  assert.equal(await stored(player, "mangala.settings"), SETTINGS.replace("dark", "light"));
});

test("the identity is read, and every tab follows one that another tab adopts", async (t) => {
  const site = await startSite(t);
  const identities = [];
  for (const name of ["Ayşe", "Can"]) {
    const owner = await site.player({ name });
    const { token, player } = await first(owner, "welcome");
    identities.push(`{"token":"${token}","id":"${player.id}"}`);
    assert.equal(await until(() => stored(owner, "mangala.identity")), identities.at(-1));
  }
  const player = await deviceWith(site, "", { "mangala.identity": identities[0] });
  await player.sees("Ayşe");
  const other = await site.tab(player, "guide/en/mangala");
  const adopted = { "mangala.identity": identities[1], "mangala.adopted": "1767225600000" };
  await other.page.evaluate((values) => void Object.assign(localStorage, values), adopted);
  await player.sees(/^Can$/);
});

test("finished lessons and solved puzzles are read", async (t) => {
  const site = await startSite(t);
  const { daily } = await (await fetch(`${site.server.url}api/puzzles/mangala`)).json();
  const player = await deviceWith(site, "learn", { "mangala.lessons": '["trap"]', "mangala.puzzles": `["${daily}"]` });
  assert.equal(await player.page.locator("a:has(.learn-finished)").getAttribute("href"), "learn/trap");
  await player.open("puzzles");
  await player.sees(/Puzzle of the day: solved/);
});

test("an organiser's links and CSV dialect, and a pupil's tournament, are read", async (t) => {
  const site = await startSite(t);
  const creator = await site.player({ path: "t/new" });
  await creator.page.getByLabel("Name of the tournament").fill("5-A");
  await creator.press("Create");
  const { tournament, key } = await first(creator, "tournament_created");
  const links = `[{"tournament":"${tournament}","key":"${key}","name":"5-A"}]`;
  assert.equal(await until(() => stored(creator, "mangala.organised")), links);

  const teacher = await deviceWith(site, "t", { "mangala.organised": links, "mangala.csv": '"comma"' });
  await teacher.press("5-A");
  await teacher.page.getByRole("radio", { name: "Settings" }).check();
  assert.ok(await teacher.page.getByRole("radio", { name: "English Excel" }).isChecked());

  const entered = `{"tournament":"${tournament}","until":${Date.now() + 3_600_000}}`;
  const pupil = await deviceWith(site, "", { "mangala.entered": entered });
  assert.equal((await first(pupil, "tournament")).tournament, tournament);
});

test("a tab's background search and its note of a deletion are read", async (t) => {
  const site = await startSite(t);
  const player = await deviceWith(site, "me", {}, { "mangala.search": '"kalah"', "mangala.deleted": "true" });
  assert.equal((await first(player, "seeking")).variant, "kalah");
  await player.noticed("Your identity has been deleted");
});

test("the other players, their shelves, and the choice to forget them are read", async (t) => {
  const site = await startSite(t);
  const saved = [];
  for (const name of ["Ayşe", "Can"]) {
    const { token, player } = await first(await site.player({ name }), "welcome");
    saved.push({ text: `{"token":"${token}","id":"${player.id}"}`, id: player.id });
  }
  const device = await deviceWith(site, "me", {
    "mangala.identity": saved[0].text,
    "mangala.others": `[${saved[1].text}]`,
    "mangala.shelves": `{"${saved[1].id}":{"lessons":["trap"],"advised":true}}`,
  });
  await Promise.all([device.page.waitForEvent("load"), device.press("Can")]);
  assert.deepEqual(
    [await stored(device, "mangala.lessons"), await stored(device, "mangala.advised")],
    ['["trap"]', "true"],
  );

  const school = await deviceWith(site, "me", { "mangala.forget": "true" }, { "mangala.notice": '"Hello"' });
  await school.noticed("Hello");
  assert.ok(await school.page.getByRole("switch", { name: "Shared computer" }).isChecked());
});

test("the news that waits for a player is read", async (t) => {
  const site = await startSite(t);
  const { token, player } = await first(await site.player(), "welcome");
  const news = '{"type":"declined","key":"declined k7m2p-9rt4b Can","room":"k7m2p-9rt4b","name":"Can","you":0}';
  const device = await deviceWith(site, "", {
    "mangala.identity": `{"token":"${token}","id":"${player.id}"}`,
    "mangala.calls": `{"player":"${player.id}","watched":[],"news":[${news}],"dismissed":[]}`,
  });
  await device.sees("Can declined your challenge.");
});
