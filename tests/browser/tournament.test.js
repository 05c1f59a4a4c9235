// A school's tournament, as the teacher, the pupils and the projector see it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { crowd } from "./harness/crowd.js";
import { screenshot, startSite } from "./harness/site.js";
import { choose, latest, look, openTab, print, texts } from "./harness/tournament.js";
import { until } from "./harness/until.js";

const GIVEN = ["Zeynep", "Çağrı", "İpek", "Irmak", "Ömer", "Can", "Şule", "Ayşe Nur", "Umut", "Oya"];
const CLASS = ["Yılmaz", "Işık", "Güneş"].flatMap((surname) => GIVEN.map((given) => [given, surname]));
CLASS[29] = ["Can", "Işık"];
const WORKBOOK = join(import.meta.dirname, "../../server/src/model/class_list/tests/two-classes.xlsx");

/** The class as Turkish Excel saves it. */
function classFile() {
  const rows = CLASS.map(([given, surname], i) => `${101 + i};${given};${surname};5-A`);
  const text = ["5-A Sınıf Listesi;;;", ";;;", "No;Adı;Soyadı;Sınıfı", ...rows, ""].join("\r\n");
  const windows1254 = new TextDecoder("windows-1254").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const bytes = Buffer.from([...text].map((letter) => windows1254.indexOf(letter)));
  return { name: "5-A.csv", mimeType: "text/csv", buffer: bytes };
}

const atBoard = (pupil, round) => pupil.page.locator(".tournament-match b", { hasText: round }).waitFor();

