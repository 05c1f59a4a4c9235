// Tournaments by the book: ranks and their reasons, schools, knockouts, shared devices and classes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, startSite } from "./harness/site.js";
import {
  choose,
  closed,
  decide,
  latest,
  look,
  openTab,
  organise,
  organiser,
  print,
  SETTINGS,
  send,
  texts,
} from "./harness/tournament.js";
import { until } from "./harness/until.js";

const DISTRICT = `Adı Soyadı;Okul;Kategori
Çağrı Işık;Gazi İlkokulu;Küçükler
İpek Öğüt;Gazi İlkokulu;Yıldızlar
Şule Güneş;Gazi İlkokulu;Küçükler
Ömer Ünlü;Şehit Öğretmen Ortaokulu;Yıldızlar
Ilgın Doğan;Şehit Öğretmen Ortaokulu;Küçükler
Umut Ak;;Yıldızlar`;

const onWood = (round) => ({ do: "start_round", round, wooden: true });
const rowsOf = (player, selector) =>
  player.page.$$eval(selector, (rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent.trim())));
const named = (teacher, entrant) => latest(teacher).entrants.find((one) => one.entrant === entrant);

/** The part of the screen that an element takes. */
async function share({ page }, selector) {
  const [box, screen] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), screen.height, "nothing scrolls");
  return (box.width * box.height) / (screen.width * screen.height);
}

async function closeDialog(player) {
  await player.page.keyboard.press("Escape");
  await closed(player);
}

