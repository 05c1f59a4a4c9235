// Reviews, the analysis board, hints and puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFits, audit } from "./harness/audit.js";
import { boardOf } from "./harness/player.js";
import { loseAGame, screenshot, startSite } from "./harness/site.js";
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

/** Waits until the board has a position's stones. */
const showsBoard = (player, position) =>
  until(async () => (await player.board()).counts.join() === boardOf(position).counts.join(), position.position);

/** Does something that plays a line, and waits until so many of its moves have been spoken. */
async function playsMoves(player, count, action) {
  await player.page.locator("#announcer").evaluate((log) => log.replaceChildren());
  await action();
  const moves = async () => (await player.heard()).filter((line) => /played|oynadı/.test(line));
  await until(async () => (await moves()).length >= count, `${count} moves`);
}

const lead = ({ page }) => page.locator("[data-tool=lead]");
const replayOf = async ({ server }, { game }) => (await fetch(`${server.url}api/games/${game}/replay`)).json();
const fetchExercise = async ({ server }, path) => (await fetch(`${server.url}api/exercises/${path}`)).json();

/** Names, captions and buttons are whole, and no value lies over a bowl. */
async function assertNothingCutOrCovered({ page }) {
  const original = page.viewportSize();
  const devtools = await page.context().newCDPSession(page);
  for (const [width, height, standard] of [
    [390, 844, 32],
    [390, 844, 16],
    [320, 568, 16],
    [844, 390, 16],
  ]) {
    await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(async () => {
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
      const all = (selector) => [...document.querySelectorAll(selector)];
      const meets = (element) => (other) => {
        const [a, b] = [element, other].map((it) => it.getBoundingClientRect());
        return a.top < b.bottom - 1 && b.top < a.bottom - 1 && a.left < b.right - 1 && b.left < a.right - 1;
      };
      const words = all(".game-name, .board-caption");
      return [
        ...all(".game-name, .game-toolbar button").filter((it) => it.scrollWidth > it.clientWidth + 1),
        ...all(".board .coach-value").filter((it) => all(".board-bowl").some(meets(it))),
        ...words.filter((it) => all(".board, .game-toolbar, .ui-header").some(meets(it))),
      ].map((it) => it.outerHTML.slice(0, 100));
    });
    assert.deepEqual(faults, [], `${width}x${height}, ${standard} px`);
  }
  await page.setViewportSize(original);
}