test("a teacher runs five Swiss rounds for a class from a phone, through a restart", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ locale: "tr-TR" });
  await teacher.press("Okul turnuvası");
  await teacher.press("Yeni turnuva");
  await teacher.page.getByLabel("Turnuvanın adı").fill("5-A Kış Turnuvası");
  await teacher.page.getByLabel("Hamle süresi").selectOption("120");
  await look(teacher, "new");
  await teacher.press("Turnuvayı oluştur");

  await teacher.press("Sınıf listesi ekle");
  await teacher.page.locator("[type=file]").setInputFiles(classFile());
  await teacher.sees("30 ad okundu");
  await teacher.sees("Can Işık (130)");
  await look(teacher, "list");
  assert.equal(latest(teacher).entered, 0, "nobody is added before the teacher has seen the names");
  await choose(teacher, "30 öğrenciyi ekle");
  await teacher.sees("Katılımcılar: 30");
  const firstNames = (await texts(teacher, ".tournament-entrant bdi")).map((name) => name.split(" ")[0]);
  assert.equal([...new Set(firstNames)].join(" "), "Ayşe Can Çağrı Irmak İpek Oya Ömer Şule Umut Zeynep");

  assert.equal(await print(teacher, "Giriş fişlerini yazdır", "slips"), 2);
  const slips = await teacher.page.$$eval(".print-slip", (all) =>
    all.map((slip) => [slip.querySelector("h2").textContent, slip.querySelector(".tournament-code").textContent]),
  );
  const codes = new Map(slips);
  const { tournament } = latest(teacher);

  // One scans her slip, one types his code, one stays at home, and the rest are sockets.
  const zeynep = await site.player({ locale: "tr-TR", path: `t#${codes.get("Zeynep Yılmaz")}` });
  await zeynep.sees("Bu sayfayı açık tut");
  const omer = await site.player({ path: "t" });
  await omer.page.getByLabel("The code on").fill(` ${codes.get("Ömer Işık").replace("-", " ")}`);
  await omer.press("Continue");
  await omer.sees("Keep this page open");
  await look(zeynep, "pupil");
  const sockets = slips.filter(([name]) => !["Zeynep Yılmaz", "Ömer Işık", "Umut Güneş"].includes(name));
  const rest = await crowd(
    site,
    sockets.map(([, code]) => code),
  );
  await teacher.sees("29 kişi cihazdan girdi");
  await look(teacher, "entrants", true);
  const projector = await site.player({ locale: "tr-TR", size: "classroom", path: `t/${tournament}/live` });
  await projector.page.locator(".ui-qr svg").waitFor();
  await projector.sees(tournament.toUpperCase());
  await screenshot(projector, "tournament-projector-entry");

  // A round finds a pupil on any page, even one loaded afresh.
  await omer.open("learn");
  await choose(teacher, "1. turu başlat", "Cihazlarda oynansın");
  await Promise.all([atBoard(zeynep, "1. tur"), atBoard(omer, "Round 1")]);
  await teacher.press("Gelmeyenler: 1$");
  await teacher.sees("Umut Güneş bu turda hükmen yenik");
  await teacher.page.getByRole("switch", { name: "Sonraki turlarda" }).check();
  await choose(teacher, "Gelmedi olarak kaydet");
  await until(async () => (await projector.page.locator(".projector-mini").count()) === 14);
  await look(projector, "projector");
  assert.equal(await projector.page.evaluate(() => document.documentElement.scrollHeight), 1080);
  await look(teacher, "round", true);

  async function playRound(round) {
    await rest.finish(round);
    const isOwn = ({ entrants }) => entrants.includes(latest(omer).you);
    const board = latest(teacher).rounds[round - 1].boards.find(isOwn);
    if (board.entrants.includes(latest(zeynep).you)) {
      await omer.shows(({ room, status }) => room === board.room && status === "playing");
      await omer.resign();
    }
    await until(() => latest(teacher).status !== "playing");
  }
  async function startRound(round) {
    await choose(teacher, `${round}. turu başlat`, "Cihazlarda oynansın");
    await Promise.all([atBoard(zeynep, `${round}. tur`), atBoard(omer, `Round ${round}`)]);
  }
  await playRound(1);
  await teacher.sees("1. tur bitti");
  assert.ok((await teacher.heard()).includes("1. tur bitti (toplam 5)"));

  // With 29 left there would be a bye; a late pupil with the tournament's code fills the gap.
  const late = await site.player({ path: `t/${tournament.toUpperCase()}` });
  await late.page.getByLabel("Your name").fill("=Ece <b>Ak</b>");
  await late.press("Join$");
  await late.sees("Keep this page open");
  await late.page.close();
  const lateCode = (await until(() => latest(teacher).entrants.find(({ entrant }) => entrant === 31))).code;

  await startRound(2);
  await teacher.press("Gelmeyenler: 1$");
  await teacher.page.getByRole("switch", { name: "Sonraki turlarda" }).check();
  await choose(teacher, "Gelmedi olarak kaydet");
  const playing = await until(() => [zeynep, omer].find((pupil) => pupil.view.status === "playing"));
  const ownName = playing === zeynep ? "Zeynep Yılmaz" : "Ömer Işık";
  await playing.page.locator(".game-seat .game-name", { hasText: ownName }).waitFor();
  await look(playing, "board");
  const outsider = await site.player({ path: `r/${playing.view.room}` });
  await outsider.shows();
  assert.doesNotMatch(JSON.stringify(outsider.received), /Yılmaz|Işık|Güneş/);
  await outsider.page.close();

  site.expectOutage();
  await site.server.kill();
  await Promise.all([teacher.sees("Bağlantı koptu"), omer.sees("Connection lost")]);
  await site.server.start();
  await omer.page.locator("[data-kind=offline]").waitFor({ state: "detached" });
  await playRound(2);

  await choose(teacher, "3. turu başlat", "Ahşap tahtalarda oynansın");
  await omer.sees(/Go to board \d+ and play|no opponent this round/);
  await screenshot(projector, "tournament-projector-wooden");
  await choose(teacher, "Turu iptal et", "Turu iptal et");
  for (const round of [3, 4]) {
    await startRound(round);
    await playRound(round);
  }
  await zeynep.sees("Yeni tur burada kendiliğinden açılır");
  assert.equal(await zeynep.page.getByRole("button", { name: "Rövanş" }).count(), 0);
  await screenshot(zeynep, "tournament-between");
  await startRound(5);
  await playRound(5);

  await teacher.sees(/^Birinci/);
  await projector.sees("Tebrikler");
  await screenshot(projector, "tournament-projector-end");
  await look(teacher, "standings", true);
  const { entrants } = latest(teacher);
  assert.equal(await print(teacher, "Sıralamayı yazdır", "standings"), 1);
  const lines = (await teacher.download("Sıralamayı indir")).split("\r\n");
  assert.equal(lines[0], "\ufeffSıra;Ad soyad;Puan;Buchholz;Sonneborn-Berger;Kazanılan set;Durum");
  assert.ok(lines[1].startsWith(`1;${entrants[0].name};${entrants[0].points};`), lines[1]);
  assert.match(
    lines.find((line) => line.includes("Ece")),
    /^\d+;'=Ece <b>Ak<\/b>;0;.*;çekildi$/,
  );
  assert.equal(lines.length, 33);
  for (const player of [projector, zeynep]) assert.ok(!JSON.stringify(player.received).includes(lateCode));

  await openTab(teacher, "Ayarlar");
  await look(teacher, "settings");
  await choose(teacher, "Turnuvayı sil", "Turnuvayı sil");
  for (const player of [teacher, projector, zeynep]) await player.sees("Turnuva silindi");
});