test("a district's Swiss has schools, categories, reasons for its ranks, and certificates", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ locale: "tr-TR", path: "t/new", viewport: { width: 390, height: 844 } });
  const field = (label) => teacher.page.locator("dialog").getByLabel(label, { exact: true });
  await teacher.page.getByLabel("Turnuvanın adı").fill("Üsküdar İlçe Şenliği");
  await teacher.press("Turnuvayı oluştur");
  await teacher.press("Sınıf listesi ekle");
  await teacher.page.locator("textarea").fill(DISTRICT);
  await choose(teacher, "Listeyi oku", "6 öğrenciyi ekle");

  await teacher.press("Öğrenci ekle");
  await field("Ad soyad").fill("UMUT AK");
  await teacher.press("Ekle");
  await teacher.sees("UMUT AK zaten listede");
  await field("Ad soyad").fill("Zeynep Er");
  await field("Kategori").fill("küçükler");
  await look(teacher, "add", true);
  await choose(teacher, "Ekle");
  await teacher.press("Okul ve kategori ata");
  await field("Okul").fill("=Atatürk");
  await teacher.press("Kaydet");
  await teacher.sees("En az bir öğrenci işaretleyin");
  await teacher.press("Okulu olmayanları seç");
  await look(teacher, "schools", true);
  await choose(teacher, "Kaydet");
  const details = [1, 6, 7].map((entrant) => named(teacher, entrant)).map((one) => `${one.school}, ${one.category}`);
  assert.deepEqual(details, ["Gazi İlkokulu, Küçükler", "=Atatürk, Yıldızlar", "=Atatürk, Küçükler"]);
  await teacher.page.getByLabel("Okul puanına sayılanlar").selectOption("2");
  await until(() => latest(teacher).school_rules.counted === 2);
  await teacher.page.getByRole("switch", { name: "aynı okuldan" }).check();
  await until(() => latest(teacher).school_rules.keep_apart);
  await look(teacher, "district", true);

  await choose(teacher, "1. turu başlat", "Ahşap");
  const pairs = latest(teacher).rounds[0].boards.map(({ entrants }) => entrants);
  assert.ok(pairs.every(([a, b]) => named(teacher, a).school !== named(teacher, b)?.school));
  const [[bye], absent] = [pairs.find(([, other]) => !other), Math.max(...pairs[0])];
  await decide(teacher, (two) =>
    two.includes(absent) ? { kind: "forfeit", absent: two.map((one) => one === absent) } : null,
  );
  await teacher.press("2. turu başlat");
  assert.equal((await texts(teacher, "dialog .form-tick bdi")).join(), named(teacher, absent).name);
  await teacher.page.getByRole("checkbox").check();
  await look(teacher, "absentees", true);
  await choose(teacher, "Ahşap");
  assert.equal(named(teacher, absent).status, "withdrawn");
  await decide(teacher);

  await openTab(teacher, "Ayarlar");
  await choose(teacher, "Turnuvayı bitir", "Turnuvayı bitir");
  await teacher.press("Turnuvayı sürdür");
  await teacher.sees("2. tur bitti (toplam 3)");
  await organise(teacher, onWood(3));
  await decide(teacher);
  await teacher.sees(/^Birinci/);
  await look(teacher, "district-standings", true);

  // A visitor is told that it is over, and can see how a bye counted, but nobody's school.
  const { tournament, entrants, schools } = latest(teacher);
  const visitor = await site.player({ path: `t/${tournament}` });
  await visitor.sees("This tournament is over");
  const { name, rank, points, buchholz, sonneborn_berger, sets } = named(teacher, bye);
  await visitor.press(`Place ${rank}, ${name}`);
  await visitor.sees("By FIDE’s rules");
  const lines = await rowsOf(visitor, "dialog tbody tr, dialog tfoot tr");
  const dummy = String(Math.min(points, 1.5));
  assert.deepEqual(lines[0], ["1", "Bye", "1", dummy, dummy, "1"]);
  assert.deepEqual(lines[3], ["", "Total", points, buchholz, sonneborn_berger, sets].map(String));
  await visitor.sees(/^(Ahead of|Behind) .* \((Points|Buchholz|Sonneborn-Berger): [\d.]+ to [\d.]+\)\.$/);
  await look(visitor, "scorecard", true);
  await closeDialog(visitor);
  assert.doesNotMatch(await visitor.page.locator("main").innerText(), /Gazi|personal code from/);
  await visitor.page.getByLabel("Standings shown").selectOption({ label: "Schools" });
  assert.deepEqual(
    await texts(visitor, "tbody th"),
    schools.slice(0, 3).map(({ school }) => school),
  );

  const shown = teacher.page.getByLabel("Gösterilen sıralama");
  const [head, first] = (await teacher.download("Sıralamayı indir")).split("\r\n");
  assert.match(head, /^\ufeffSıra;Ad soyad;Okul;Kategori;Kategori sırası;Puan;Buchholz;/);
  assert.match(first, /^1;Çağrı Işık;Gazi İlkokulu;Küçükler;1;3;/);
  await shown.selectOption({ label: "Yıldızlar" });
  const stars = entrants.filter(({ category }) => category === "Yıldızlar");
  assert.deepEqual(
    await texts(teacher, ".tournament-rank"),
    stars.map((one) => String(one.category_rank)),
  );
  assert.equal(await print(teacher, "Sıralamayı yazdır", "category"), 1);
  await shown.selectOption({ label: "Okullar" });
  assert.match(await teacher.download("Sıralamayı indir"), /^\ufeffSıra;Okul;Puan;.*\r\n\d;'=Atatürk;\d;2\r\n/s);
  await teacher.press(/^\d. sıra, Gazi/);
  await teacher.sees("Çağrı Işık: 1. sıra · 3 puan");
  assert.equal((await texts(teacher, "dialog li")).length, 2);
  await look(teacher, "school");
  await closeDialog(teacher);

  await teacher.press("Belgeler");
  await teacher.page.getByLabel("İmzalayan").fill("Gülşen Çığ, Okul Müdürü");
  await look(teacher, "certificates", true);
  assert.equal(await print(teacher, "Herkes için", "certificates"), 6, "all but the one who never came");
  const sheet = await teacher.page.locator(".certificate").first().textContent();
  assert.match(
    sheet,
    /^Başarı BelgesiÇağrı IşıkGazi İlkokuluÜsküdar İlçe ŞenliğiGenelBirincilikKüçüklerBirincilik.*Gülşen Çığ/,
  );
  assert.equal(await print(teacher, "Dereceye giren okullar", "school-certificates"), 9);

  const projector = await site.player({ size: "classroom", path: null });
  await projector.page.clock.install();
  await projector.open(`t/${tournament}/live`);
  await projector.sees("Congratulations");
  assert.ok((await share(projector, ".tournament-standings")) > 0.35);
  await look(projector, "projector-few");
  for (const title of ["Standings: Küçükler", "Standings: Yıldızlar", "Schools’ standings"]) {
    await projector.page.clock.runFor(10_000);
    await projector.sees(title);
  }

  await teacher.open("t");
  await teacher.page.getByRole("link", { name: new RegExp(`^Üsküdar.*Bitti.*${new Date().getFullYear()}`) }).waitFor();
  await look(teacher, "hub", true);
});

