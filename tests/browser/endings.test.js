// How games end, what is said of it, and what must not outlive them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { invite, screenshot, startSite } from "./harness/site.js";
import { organise } from "./harness/tournament.js";
import { until } from "./harness/until.js";

const tool = ({ page }, id) => page.locator(`[data-tool=${id}]`);
const dialogCloses = ({ page }) => page.locator("dialog").waitFor({ state: "detached" });

/** Two players from the queue, in their order of play. */
async function strangers(site) {
  const players = [await site.player(), await site.player()];
  for (const { page } of players) await page.locator("[data-way=random]").click();
  const [{ turn, you }] = await Promise.all(players.map((player) => player.shows()));
  return turn === you ? players : players.reverse();
}

async function threeSets(site) {
  const host = await site.player({ name: "Ayşe" });
  const link = await invite(host);
  await host.press("One game");
  await host.page.getByRole("radio", { name: "3 sets" }).check();
  await until(() => host.view.match);
  const guest = await site.player({ name: "Can", path: link });
  await Promise.all([host.shows(), guest.shows(), dialogCloses(host)]);
  return { host, guest, link };
}

test("a stranger who doesn't move is left at once, unrated, with a new opponent one tap away", async (t) => {
  const site = await startSite(t);
  const [first, second] = await strangers(site);
  await first.move(1);
  assert.equal(await tool(first, "resign").count(), 0);
  await first.press("Call off");
  for (const player of [first, second]) {
    await player.sees("Game called off");
    await player.sees("It ended too early to be rated.");
  }
  await audit(first, { picture: "called-off", oneScreen: true });
  await first.page.locator(".ui-primary[data-tool=new_opponent]").click();
  await first.sees("Looking for an opponent");

  await second.press("My games");
  await second.press(/Called off/);
  await second.page.locator(".replay").getByText("Game called off").waitFor();
});

test("a queue game lost before both have moved says that it wasn't rated, and a later one doesn't", async (t) => {
  const site = await startSite(t, ["--move-seconds", "4"]);
  const [first, second] = await strangers(site);
  await second.sees(/ran out of time\. It ended too early to be rated\./);
  await second.press("Rematch");
  await first.sees(/You ran out of time\. It ended too early to be rated\. .* would like a rematch\./);
  await screenshot(first, "unrated");
  await first.press("Accept");
  for (const player of [second, first]) await player.move(1);
  await first.resign();
  await first.sees(/^You resigned\.$/);
});

test("a match whose opponent has gone is claimed after one clock", async (t) => {
  const site = await startSite(t, ["--move-seconds", "5"]);
  const { host, guest, link } = await threeSets(site);
  const [gone, stays] = host.view.turn === 0 ? [host, guest] : [guest, host];
  await gone.page.goto("about:blank");
  await stays.sees(/ran out of time\. Your opponent has left/);
  await screenshot(stays, "claim");
  await stays.page.locator(".ui-primary[data-tool=claim]").click();
  await stays.sees(/^You won the match$/);
  await stays.sees("left, so the match was claimed.");
  assert.ok((await stays.heard()).some((line) => line.includes("the match was claimed")));
  await audit(stays, { picture: "claimed", oneScreen: true });
  await gone.open(link);
  await gone.sees("You had left");
});

test("the Resign dialog closes with its set, and the set's reason stays when the opponent is ready", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await threeSets(site);
  await host.press("Resign");
  await host.sees("Can will win this set.");
  await guest.resign();
  await dialogCloses(host);
  await guest.press("Ready");
  await host.sees("Can resigned. Can is ready.");
  assert.ok(!host.sent.some(({ type }) => type === "resign"));
});

test("an organiser's dialog closes when its entrant or its tournament goes", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ path: "t/new" });
  await teacher.press("Create");
  await teacher.sees("Not started yet");
  const change = (it) => organise(teacher, it);
  await change({ do: "add_entrants", names: ["Ayşe", "Can"], batch: "one" });
  for (const [name, ending] of [
    [/Ayşe/, { do: "remove", entrant: 1 }],
    [/Can/, { do: "delete" }],
  ]) {
    await teacher.press(name);
    await teacher.page.locator("dialog[open]").waitFor();
    await change(ending);
    await dialogCloses(teacher);
  }
});

test("a player is told that their rematch offer ended when they switched apps or pages", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends({ name: "Ayşe" }, { name: "Can" });
  await guest.resign();
  await host.press("Rematch");
  await guest.sees("You resigned. Ayşe would like a rematch.");
  await host.setHidden(true);
  await guest.sees("The rematch is off.");
  await host.setHidden(false);
  await host.sees("Can resigned. Your rematch offer ended when you left.");

  await host.press("Rematch");
  await host.sees("Rematch offered");
  await host.press("My games");
  await host.noticed("Your rematch offer ended when you left.");
});

test("a game with the computer that is finished, taken back and finished again counts once", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("bot");
  await player.move(1);
  await player.resign();
  await player.sees("1 win");
  await player.press("Take back");
  await player.shows(({ status }) => status === "playing");
  await player.resign();
  await player.sees("1 win");
  assert.deepEqual(player.view.wins, [0, 1]);
  await player.press("My games");
  await player.sees("Lost");
  assert.equal(await player.page.locator(".list-row").count(), 1);
});

test("the Hint button is there even if the first frame is on the computer's turn", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("bot");
  await player.move(1);
  // The computer answers too quickly for a reload, so the reloaded page is given the frame before its answer.
  const thinking = player.received.findLast(({ type, turn }) => type === "room" && turn === 1);
  await player.page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    server.onMessage((text) => socket.send(JSON.parse(text).type === "room" ? JSON.stringify(thinking) : text));
  });
  await player.page.reload();
  await player.sees("to move");
  assert.equal(await tool(player, "hint").getAttribute("aria-disabled"), "true");
});

/** Puts a control over the place of a pit, and taps there. */
async function tapOver({ page }, control, { x, y, width, height }) {
  const style = {
    position: "fixed",
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
    zIndex: 99,
  };
  await control.evaluate((element, it) => Object.assign(element.style, it), style);
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  return tap;
}

test("no second tap on a dialog's button, or on another page's, plays the pit beneath", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  const { page } = player;
  const pit = await player.pit(3).boundingBox();
  await player.press("Resign");
  await (await tapOver(player, page.getByRole("button", { name: "Keep playing" }), pit))();
  await dialogCloses(player);

  await player.press("Mangala");
  const tapAgain = await tapOver(player, page.locator("[data-way=local]"), pit);
  await page.waitForSelector(".board-pit[aria-disabled=false]");
  await tapAgain();
  await player.pit(5).tap();
  await player.shows(({ ply }) => ply === 1);
  assert.deepEqual(
    player.moves.map((move) => move.pit),
    [5],
  );
});
