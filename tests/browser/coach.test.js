// Reviews, the analysis board, hints and puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFits, audit } from "./harness/audit.js";
import { boardOf } from "./harness/player.js";
import { playOut, screenshot, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

const INSTANT = { speed: "instant", sound: false };

const note = ({ page }) => page.locator(".coach-note").innerText();
const last = (player, type) => player.received.findLast((message) => message.type === type);

/** The values written on the pits, by pit. */
const values = ({ page }) =>
  page
    .locator(".board-pit .coach-value")
    .evaluateAll((badges) => Object.fromEntries(badges.map((it) => [it.parentElement.dataset.pit, it.dataset.text])));

/** Presses a pit's key until the board takes it: a quick second press of one pit counts as the first. */
async function pick(player, pit) {
  const moves = async () => (await player.heard()).findLast((line) => /played|oynadı/.test(line));
  await player.page.locator("#announcer").evaluate((log) => log.replaceChildren());
  await until(async () => {
    await player.page.keyboard.press(`Digit${pit}`);
    return moves();
  }, `pit ${pit} to be played`);
}

test("a game is reviewed on a phone, by sight and by ear, and tried again from its turning point", async (t) => {
  const site = await startSite(t);
  const child = await site.playing("local", { locale: "tr-TR", settings: INSTANT });
  const { page } = child;
  await playOut(child);
  await child.press("İncele");
  await page.locator('.coach[data-left="0"]').waitFor();
  const { comments, moments } = last(child, "review").report;
  assert.ok((await child.heard()).some((line) => line.startsWith("İnceleme hazır.")));
  assert.equal(await page.locator(".coach-graph .coach-moment").count(), moments.length);

  await child.press("Önemli an");
  const { advice, verdict } = comments[moments[0]];
  const said = await note(child);
  assert.match(said, new RegExp(`^${moments[0] + 1}\\. hamle.*${advice.choices[0].pit}\\. kuyu daha iyi`, "s"));
  assert.equal(said.includes("Olası"), !verdict.proven);
  assert.match((await child.heard()).slice(-3).join(" "), /kuyu daha iyi/);
  const marks = await values(child);
  for (const { pit, value } of advice.choices) assert.equal(marks[pit].startsWith("≈"), !value.proven);
  await audit(child, { picture: "review" });

  const slider = page.getByRole("slider");
  await slider.press("Home");
  for (const [ply, { lead }] of comments.slice(0, -1).entries()) {
    const spoken = await slider.getAttribute("aria-valuetext");
    assert.ok(spoken.includes(`${ply + 1}. hamleden önce`), spoken);
    assert.equal(spoken.includes("En iyi oyunla"), lead.proven, spoken);
    assert.doesNotMatch(await note(child), /undefined|NaN|[{}]/);
    await slider.press("ArrowRight");
  }
  await page.getByText("Grafiğin sözlü anlatımı").click();
  assert.match(await page.locator("details li").last().innerText(), /En iyi oyunla/);

  await page.locator(".coach-moments button").last().click();
  await page.waitForURL(`**#${moments.at(-1)}`);
  await page.reload();
  await page.locator('.coach[data-left="0"]').waitFor();
  const { counts } = await child.board();
  await child.press("Buradan yeniden dene");
  const view = await child.shows(({ kind }) => kind === "bot");
  assert.deepEqual([view.ply, view.turn], [moments.at(-1), view.you]);
  assert.ok([counts.join(), [...counts.slice(7), ...counts.slice(0, 7)].join()].includes(boardOf(view).counts.join()));
});

test("the analysis board values each pit, keeps its place in the address, and takes a new position", async (t) => {
  const site = await startSite(t);
  const path = "analysis/mangala/5,0,0,0,0,3,18/1,0,0,0,0,0,21";
  const teacher = await site.player({ path, size: "laptop", settings: INSTANT });
  const { page } = teacher;
  const thought = () => page.locator('.coach[data-done="true"]').waitFor();
  await thought();
  assert.deepEqual(await values(teacher), { 1: "−12", 6: "−6" });
  await teacher.sees("With best play, Top wins by 6 stones.");
  assert.equal(
    await page.locator(`#${await teacher.pit(6).getAttribute("aria-describedby")}`).textContent(),
    "a proven loss by 6",
  );
  await audit(teacher, { picture: "analysis" });

  await teacher.pit(1).click();
  await page.waitForURL("**/analysis/mangala/1,0,0,0,0,0,21/1,1,1,1,1,3,18#top");
  const board = await teacher.board();
  await page.keyboard.press("ArrowLeft");
  await teacher.press("Play best");
  await teacher.sees("Top won, 27–21");
  await teacher.open("analysis/mangala/1,0,0,0,0,0,21/1,1,1,1,1,3,18#top");
  await thought();
  assert.equal(await teacher.pit(1, "far").getAttribute("aria-disabled"), "false");
  assert.deepEqual((await teacher.board()).counts, [...board.counts.slice(7), ...board.counts.slice(0, 7)]);

  await teacher.press("Set up");
  await audit(teacher, { picture: "editor" });
  const store = page.getByRole("spinbutton", { name: "Top, store" });
  await store.fill("40");
  await teacher.press("Analyse");
  await teacher.sees("That is 67 stones");
  await store.fill("2");
  await teacher.press("Analyse");
  await teacher.sees("Bottom wins by 7 stones");
  await teacher.press("Link");
  assert.equal(await page.locator(".ui-field.ui-link").inputValue(), page.url().replace("#top", ""));

  await teacher.open("guide/en/kalah");
  await teacher.press("Try it on the analysis board");
  await teacher.sees(/^Kalah ·/);
  site.expectError(/status of 400/);
  await teacher.open("analysis/mangala/4,4/4");
  await teacher.sees("This link holds no position");
});

test("the coach is silent during a game against a person, and comes back when it ends", async (t) => {
  const site = await startSite(t);
  const { host, guest } = await site.friends();
  const tab = await site.tab(host, "analysis/kalah/1,0,0,0,0,3,20/0,0,0,0,4,1,19");
  await tab.sees("The coach keeps quiet");
  assert.deepEqual(await values(tab), {});
  assert.equal(await host.page.locator("[data-tool=hint]").count(), 0);
  await guest.resign();
  await tab.sees("Pit 1 is best.");
});

test("a hint rings a pit and says why, until the move is made, which can be taken back", async (t) => {
  const site = await startSite(t);
  const child = await site.playing("bot", { locale: "tr-TR", settings: INSTANT });
  await child.press("İpucu");
  const { pit } = (await until(() => last(child, "hint")?.advice)).choices[0];
  await child.sees(`En iyisi ${pit}. kuyu`);
  assert.equal(await child.page.locator(".board-pit.board-highlighted").getAttribute("data-pit"), String(pit));
  await assertAccessible(child);
  await assertFits(child, { oneScreen: true });
  await screenshot(child, "hint");
  await child.move(pit);
  await child.shows(({ ply }) => ply > 0);
  assert.equal(await child.page.locator(".board-highlighted, .game-hint").count(), 0);
  await child.press("Geri al");
  await child.shows(({ round, ply }) => round === 2 && ply === 0);
});

test("the puzzle of the day is got wrong, hinted at, solved and remembered", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ locale: "tr-TR", settings: INSTANT });
  const { page } = child;
  await child.press("Bulmaca çöz");
  await child.sees("Çift yapma");
  await audit(child, { picture: "puzzles" });
  await child.press("Günün bulmacası");
  await page.waitForURL(/puzzles\/mangala\/[0-9a-f]{8}$/);
  const address = page.url();
  const { steps } = await (await fetch(address.replace("/puzzles/", "/api/puzzles/"))).json();

  await pick(child, steps[0].attempts.find(({ margin }) => margin <= 0).steps.pit);
  await child.sees("Bu değil.");
  await audit(child, { picture: "puzzle" });
  await page.keyboard.press("Enter");
  await child.press("İpucu");
  assert.equal(await page.locator(".board-highlighted").count(), 0);
  await page.keyboard.press("Enter");
  await child.sees(`${steps[0].answer}. kuyuyu oyna.`);
  for (const { board, answer } of steps) {
    await until(async () => (await child.board()).counts.join() === boardOf(board).counts.join(), "the step's board");
    await pick(child, answer);
  }
  await child.sees("Çözdün!");
  await child.press("Sonraki bulmaca");
  await child.sees("Kazanmanın tek yolunu bul.");
  assert.notEqual(page.url(), address);
  await child.press("Bütün bulmacalar");
  await child.sees("Günün bulmacası: çözüldü");
});