test("a knockout names its rounds, shares third place, and lets a finalist be brought back", async (t) => {
  const site = await startSite(t);
  const names = ["Ada", "Bo", "Cem", "Dila", "Efe", "Fay", "Gül", "Hal"];
  const teacher = await organiser(site, { settings: { format: "knockout" }, names, size: "laptop" });
  const seated = () => latest(teacher).rounds.at(-1).boards[0].entrants;
  const { tournament } = await organise(teacher, onWood(1));

  // The dialog is for these two, and goes when others are paired at their board.
  await teacher.press("Result: Board 1");
  await organise(teacher, { do: "cancel_round", round: 1 }, onWood(1));
  await closed(teacher);
  await teacher.press("Result: Board 1");
  await teacher.page.getByText("Another score").click();
  await teacher.page.locator("dialog select").first().selectOption("1.5");
  await teacher.page.locator("dialog select").last().selectOption("0.5");
  await choose(teacher, "Save");
  const { change } = teacher.sent.findLast(({ type }) => type === "organise");
  assert.deepEqual([change.do, change.entrants], ["set_match_result", seated()]);
  await teacher.press("Change: Board 1");
  await teacher.sees(`Now: ${names[seated()[0] - 1]} won, 1½–½`);
  await closeDialog(teacher);

  await decide(teacher);
  await organise(teacher, { do: "set_finished", finished: true });
  await teacher.sees("The tournament is over");
  await openTab(teacher, "Rounds");
  assert.deepEqual(await teacher.page.getByLabel("Round shown").locator("option").allTextContents(), [
    "Quarter-finals",
  ]);
  await organise(teacher, { do: "set_finished", finished: false }, onWood(2));
  const loser = seated()[1];
  await decide(teacher, (two) => (two.includes(loser) ? { kind: "played", sets: [1.5, 0.5] } : null));
  await organise(teacher, onWood(3));
  const projector = await site.player({ size: "classroom", path: `t/${tournament}/live` });
  await projector.sees("Final");
  assert.ok((await share(projector, ".tournament-pairing")) > 0.35);
  await screenshot(projector, "tournament-projector-final");

  const [finalist, other] = seated().map((entrant) => names[entrant - 1]);
  await openTab(teacher, "Entrants");
  await teacher.press(finalist);
  await teacher.press("Withdraw");
  await teacher.sees("If no match is left to play, the tournament ends");
  assert.equal(latest(teacher).status, "playing");
  await choose(teacher, "Withdraw");
  await teacher.sees(`Winner: ${other}`);
  await openTab(teacher, "Entrants");
  await choose(teacher, finalist, "Bring back, and play");
  await teacher.sees("Round 3 of 3 is being played");

  await teacher.press("Result: Board 1");
  await teacher.page.getByText("Someone didn’t come").click();
  await choose(teacher, "Neither came");
  for (const player of [teacher, projector]) await player.sees("with no champion");
  assert.deepEqual(await texts(teacher, ".tournament-rank"), [..."22335555"]);
  await teacher.press(`Place 3, ${names[loser - 1]}`);
  await teacher.sees("Last round reached: Semi-finals");
  await teacher.sees(/^Shares the place with \S+: /);
  await screenshot(projector, "tournament-projector-no-champion");
});