test("a review opens on the main mistake, shows it on the board, and leads through practice to the path", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ locale: "tr-TR", settings: INSTANT });
  const view = await loseAGame(child);
  const { page } = child;
  await child.press("İncele");
  await page.locator('.coach[data-left="0"]').waitFor();
  const { report, debrief } = last(child, "review");
  const { mistakes, well_done } = debrief.takeaways[view.you];
  const reason = debrief.reasons.find(({ ply }) => ply === mistakes[0]);
  const [played, better] = [reason.played[0].steps.pit, reason.better[0].steps.pit];
  const opening = new RegExp(`^${reason.ply + 1}\\. hamle: sen.*En önemli hata.*${better}\\. kuyu daha iyi`, "s");
  assert.match(await note(child), opening);
  assert.match((await child.heard()).slice(-4).join(" "), /İnceleme hazır.*kuyu daha iyi/);
  const ranked = (rank) => page.locator(`.board-pit:has([data-rank=${rank}])`).getAttribute("data-pit");
  assert.deepEqual([await ranked("mistake"), await ranked("best")], [String(played), String(better)]);
  const rows = await page.locator(".coach-moments").first().locator("button").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => Number.parseInt(row, 10) - 1),
    mistakes,
  );
  assert.doesNotMatch(rows.join(), /Dönüm noktası/i);
  await audit(child, { picture: "review" });
  await assertNothingCutOrCovered(child);

  await child.press("Tahtada göster");
  await showsBoard(child, reason.played.at(-1).after);
  await page.keyboard.press("ArrowLeft");
  await showsBoard(child, reason.played.at(-2)?.after ?? (await replayOf(site, view)).plies[reason.ply - 1].after);
  await child.press(`Şimdi ${better}. kuyuyu gör`);
  await showsBoard(child, reason.better.at(-1).after);
  await child.press("İyi hamleni gör");
  assert.match(await note(child), new RegExp(`^${well_done.ply + 1}\\. hamle: sen.*Güzel hamle!`, "s"));

  await child.press("Hatalarını çalış");
  await child.sees("Bir oyunda burada hata yapmıştın.");
  await child.press("O oyuna bak");
  await page.locator('.coach[data-left="0"]').waitFor();
  await child.open("practice/mangala");
  const { options } = last(child, "practice").mistake.exercise.steps[0];
  await pick(child, options.find(({ was_played }) => was_played).pit);
  await child.sees("Oyunda da bunu oynamıştın.");
  assert.ok(child.sent.findLast(({ type }) => type === "try_practice").hinted, "the review gave the answer");
  await audit(child, { picture: "practice" });
  await child.press("Yeniden dene");
  let ending = "Kendi başına da çözebilmen için";
  while (!page.url().endsWith("/learn")) {
    const { exercise } = last(child, "practice").mistake;
    await pick(child, exercise.steps[0].options.findLast(({ result }) => result === "good").pit);
    await child.sees(ending);
    ending = "başka bir gün yine gelecek";
    await lead(child).click();
    await page.locator(".coach-note[data-tone=solved]").waitFor({ state: "detached" });
  }
  await child.open("practice/mangala");
  await child.sees(/Aklında kalsın diye \d hatan/);

  // A link keeps its move, and each move has its words.
  await child.open(`review/${view.game}#0`);
  await page.locator('.coach[data-left="0"]').waitFor();
  const slider = page.getByRole("slider");
  for (const [ply, { lead }] of report.comments.slice(0, -1).entries()) {
    const spoken = await slider.getAttribute("aria-valuetext");
    assert.ok(spoken.includes(`${ply + 1}. hamleden önce`), spoken);
    assert.equal(/[Ee]n iyi oyunla/.test(spoken), lead.proven, spoken);
    assert.doesNotMatch(await note(child), /undefined|NaN|[{}]/);
    assert.equal(
      (await note(child)).includes("Açılış"),
      debrief.takeaways.some((it) => it.opening === ply),
    );
    await slider.press("ArrowRight");
  }
  await page.getByText("Grafiğin sözlü anlatımı").click();
  assert.match(await page.locator("details li").last().innerText(), /[Ee]n iyi oyunla/);

  // At one of the computer's moves, the player still tries again as themselves.
  const { plies } = await replayOf(site, view);
  const own = plies.findIndex(
    ({ steps }, ply) => ply > 0 && steps.seat === view.you && plies[ply - 1].steps.seat !== view.you,
  );
  await slider.press("Home");
  for (let ply = 1; ply < own; ply++) await slider.press("ArrowRight");
  // The address may catch up with the last step only after the tap.
  await page.getByRole("button", { name: "Buradan yeniden dene" }).evaluate((button) => {
    button.click();
    history.replaceState(null, "", `${location.pathname}#0`);
  });
  const again = await child.shows(({ room }) => room !== view.room);
  assert.equal(again.players[1 - again.you].rung, view.players[1 - view.you].rung);
  assert.deepEqual([again.ply, again.pits[again.you]], [own, plies[own - 1].after.pits[view.you]]);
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
  // The address follows a moment later. Until then, opening this one would not load the page.
  await page.waitForURL((url) => !url.pathname.endsWith("1,1,1,1,1,3,18"));
  await teacher.open("analysis/mangala/1,0,0,0,0,0,21/1,1,1,1,1,3,18#top");
  await thought();
  assert.equal(await teacher.pit(1, "far").getAttribute("aria-disabled"), "false");
  await teacher.press("Link");
  assert.match(await page.locator(".ui-field.ui-link").inputValue(), /1,1,1,1,1,3,18#top$/);
  await teacher.press("Close");
  const turned = await teacher.board();
  await teacher.press("What can follow pit 1");
  await until(async () => (await teacher.board()).counts.join() !== turned.counts.join(), "the line to begin");
  await page.keyboard.press("Escape");
  await until(async () => (await teacher.board()).counts.join() === turned.counts.join(), "the board to come back");
  assert.deepEqual(turned.counts, [...board.counts.slice(7), ...board.counts.slice(0, 7)]);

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
  assert.equal(await page.locator(".ui-field.ui-link").inputValue(), page.url());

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

test("a hint rings a pit, says why and shows its line, until the move is made, which can be taken back", async (t) => {
  const site = await startSite(t);
  const child = await site.playing("bot", { locale: "tr-TR", settings: INSTANT });
  await child.press("İpucu");
  const { line } = await until(() => last(child, "hint")?.idea);
  const { pit } = line[0].steps;
  await child.sees(`En iyisi ${pit}. kuyu`);
  assert.equal(await child.page.locator(".board-pit.board-highlighted").getAttribute("data-pit"), String(pit));
  await assertAccessible(child);
  await assertFits(child, { oneScreen: true });
  await screenshot(child, "hint");
  await playsMoves(child, 1, async () => {
    await child.press("İzle");
    await child.page.keyboard.press(`Digit${pit}`);
  });
  await child.page.keyboard.press("Escape");
  await showsBoard(child, child.view);
  assert.deepEqual(child.moves, []);
  await child.move(pit);
  await child.shows(({ ply }) => ply > 0);
  assert.equal(await child.page.locator(".board-highlighted, .game-hint").count(), 0);
  await child.press("Geri al");
  await child.shows(({ round, ply }) => round === 2 && ply === 0);
});

test("the puzzle that fits is hinted at and solved, and others follow, by fit or by theme", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "puzzles", locale: "tr-TR", settings: INSTANT });
  const { page } = child;
  /** The puzzle that is showing, once it is not the last one. */
  let id;
  async function arrives() {
    id = await until(
      () => [/mangala\/([0-9a-f]{8})/.exec(page.url())?.[1]].find((now) => now !== id),
      "another puzzle",
    );
    const exercise = await fetchExercise(site, `mangala/${id}`);
    await showsBoard(child, exercise.steps[0].board);
    return exercise;
  }
  async function solve({ steps }) {
    for (const { board, options } of steps) {
      await showsBoard(child, board);
      await pick(child, options.findLast(({ result }) => result === "good").pit);
    }
    await child.sees("Çözdün!");
  }
  await child.sees("Çift yapma");
  await audit(child, { picture: "puzzles" });
  await child.press("Sana göre bir bulmaca");
  const first = await arrives();
  assert.deepEqual([first.id, first.level], [last(child, "progress").progress.puzzles.next, 1]);

  const [answer] = first.steps[0].options;
  await child.press("İpucu");
  await child.sees("Doğru hamle şunu yapar:");
  assert.equal(await page.locator(".board-highlighted").count(), 0);
  await playsMoves(child, answer.line.length, () => page.keyboard.press("Enter"));
  await child.sees(`${answer.pit}. kuyuyu oyna.`);
  await page.reload();
  await child.sees("En iyi kuyuyu bul.");
  await solve(first);
  assert.equal((await until(() => last(child, "tried"))).result, "solved");
  assert.equal(child.sent.findLast(({ type }) => type === "try_puzzle").hinted, true);
  await until(() => page.evaluate(() => !localStorage["mangala.helped"]), "the hint to be the server's to remember");

  await child.press("Sonraki bulmaca");
  assert.equal((await arrives()).id, last(child, "tried").progress.puzzles.next);
  await child.press("Sonraki bulmaca");
  await arrives();
  await child.press("Bütün bulmacalar");
  await child.press("Günün bulmacası");
  await solve(await arrives());
  await child.press("Bütün bulmacalar");
  await child.sees("Günün bulmacası: çözüldü");

  await page.locator(".coach-theme", { hasText: "Tuzaklar" }).getByRole("link").first().click();
  await solve(await arrives());
  await child.press("Sonraki bulmaca");
  assert.equal((await arrives()).theme, "trap");
});

