// Who is shown which name, and names that try to pass for something else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const PLANTED = "Zeynep Karahisar";
const goHome = ({ page }) => page.locator(".ui-brand").click();
const field = ({ page }) => page.getByLabel(/Your name|Adın/);
const holds = (player, name) => until(async () => (await field(player).inputValue()) === name, `the name "${name}"`);
const nameIs = ({ received }) => received.findLast(({ type }) => type === "me")?.name_is;

/** Runs in the page. It complains, which fails the test, if the name is ever in its text, title, attributes or storage. */
function watchFor(name) {
  new MutationObserver(() => {
    const all = (document.documentElement?.outerHTML ?? "") + JSON.stringify({ ...localStorage });
    const at = all.indexOf(name);
    if (at >= 0) console.error(`a typed name is shown: ${all.slice(Math.max(0, at - 120), at + 40)}`);
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}

test("a stranger's page never shows a typed name, even one that an older client made public", async (t) => {
  const site = await startSite(t, ["--move-seconds", "600"]);
  const owner = await site.player();
  const { id, alias } = await owner.me();
  await owner.ask({ type: "rename", name: PLANTED });
  const stranger = await site.player({ path: null });
  await stranger.page.addInitScript(watchFor, PLANTED);
  await stranger.open();

  await site.pair(owner, stranger);
  assert.ok(JSON.stringify(stranger.view).includes(PLANTED), "the server does give a public name");
  await stranger.noticed(`Opponent found: ${alias}.`);
  await owner.press("Say");
  await owner.press("Hello");
  await stranger.noticed("Hello");
  await stranger.press(`Block or report ${alias}`);
  await stranger.page.getByRole("dialog", { name: alias }).waitFor();
  await stranger.press("Close");
  const { game, room } = stranger.view;

  await goHome(stranger);
  await owner.resign();
  await stranger.sees(`Your game with ${alias} has ended. ${alias} resigned.`);
  await owner.press("Rematch");
  await stranger.sees(`${alias} would like a rematch`);
  await goHome(owner);
  await owner.page.locator(".home-challenge").click();
  await stranger.sees(`${alias} challenges you`);
  const challenge = (await until(() => owner.view.status === "waiting" && owner.view)).room;
  await goHome(owner);
  const [invitation] = await owner.ask({ type: "create_room", variant: "mangala" });

  const leaders = [{ id, name: PLANTED, alias, rating: 1700, games: 30 }];
  await stranger.page.route(/api\/leaderboard/, (route) => route.fulfill({ json: { variant: "mangala", leaders } }));
  const own = (await stranger.me()).id;
  const paths = [`r/${challenge}`, `r/${room}`, "games", `g/${game}`, `review/${game}`, `p/${id}`, `p/${own}`];
  for (const path of [...paths, "leaderboard", ""]) {
    await stranger.open(path);
    await stranger.page.locator("main").getByText(alias).first().waitFor({ state: "attached" });
  }
  await stranger.press("Block or report");
  await stranger.press("Block$");
  await stranger.sees("Blocked.");
  await stranger.open("me");
  await stranger.page.getByRole("button", { name: `Unblock: ${alias}` }).waitFor();

  const friend = await site.player({ path: `r/${invitation.room}` });
  await friend.sees(PLANTED);
  await stranger.open(`r/${invitation.room}`);
  await stranger.sees(alias);

  assert.equal(nameIs(owner), "public");
  await owner.open("me");
  await until(() => nameIs(owner) === "private");
  await holds(owner, PLANTED);
  assert.equal((await (await fetch(`${site.server.url}api/players/${id}`)).json()).player.name, alias);
});

test("a player types a name, draws another alias, and removes the name", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "me", locale: "tr-TR" });
  const { alias } = await player.me();
  await player.sees(`Tanımadıkların seni şöyle görür: ${alias}.`);
  await field(player).fill("Ayşe");
  await player.press("Kaydet");
  await player.sees("Yeni adın: Ayşe.");
  await until(() => nameIs(player) === "private");
  await player.press("Başka takma ad");
  const drawn = await until(async () => (await player.me()).alias !== alias && (await player.me()).alias);
  await player.sees(`görür: ${drawn}.`);
  await holds(player, "Ayşe");
  await audit(player, { picture: "name" });

  await player.press("Adımı kaldır");
  await player.sees(`Herkes seni şöyle görüyor: ${drawn}.`);
  await holds(player, "");
  await until(() => nameIs(player) === "alias");
  assert.ok(player.sent.every(({ type, name }) => type === "set_private_name" || name === undefined));
});