test("a round robin lists an early leaver last, and explains a direct encounter", async (t) => {
  const site = await startSite(t);
  const names = ["Ada", "Bo", "Cem", "Dila", "Efe"];
  const teacher = await organiser(site, { settings: { format: "round_robin" }, names });
  await organise(teacher, onWood(1));
  await openTab(teacher, "Entrants");
  await teacher.press("Efe");
  await teacher.press("Withdraw");
  await teacher.sees("With under half played, none of their games counts");
  await choose(teacher, "Withdraw");
  // Dila beats Ada, so Ada and Bo have two points each, and Cem and Dila one.
  const upset = (two) =>
    two.includes(1) && two.includes(4) && { kind: "played", sets: two.map((it) => Number(it === 4)) };
  while (latest(teacher).status !== "finished") {
    if (latest(teacher).status !== "playing") await organise(teacher, onWood(latest(teacher).rounds.length + 1));
    await decide(teacher, upset);
  }
  await teacher.sees("Winner: Ada");
  assert.deepEqual(await rowsOf(teacher, ".tournament-standings tbody tr"), [
    ["1", "Ada", "2", "1", "3", "2"],
    ["2", "Bo", "2", "0", "2", "2"],
    ["3", "Cem", "1", "1", "1", "1"],
    ["4", "Dila", "1", "0", "2", "1"],
    ["–", "Efe withdrawn", "0", "", "0", "0"],
  ]);
  await teacher.press("Place 4, Dila");
  await teacher.sees("Behind Cem (Direct encounter: 0 to 1)");
  await teacher.sees("Total");
  await screenshot(teacher, "tournament-encounter");
  await closeDialog(teacher);
  await teacher.press("Place –, Efe");
  await teacher.sees("those games count for nobody");
  await closeDialog(teacher);
  await openTab(teacher, "Entrants");
  await choose(teacher, "Efe", "Bring back");
  await teacher.sees(/^Round \d of \d is (over|being played)/);
});

test("pupils take turns at one computer, and each is told what is so", async (t) => {
  const site = await startSite(t);
  const teacher = await organiser(site, { names: ["Can Işık", "Ece Su"], settings: { rounds: 3 } });
  const { tournament } = latest(teacher);
  const slip = (entrant) => `t#${named(teacher, entrant).code}`;
  const computer = await site.player({ path: `t/${tournament}`, locale: "en-GB" });
  async function join(name) {
    await computer.page.getByLabel("Your name").fill(name);
    await computer.press("Join$");
    await computer.sees("Write down your personal code");
  }
  await join("Ayşe");
  await look(computer, "joined", true);
  await computer.open(`t/${tournament}`);
  await computer.sees("Keep this page open");
  assert.doesNotMatch(await computer.page.locator("main").innerText(), new RegExp(named(teacher, 3).code, "i"));
  await choose(computer, "Not Ayşe", "I’m someone else");
  await join("Can");

  // Can then finds his slip.
  await computer.open(slip(1));
  await computer.sees("This device also joined as “Can”");
  await teacher.sees("One device joined as “Can”, and then used the code of Can Işık");
  await look(teacher, "twice", true);
  await choose(teacher, "Remove “Can”", "Remove");
  await organise(teacher, { do: "add_entrants", names: ["Oya"], batch: "late" }, { do: "start_round", round: 1 });
  await computer.sees("You are Can Işık");
  const boardOf = (entrant) => latest(teacher).rounds[0].boards.find(({ entrants }) => entrants.includes(entrant));
  const side = teacher.page.locator(".tournament-side", { hasText: "Can Işık" }).locator("span");
  await side.getByText("here", { exact: true }).waitFor();
  await look(computer, "waiting", true);
  await computer.press("Not Can Işık");
  await side.getByText("has left").waitFor();
  await teacher.sees("Not here: 4");

  // His match starts, and is left running when a pupil of the other board scans her slip.
  const rival = boardOf(1).entrants.find((entrant) => entrant !== 1);
  const [next, nextRival] = latest(teacher).rounds[0].boards.find((board) => board !== boardOf(1)).entrants;
  const phone = await site.player({ path: slip(rival) });
  await computer.press("Go to my board");
  await computer.shows(({ status }) => status === "playing");
  await screenshot(computer, "tournament-who");
  await computer.open(slip(next));
  await computer.sees(`You are ${named(teacher, next).name}`);
  await computer.sees(`Waiting for ${named(teacher, nextRival).name}`);
  await computer.page.locator("#bar a").click();
  await computer.sees("This is Can Işık’s match");

  await computer.open(slip(1));
  await computer.sees("You are Can Işık");
  await computer.resign();
  await phone.sees("You won");
  const { board, entrants } = await until(() => boardOf(1).result && boardOf(1));
  const reversed = { kind: "played", sets: entrants.map((entrant) => Number(entrant === 1)) };
  await organise(teacher, { do: "set_result", round: 1, board, result: reversed });
  await phone.sees("The organiser has changed this board’s result");
  assert.doesNotMatch(await phone.page.locator("main").innerText(), /You won/);
  await look(phone, "overruled");
  await phone.press("Back to the tournament");
  await phone.sees("Round 1: Can Işık won, 1–0");

  await organise(teacher, { do: "remove", entrant: rival });
  await phone.sees("Your teacher has taken you out");
  assert.equal(await phone.page.getByLabel("Your name").isVisible(), false);
});