test("a tournament on wooden boards needs nobody online, and every mistake can be put right", async (t) => {
  const site = await startSite(t);
  const first = await site.player({ path: "t/new" });
  await openTab(first, "Round robin");
  await openTab(first, "3 sets");
  await first.press("Create");
  await first.sees("Not started yet");
  const link = first.page.url();
  await first.open(`${link.slice(0, -4)}`);
  await first.sees("This link is not the organiser’s");

  const teacher = await site.player({ size: "laptop", path: link });
  site.expectError(/status of 400/);
  await teacher.press("Add a class list");
  await teacher.page.getByLabel("Or paste").fill("Name\nAli Er\nAy?e Su");
  await teacher.page.mouse.click(1, 1);
  assert.ok(await teacher.page.getByRole("dialog").isVisible(), "a click beside the dialog loses nothing");
  await teacher.page.keyboard.press("Escape");
  await teacher.press("Add a class list");
  await teacher.press("Read the list");
  await teacher.sees("row 3 reads “Ay?e Su”");
  await look(teacher, "fault");
  await teacher.page.locator("[type=file]").setInputFiles(WORKBOOK);
  await teacher.page.getByRole("combobox", { name: "Class" }).selectOption("1");
  await teacher.page.getByRole("switch", { name: "CAPITALS" }).check();
  await choose(teacher, "Add 2 pupils");
  await teacher.press("Add a class list");
  await teacher.page.getByLabel("Or paste").fill("1\tElif\tIrmak\n2\tSam\tLee\n3\tJo\tRay\n4\tBo\tFox");
  await teacher.press("Read the list");
  await teacher.sees("already entered");
  await choose(teacher, "Add 3 pupils");
  await choose(teacher, "Bo Fox", "Remove", "Remove");
  await teacher.press("Jo Ray");
  await teacher.page.getByLabel("Name", { exact: true }).fill('@Jo; "Ray",=1');
  await look(teacher, "entrant");
  await choose(teacher, "Save");
  assert.deepEqual(await texts(teacher, ".tournament-entrant bdi"), [
    '@Jo; "Ray",=1',
    "Deniz Kaya",
    "Elif Irmak",
    "Sam Lee",
  ]);

  await choose(teacher, "Start round 1", "Play on wooden boards");
  await until(() => teacher.page.evaluate(() => document.activeElement.matches(".tournament-next-step")));
  await until(async () => (await teacher.heard()).includes("Round 1 of 3 is being played"));
  await teacher.press("Result: Board 1");
  await look(teacher, "result");
  await choose(teacher, "2½–½");
  const focused = () => teacher.page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  assert.equal(await focused(), "Change: Board 1", "the keyboard keeps its place");
  assert.equal(await print(teacher, "Print pairings", "pairings"), 1);
  await choose(teacher, "Result: Board 2", "Draw");
  await choose(teacher, "Start round 2", "Play on wooden boards");
  await choose(teacher, "Cancel the round", "Cancel the round");
  await teacher.sees("Round 1 of 3 is over");

  await teacher.press("Change: Board 2");
  await teacher.page.getByText("Another score").click();
  await teacher.page.locator("dialog select").first().selectOption("3");
  await teacher.press("Save");
  await teacher.sees("No match can end so");
  await teacher.page.locator("dialog select").last().selectOption("0");
  await choose(teacher, "Save");
  await screenshot(teacher, "tournament-laptop");
  const pairings = await teacher.download("All rounds as CSV");
  assert.match(pairings, /\r\n1;1;.*;2,5;0,5;.* won"?\r\n1;2;.*;3;0;/);
  assert.ok(pairings.includes(`;"'@Jo; ""Ray"",'=1";`), pairings);

  await openTab(teacher, "Settings");
  await openTab(teacher, "English Excel");
  await choose(teacher, "End the tournament", "End the tournament");
  await teacher.sees(/^Winner: /);
  assert.match(await teacher.download("Standings as CSV"), /\r\n2,.*,1,.*,2\.5,\r\n/);

  await teacher.open("guide/en/teachers");
  await look(teacher, "guide", true);
  await teacher.page.getByRole("link", { name: "create a single tournament" }).click();
  await teacher.sees("Name of the tournament");
});