test("a rename on another device is followed, and Save doesn't put the old name back", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "me" });
  const game = await site.tab(player, "");
  await game.press("Play the computer");
  await game.press("Options");
  await field(player).fill("Ece");
  await player.press("Save");
  await holds(game, "Ece");

  await player.ask({ type: "set_private_name", name: "Zeynep" });
  for (const tab of [player, game]) await holds(tab, "Zeynep");
  await player.press("Save");
  await player.sees("Your name is now Zeynep.");

  await field(player).fill("Half typ");
  await player.ask({ type: "clear_name" });
  await holds(game, "");
  await holds(player, "Half typ");
});

test("a deleted opponent's name goes from the declined rematch and from the live log", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends({ name: "Ayşe" }, { name: PLANTED });
  await guest.resign();
  await host.press("Rematch");
  await guest.press("Decline");
  await host.sees(`${PLANTED} declined the rematch.`);
  assert.ok((await host.heard()).join().includes(PLANTED));

  const { token } = guest.received.find(({ type }) => type === "welcome");
  await guest.page.goto(`${site.server.url}robots.txt`);
  await guest.page.evaluate((it) => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token: it }));
    socket.addEventListener("message", () => socket.send('{"type":"delete_identity"}'), { once: true });
  }, token);
  await host.sees("Deleted player resigned.");
  assert.ok(!(await host.page.content()).includes(PLANTED));
  assert.equal(await host.page.locator(".game-mark[data-mark=person]").count(), 1);
  assert.equal(await host.page.locator(".game-safety").count(), 0);
  await screenshot(host, "deleted");
  await host.press("My games");
  await host.page.locator(".list-row .game-mark").waitFor();
});

test("no name passes for a bot or a deleted player", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "me" });
  for (const name of ["?", "Computer (hard)", "Bilgisayar (Zor)", "Deleted player", "Silinmiş oyuncu"]) {
    await player.open("me");
    await field(player).fill(name);
    await player.press("Save");
    await player.sees("That name looks like the computer’s or a deleted player’s.");
    await holds(player, name);
  }
  await goHome(player);
  await player.press("Play the computer");
  await player.page.locator(".game-seat:first-child .game-mark[data-mark=bot]").waitFor();
  await screenshot(player, "bot-mark");

  const lookalike = "🤖 C\u043emputer (Hard)";
  const { guest } = await site.friends({ name: lookalike });
  await guest.sees(lookalike);
  assert.equal(await guest.page.locator(".game-mark").count(), 0);
});

test("stacked accents are not drawn over other rows", async (t) => {
  const site = await startSite(t);
  const { host, guest, first, second } = await site.friends({ name: "Can" });
  for (const player of [first, second]) await player.move(1);
  await host.resign();
  await guest.press("My games");

  /** A picture of the page down to the first row, and from just below it. */
  async function around(name) {
    await host.ask({ type: "set_private_name", name });
    await guest.open("games");
    const { y, height } = await guest.page.locator(".list-row strong").boundingBox();
    const clips = [0, Math.ceil(y + height) + 1].map((top) => ({
      x: 0,
      y: top,
      width: 360,
      height: Math.floor(y) - 1,
    }));
    const pictures = [];
    for (const clip of clips) pictures.push((await guest.page.screenshot({ clip })).toString("base64"));
    return pictures.join();
  }
  const plain = await around("Can");
  const stacked = await around(`C${"\u030d\u0329".repeat(9)}a${"\u0316".repeat(9)}n${"\u20dd".repeat(9)}`);
  assert.ok(plain === stacked, "nothing outside the name's own line has changed");
});
