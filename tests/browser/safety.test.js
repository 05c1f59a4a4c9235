// Blocking, reporting, and the host's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { invite, screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const FLAGS = ["--move-seconds", "600", "--seek-seconds", "1"];
const REFUSED = /status of 40[34]/;
const goHome = ({ page }) => page.locator(".ui-brand").click();
const section = ({ page }, name) => page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });

test("a block from the room stops phrases and pairings, isn't told, and is undone in the profile", async (t) => {
  const site = await startSite(t, FLAGS);
  const [ayse, can] = [await site.player({ locale: "tr-TR" }), await site.player()];
  await site.pair(ayse, can);
  await audit(ayse, { picture: "safety-room", oneScreen: true });
  await ayse.page.getByRole("button", { name: "Engelle ya da şikâyet et" }).dblclick();
  await ayse.sees("Ona haber verilmez.");
  await audit(ayse, { picture: "safety-dialog" });
  const shown = () => can.page.locator("main, #bar, #notices, #announcer").allTextContents();
  const withoutClock = async () => (await shown()).join().replace(/\d+:\d\d/, "");
  const before = await withoutClock();
  await ayse.page.getByRole("button", { name: "Engelle", exact: true }).dblclick();
  await ayse.sees("Engellendi.");
  await ayse.press("Kapat");
  assert.equal(await withoutClock(), before);

  await can.press("Say");
  await can.press("Oops");
  await can.noticed("Oops");
  await can.resign();
  await ayse.shows((view) => view.result);
  assert.ok(!ayse.received.some(({ type }) => type === "said"));
  await ayse.press("Engelle ya da");
  await ayse.sees("Engellendi.");
  await ayse.press("Kapat");
  await ayse.press("Rövanş");
  await ayse.sees("Bu oyuncuyu engelledin.");
  await audit(ayse, { picture: "safety-rematch" });
  await ayse.press("Kapat");
  assert.ok(!ayse.sent.some(({ type }) => type === "rematch"));
  await can.press("Rematch");
  await can.sees("Rematch offered.");

  await ayse.press("Yeni rakip");
  await can.press("New opponent");
  await ayse.sees("Kimse gelmedi");
  await can.sees("Nobody turned up");
  await ayse.press("Kapat");
  await ayse.press("Profil");
  const { alias } = await can.me();
  await ayse.page.getByRole("button", { name: `Engeli kaldır: ${alias}` }).scrollIntoViewIfNeeded();
  await audit(ayse, { picture: "safety-blocks" });
  const { room } = can.view;
  await ayse.press("Engeli kaldır");
  await can.shows((view) => view.room !== room);
});

test("a recent opponent is reported and blocked from the home page, and nothing is sent without a connection", async (t) => {
  const site = await startSite(t, FLAGS);
  site.expectOutage();
  const { host, guest, first, second } = await site.friends({ locale: "tr-TR" }, { name: "Şemsettin Karahisarlı" });
  for (const player of [first, second]) await player.move(1);
  await guest.resign();
  await goHome(host);
  await host.page.locator(".home-opponent").scrollIntoViewIfNeeded();
  await audit(host, { picture: "safety-home" });
  await host.press("Engelle ya da şikâyet et: Şemsettin");
  await host.press("Şikâyet et");
  await host.sees("Önce sorunun ne olduğunu seç.");
  await host.page.getByLabel("Adı kaba").check();

  await site.server.kill();
  await host.page.locator("[data-kind=offline]").waitFor();
  await host.press("Şikâyet et");
  await host.page.locator(".form-error").getByText("Bağlantı").waitFor();
  await screenshot(host, "safety-offline");
  await site.server.start();
  await host.page.locator("[data-kind=offline]").waitFor({ state: "detached" });
  await host.press("Şikâyet et");
  await host.sees("Şikâyetin iletildi");
  await host.press("Engelle$");
  await host.sees("Engellendi.");
  await host.press("Kapat");
  await host.page.locator(".home-opponent").waitFor({ state: "detached" });

  await host.press("Profil");
  await host.press("Engeli kaldır: Şemsettin");
  await host.sees("Engellediğin kimse yok.");
  await goHome(host);
  await host.sees("Şemsettin");
});