test("a class's tournament has no slips and no link of its own, and names its pupils only to the class", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ path: "t", size: "laptop" });
  const made = await send(teacher, {
    type: "create_class",
    settings: { name: "5-A", variant: "mangala", strangers: true },
  });
  const link = { class: made.class, key: made.key };
  const add = ["Ayşe Nur", "Can Işık"].map((name) => ({ name, detail: "" }));
  const change = { do: "change_pupils", add, edit: [], batch: "one" };
  const { view } = await send(teacher, { type: "change_class", ...link, change });
  const settings = { ...SETTINGS, open: false };
  const { tournament } = await send(teacher, { type: "create_class_tournament", classes: [link], settings });

  await teacher.open(`t/${tournament}/organise?class=${link.class}#${link.key}`);
  await teacher.sees("Back to 5-A");
  await teacher.page.reload();
  await teacher.sees("Back to 5-A");
  assert.ok(!(teacher.page.url() + (await teacher.page.content())).includes(link.key), "in no address, nor any link");
  await teacher.press("Ayşe Nur");
  await teacher.sees("Their name is changed in the class");
  assert.deepEqual(await texts(teacher, "dialog .ui-button"), ["Save", "Withdraw", "Remove"]);
  await teacher.page.getByLabel("Category", { exact: true }).fill("Girls");
  await choose(teacher, "Save");
  assert.doesNotMatch(await teacher.page.locator("main").innerText(), /slips|on a device/);
  await openTab(teacher, "Settings");
  await teacher.sees("It has no link of its own");

  const [projector] = await Promise.all([
    teacher.page.context().waitForEvent("page"),
    teacher.press("Open the projector"),
  ]);
  await projector.getByText("Can Işık").waitFor();
  await projector.reload();
  await projector.getByText("Can Işık").waitFor();
  assert.ok(projector.url().endsWith("/live"), "the key is not on the screen");
  await teacher.press("Back to 5-A");
  await teacher.sees("2 pupils");
  const visitor = await site.player({ path: `t/${tournament}` });
  await visitor.sees("This is a class’s tournament");
  await visitor.sees("Entrants: 2");
  assert.doesNotMatch(JSON.stringify(visitor.received), /Ayşe|Işık/);

  await send(visitor, { type: "link_card", code: view.pupils.find(({ name }) => name === "Ayşe Nur").code });
  await visitor.open(`t/${tournament}`);
  assert.equal(await visitor.page.getByRole("link", { name: "Not Ayşe Nur?" }).getAttribute("href"), "c");
});