test("a wrong move is answered on the board and in words, and every winning move is taken", async (t) => {
  const site = await startSite(t);
  const child = await site.player({ path: "puzzles/mangala/5fe51bee", settings: INSTANT });
  const { page } = child;
  const { line } = (await fetchExercise(site, "mangala/5fe51bee")).steps[0].options.find(({ pit }) => pit === 4);
  await pick(child, 4);
  await child.sees("Your pit 5 is left open. Opponent can end in the empty pit across, and take 10 stones.");
  await showsBoard(child, line.at(-1).after);
  assert.match((await child.heard()).at(-1), /^Opponent played.* 10 captured/);
  assert.equal((await until(() => last(child, "tried"))).result, "wrong");
  await audit(child, { picture: "puzzle" });
  await assertNothingCutOrCovered(child);
  await child.press("Analysis board");
  await page.waitForURL(`**/analysis/mangala/${line.at(-1).after.position}`);

  await child.open("puzzles/mangala/d136f910");
  for (const pit of [1, 3, 1]) {
    await page.locator(".board-playable").first().waitFor();
    await pick(child, pit);
  }
  await child.sees(/Your capture empties the other row.* The game ends 23–25, and you lose/);
  assert.doesNotMatch(await note(child), /can win/);

  /** The first of a level's puzzles that fits. */
  async function find(level, fits) {
    const { sets } = await fetchExercise(site, "kalah");
    for (const id of sets.filter((set) => set.level === level).flatMap(({ exercises }) => exercises)) {
      const exercise = await fetchExercise(site, `kalah/${id}`);
      if (fits(exercise.steps)) return child.open(`puzzles/kalah/${id}`).then(() => exercise.steps[0].options);
    }
  }
  const [, other] = await find(1, (steps) => steps.length === 1 && steps[0].options[1].result === "good");
  await pick(child, other.pit);
  await child.sees("Solved!");

  // Where words can't give the idea, the first hint is the line.
  const [deep] = await find(6, (steps) => steps[0].options[0].merit.kind === "plan");
  await playsMoves(child, 2, () => child.press("Hint"));
  await page.locator(".board").click();
  await child.sees(`Play pit ${deep.pit}.`);

  site.expectError(/status of 404/);
  await child.open("puzzles/mangala/00000000");
  await child.sees("There is no such puzzle.");
});