test("the host reads a report, acts on it and undoes each step; a barred player is told why", async (t) => {
  const site = await startSite(t, FLAGS);
  const [rude, ayse] = [await site.player({ name: "<b>Rude</b>" }), await site.player()];
  await site.pair(rude, ayse);
  await rude.resign();
  await ayse.press("Block or report");
  await ayse.page.getByLabel("Their name is rude").check();
  await ayse.press("Report");
  await ayse.sees("Your report has been sent");
  await rude.press("New opponent");
  await rude.sees("Nobody turned up");

  const host = await site.player({ path: site.server.adminLink() });
  await host.sees("The site is well");
  await host.sees("Typed name: <b>Rude</b>");
  await host.sees("Rude name: 1 report");
  await host.press("Game 1");
  await host.page.waitForURL(`**/g/${ayse.view.game}`);
  await host.page.locator(".replay").waitFor();
  await host.page.goBack();

  const { alias } = await rude.me();
  for (const [step, done] of [
    ["Reset the name", "Name reset"],
    ["Take off the leaderboard", "Taken off the leaderboard"],
    ["Bar from strangers", "Barred from strangers"],
    ["Close the reports", "Reports closed"],
  ]) {
    await host.page.getByRole("button", { name: step }).dblclick();
    await host.sees(`${alias}: ${done}`);
  }
  await host.sees("No reports are waiting.");
  await rude.sees("has stopped you from playing strangers");
  assert.equal((await rude.me()).name, alias);
  await rude.press("Close");
  await rude.press("Rematch");
  await rude.sees("You can’t offer a rematch");
  await rude.sees("has stopped you from playing strangers");
  await rude.press("Close");
  await goHome(rude);
  await rude.press("Random opponent");
  await rude.sees("You can still play your friends and the computer.");
  await rude.press("Close");
  await rude.press("Play the computer");
  await rude.move();
  await goHome(rude);
  const friend = await site.player({ path: await invite(rude) });
  const { turn } = await friend.shows();
  for (const player of turn === 0 ? [rude, friend] : [friend, rude]) await player.move(1);
  await friend.resign();
  await rude.press("Rematch");
  await friend.sees("would like a rematch");

  for (let undone = 1; undone <= 4; undone++) {
    await host.press("Undo");
    await until(async () => (await host.page.locator(".admin-past .ui-tag").count()) === undone);
  }
  await host.sees("Typed name: <b>Rude</b>");
  assert.equal(await host.page.locator("[aria-disabled]").count(), 0);

  await host.press("Refresh");
  await host.page.getByText("Show as a table").click();
  const today = await host.page.locator("tbody tr:first-child td").allTextContents();
  assert.ok(
    today.every((count) => count > 0),
    `players, games and unmatched searches: ${today}`,
  );
  await host.page.evaluate(() => (localStorage["mangala.language"] = '"tr"'));
  await host.page.reload();
  await host.press("Yabancılarla");
  await host.page.getByText("Tablo olarak göster").click();
  await audit(host);
  await host.page.setViewportSize({ width: 360, height: 2600 });
  await screenshot(host, "admin");
});

test("the host finds a player by their page, and makes every typed name private", async (t) => {
  const site = await startSite(t);
  site.expectError(REFUSED);
  const player = await site.player();
  const { id, alias } = await player.me();
  await player.ask({ type: "rename", name: "Ayşe Yılmaz" });
  const publicName = async () => (await (await fetch(`${site.server.url}api/players/${id}`)).json()).player.name;

  const host = await site.player({ path: site.server.adminLink() });
  for (const [address, answer] of [
    ["Ayşe Yılmaz", "That isn’t the address of a player’s page"],
    [`${site.server.url}p/nobody`, "There is no such player."],
    [`${site.server.url}p/${id}#kalah`, "Typed name: Ayşe Yılmaz"],
  ]) {
    await host.page.getByLabel("The address of their page").fill(address);
    await host.press("Find");
    await host.sees(answer);
  }
  await host.press("Take off the leaderboard");
  await section(host, "Find a player").getByText("Taken off the leaderboard").waitFor();

  await host.press("Make every typed name private");
  await host.noticed("Every typed name made private");
  assert.equal(await publicName(), alias);
  await host.press("Make every typed name private");
  await host.noticed("There was nothing to change.");
  await host.press("Undo: Every typed name");
  await host.noticed("Undone");
  assert.equal(await publicName(), "Ayşe Yılmaz");
});

test("the key is in no address, referrer or lasting storage, and a replaced link says what to run", async (t) => {
  const site = await startSite(t);
  site.expectError(REFUSED);
  const link = site.server.adminLink();
  const key = new URL(link).hash.slice(1);
  const host = await site.player({ path: null });
  const requests = [];
  host.page.on("request", (request) => requests.push(`${request.url().split("#")[0]} ${request.headers().referer}`));
  await host.open(link);
  await host.sees("The site is well");
  assert.equal(host.page.url(), `${site.server.url}admin`);
  await host.page.reload();
  await host.sees("The site is well");
  const kept = await host.page.evaluate(() => JSON.stringify([{ ...localStorage }, document.cookie, history.state]));
  const everything = [kept, requests, JSON.stringify(host.sent), await host.page.content(), site.server.output];
  assert.ok(!everything.join().includes(key));

  const other = await site.tab(host, "admin");
  await other.sees("This page needs the host’s link");
  await other.open(link);
  await other.sees("The site is well");

  await host.press("Replace the link");
  await host.page.locator("dialog[open]").waitFor();
  await host.press("Replace the link");
  const replaced = await host.page.getByRole("textbox", { name: "Your new link" }).inputValue();
  assert.equal(replaced, site.server.adminLink());
  assert.notEqual(replaced, link);
  await host.page.reload();
  await host.sees("The site is well");

  await other.press("Refresh");
  await other.sees("This link is wrong, or has been replaced");
  await other.sees("mangala admin-link");
  await audit(other, { picture: "admin-wrong" });
  const mangled = await site.player({ path: "admin#şifre" });
  await mangled.sees("This link is wrong");
});

test("the host's page says what is wrong with the site, and when the site doesn't answer", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const host = await site.player({ path: site.server.adminLink() });
  await host.page.route("**/api/admin", async (route) => {
    const view = await (await route.fetch()).json();
    await route.fulfill({ json: { ...view, health: { ...view.health, storage: false, damaged_rooms: 2 } } });
  });
  await host.press("Refresh");
  for (const text of ["The site needs attention", "Nothing can be saved", "2 rooms are damaged"]) await host.sees(text);
  await host.page.unrouteAll();
  await site.server.kill();
  await host.press("Refresh");
  await host.noticed("The site didn’t answer.");
  await site.server.start();
  await host.press("Refresh");
  await host.sees("The site is well");
});
