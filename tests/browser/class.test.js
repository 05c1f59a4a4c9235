// A class through its year, as the teacher and the pupils see it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { startSite } from "./harness/site.js";
import { closed, openTab, organise, send } from "./harness/tournament.js";
import { until } from "./harness/until.js";

const SCHOOL = `Sınıf;Okul No;Adı Soyadı
5-A;101;Ayşe Işık
5-A;102;Can Güneş
5-A;103;İpek Yılmaz
5-A;104;Can Güneş
5-B;201;Ömer Çelik
5-B;202;Şule Kaya`;

const latest = (player, wanted) => player.received.findLast(({ type }) => type === wanted);
const texts = (player, selector) => player.page.locator(selector).allTextContents();
const isNamed = (pupil, name) => pupil.page.locator(".class-who", { hasText: name }).waitFor();
const stored = ({ page }, key) => page.evaluate((it) => localStorage[`mangala.${it}`], key);

/** A class made over the socket, with its pupils' codes by name. */
async function makeClass(teacher, name, names, choices) {
  const link = await send(teacher, {
    type: "create_class",
    settings: { name, variant: "mangala", strangers: true, ...choices },
  });
  const change = { do: "change_pupils", add: names.map((it) => ({ name: it })), edit: [], batch: "b" };
  const { view } = await send(teacher, { type: "change_class", class: link.class, key: link.key, change });
  const codes = Object.fromEntries(view.pupils.map((it) => [it.name, it.code]));
  return { link, path: `c/${link.class}#${link.key}`, codes };
}

/** Opens a card's link, which may load the page anew. */
const scan = (player, code) => player.page.goto(`${player.url}c#${code}`, { waitUntil: "commit" });

async function withCard(site, code, name, options) {
  const pupil = await site.player({ path: null, ...options });
  await scan(pupil, code);
  await isNamed(pupil, name);
  return pupil;
}

async function paste(teacher, list, read) {
  await teacher.page.locator("textarea").fill(list);
  await teacher.press(read);
}

test("a teacher makes a class, sets homework, pairs everyone and holds a tournament, from a phone", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player({ locale: "tr-TR", path: "t" });
  await teacher.press("Yeni sınıf");
  await teacher.sees("Sınıfın adı");
  await audit(teacher, { picture: "class-new" });
  await teacher.press("Sınıf listesini seç");
  await paste(teacher, SCHOOL, "Listeyi oku");
  await teacher.page.locator("dialog select").selectOption({ label: "5-A (4)" });
  await teacher.press("4 öğrenciyle sınıfı oluştur");
  await teacher.sees("Sınıfınız hazır");
  assert.equal(await teacher.page.locator("h1").textContent(), "5-A");
  await audit(teacher, { picture: "class-pupils" });

  await teacher.press("Kartları yazdır");
  await teacher.page.locator(".print").waitFor({ state: "attached" });
  const names = ["Ayşe Işık", "Can Güneş", "Can Güneş (2)", "İpek Yılmaz"];
  assert.deepEqual(await texts(teacher, ".print-slip h2"), names);
  assert.match((await texts(teacher, ".print-slip"))[2], /104/, "the teacher knows whose card it is");
  const codes = await texts(teacher, ".print-slip .tournament-code");

  await openTab(teacher, "Ödevler");
  await teacher.press("Ödev ver");
  await teacher.page.locator("dialog").waitFor();
  await teacher.press("Kaydet");
  await teacher.sees("En az bir ders işaretleyin");
  await teacher.page.getByRole("checkbox").first().check();
  await audit(teacher, { picture: "class-set-homework" });
  await teacher.press("Kaydet");
  await teacher.sees("Bitiren: 0/4");

  // One scans her card, and one types its code where a tournament's would go.
  const ayse = await withCard(site, codes[0], "Ayşe Işık", { locale: "tr-TR" });
  const ipek = await site.player({ path: "t" });
  await ipek.page.locator("input.tournament-code").fill(codes[3].replace("-", " "));
  await ipek.press("Continue");
  await isNamed(ipek, "İpek Yılmaz");
  await ayse.sees("Son gün:");
  await audit(ayse, { picture: "class-home" });
  await ayse.press("Ders:");
  await ayse.page.waitForURL(/learn\/sowing$/);
  const miss = { type: "try_lesson", lesson: "trap", finished: false };
  for (const request of [{ ...miss, lesson: "sowing", finished: true }, ...Array(4).fill(miss)])
    await send(ayse, request);

  await openTab(teacher, "İlerleme");
  await teacher.sees("Kim nerede takıldı?");
  await audit(teacher, { picture: "class-grid" });
  const grid = (await teacher.download("İndir")).split("\r\n");
  assert.match(grid[1], /^Ayşe Işık;5-A · 101;1;0;0;\d+;1;[^;]+ 20\d\d;Ders: [^;]+;bitti$/);
  assert.match(grid[2], /^Can Güneş;.*;;0$/, "no apostrophe shows in Excel");

  // Both are taken to their board from wherever they are, once their screens are on.
  await openTab(teacher, "Masalar");
  await ipek.setHidden(true);
  await teacher.press("Herkesi eşleştir");
  await ayse.sees("İpek Yılmaz bekleniyor");
  await ipek.setHidden(false);
  await Promise.all([ayse, ipek].map((pupil) => pupil.shows((view) => view.status === "playing")));
  await ipek.sees("Ayşe Işık");
  await teacher.page.locator(".teacher-board .projector-mini").waitFor();
  await audit(teacher, { picture: "class-boards" });
  site.expectOutage();
  const before = ipek.view;
  await site.server.kill();
  await site.server.start();
  await until(() => ipek.view !== before, "the board on a new socket");
  await ipek.resign();
  await teacher.sees("Ayşe Işık kazandı");

  await openTab(teacher, "Turnuvalar");
  await teacher.press("Yeni turnuva");
  await audit(teacher, { picture: "class-new-tournament" });
  await teacher.press("Turnuvayı oluştur");
  const { tournament } = await until(() => latest(teacher, "tournament"));

  // A wooden board and a bye open no room, and those who are elsewhere are told all the same.
  const can = await withCard(site, codes[1], "Can Güneş", { locale: "tr-TR" });
  await ayse.open("games");
  await ipek.open("");
  await teacher.press("1. turu başlat");
  await teacher.page.getByText("Gelmeyen var mı?").click();
  await teacher.page.getByRole("checkbox", { name: "Can Güneş (2)" }).check();
  await audit(teacher, { picture: "class-who-is-away" });
  await teacher.press("Ahşap tahtalarda");
  const notices = [ayse, ipek, can].map(({ page }) => page.locator("[data-kind=round]"));
  const told = await Promise.all(notices.map((notice) => notice.textContent()));
  assert.equal(told.filter((text) => /1\. masaya geç|Go to board 1/.test(text)).length, 2);
  assert.equal(told.filter((text) => /bay geçiyorsun|no opponent/.test(text)).length, 1);
  await audit(can, { picture: "class-round-notice" });
  await organise(teacher, { do: "cancel_round", round: 1 });
  await Promise.all(notices.map((notice) => notice.waitFor({ state: "detached" })));

  await teacher.press("1. turu başlat");
  await teacher.page.getByText("Gelmeyen var mı?").click();
  await teacher.page.getByRole("checkbox", { name: "Can Güneş" }).check();
  await teacher.press("Cihazlarda oynansın");
  await Promise.all([ayse, ipek].map(({ page }) => page.waitForURL(new RegExp(`t/${tournament}/r/`))));
  await ipek.shows((view) => view.status === "playing");
  await ipek.resign();
  await until(() => latest(teacher, "tournament").rounds[0].boards[0].result, "the result");

  await teacher.press("Sınıfa dön: 5-A");
  await openTab(teacher, "Turnuvalar");
  await teacher.page.locator(".teacher-table").waitFor();
  await audit(teacher, { picture: "class-season" });
  assert.equal((await teacher.download("İndir")).split("\r\n")[1], "Ayşe Işık;1;1;1");
  assert.deepEqual(await texts(teacher, "tbody th"), names, "those who share a place are in alphabetical order");
  await teacher.press("Yazdır");
  await teacher.page.locator(".print .teacher-table").waitFor({ state: "attached" });
  assert.deepEqual(await texts(teacher, "tbody tr:first-child b"), ["1", "1"], "on the page and on the paper");
  await teacher.page.getByLabel("Başlangıç").fill("2099-09-01");
  await teacher.sees("Bu tarihten sonra");
  assert.deepEqual(await texts(teacher, ".teacher-tournament button"), [], "nobody is entered in last season's");

  await ayse.open("class");
  await ayse.sees("Bir arkadaşına meydan oku");
  assert.deepEqual(await texts(ayse, ".class-mates bdi"), names.slice(1));
  await audit(ayse, { picture: "class-pupil" });
  await ayse.press("İpek Yılmaz");
  await ipek.sees("Ayşe Işık challenges you");

  // The other two kinds of homework each start with a tap.
  const { class: id, key } = latest(teacher, "class_created");
  for (const task of [
    { kind: "puzzles", count: 3 },
    { kind: "rung", rung: 2 },
  ]) {
    const change = { do: "set_homework", homework: task.kind, task, due_at: Date.now() + 60_000 };
    await send(teacher, { type: "change_class", class: id, key, change });
  }
  await ipek.open("");
  await ipek.press("Solve 3 puzzles");
  await ipek.page.locator(".board").and(ipek.page.locator(":not(.home *)")).waitFor();
  assert.match(ipek.page.url(), /puzzles\/mangala\//);
  await ipek.page.goBack();
  await ipek.press("Beat");
  await ipek.shows(({ players }) => players.some((player) => player.rung === 2));
});

test("a card takes over a shared computer, keeps a pupil's own player, and can be replaced", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player();
  const { path, codes } = await makeClass(teacher, "5-A", ["Ayşe", "Can", "Ece"], {
    strangers: false,
    variant: "kalah",
  });

  const shared = await site.player({ path: "c" });
  await shared.page.getByLabel("The code on your card").fill("222222-222222");
  await shared.press("Continue");
  await shared.sees("No card has this code");
  await audit(shared, { picture: "class-card" });
  await shared.page.getByLabel("The code on your card").fill(codes.Ayşe);
  await shared.press("Continue");
  await isNamed(shared, "Ayşe");
  await scan(shared, codes.Can);
  await isNamed(shared, "Can");
  assert.equal(await stored(shared, "others"), undefined, "nobody can go back to Ayşe without her card");
  await shared.sees("No homework for now");
  assert.ok(await shared.page.locator("[data-way=random]").isHidden());
  assert.ok(await shared.page.locator("[value=kalah]").isChecked());
  await shared.open("me");
  await shared.sees("You came in with your class card");
  const offered = await shared.page.getByRole("button").allTextContents();
  assert.doesNotMatch(offered.join(), /Delete|private link|Save|another device/);
  assert.match(offered.join(), /Sign out/);

  // One finished lesson is something to lose.
  const learner = await site.player();
  await send(learner, { type: "try_lesson", lesson: "sowing", finished: true });
  await scan(learner, codes.Ece);
  await learner.sees("Is that you?");

  const home = await site.player({ name: "Ece the Great" });
  const [own, identity] = [await home.me(), await until(() => stored(home, "identity"))];
  await scan(home, codes.Ece);
  await home.sees("already has a player, Ece the Great");
  await audit(home, { picture: "class-is-it-you" });
  await home.press("Yes, that’s me");
  await isNamed(home, "Ece");
  // Her brother's card doesn't cost her the device's own token, and her card brings it back.
  await scan(home, codes.Ayşe);
  await home.sees("Continue as Ayşe instead?");
  await home.press("Continue");
  await isNamed(home, "Ayşe");
  await scan(home, codes.Ece);
  await isNamed(home, "Ece");
  assert.deepEqual([(await home.me()).id, await stored(home, "identity")], [own.id, identity]);
  await home.open("me");
  await home.press("Part this player");
  await home.page.locator("dialog").waitFor();
  await home.press("Part this player");
  await home.page.locator(".class-who").waitFor({ state: "detached" });

  await teacher.open(path);
  await openTab(teacher, "Pupils");
  await teacher.press("Can");
  await teacher.sees(codes.Can.toUpperCase());
  await audit(teacher, { picture: "class-one-pupil" });
  await teacher.press("Replace the card");
  await teacher.sees("This is the new card");
  await shared.sees("This device was signed out");
  await scan(shared, latest(teacher, "class").view.pupils[1].code);
  await isNamed(shared, "Can");
});

test("the list is uploaded again, the link is replaced, and the class is deleted", async (t) => {
  const site = await startSite(t);
  const teacher = await site.player();
  const { link, path } = await makeClass(teacher, "5-A", ["Ayşe Işık", "Can Er", "Sila Ak", "<b>Ece</b>"]);
  const other = await makeClass(teacher, "5-B", ["Ömer"]);
  const saved = `[{"class":"${other.link.class}","key":"${other.link.key}","name":"5-B"}]`;
  await teacher.page.evaluate((it) => localStorage.setItem("mangala.classes", it), saved);

  // A large screen may be a projector's, so there the address has the key only while the link is shown.
  const colleague = await site.player({ path, size: "laptop" });
  await colleague.page.reload();
  await openTab(colleague, "Settings");
  const hidden = `${colleague.url}c/${link.class}`;
  assert.equal(colleague.page.url(), hidden);
  const bookmark = await site.tab(colleague, hidden);
  await bookmark.sees("This device doesn’t remember the class");
  const remember = colleague.page.getByRole("switch", { name: /Remember/ });
  await remember.check();
  await bookmark.page.reload();
  await bookmark.sees("4 pupils");
  await remember.uncheck();
  await colleague.sees("Make sure that you have it elsewhere");
  await colleague.press("Show the private link");
  await colleague.sees("To bookmark it");
  assert.equal(colleague.page.url(), colleague.url + path);
  await colleague.press("Close");
  await colleague.page.waitForURL(hidden);
  await teacher.open(path);

  await teacher.press("Upload the list again");
  await paste(teacher, "AYŞE IŞIK\nSıla Ak\nOya Gül\nCan Er", "Read");
  await teacher.press("Show the differences");
  await teacher.sees("Sila Ak → Sıla Ak");
  assert.deepEqual(await texts(teacher, "dialog bdi"), ["Oya Gül", "<b>Ece</b>"]);
  await audit(teacher, { picture: "class-differences" });
  assert.equal(teacher.sent.filter(({ type }) => type === "change_class").length, 2, "only the two classes were made");
  await teacher.press("Make these changes");
  await teacher.press("Print 1 new card");
  await teacher.page.locator(".print-slip", { hasText: "Oya Gül" }).waitFor({ state: "attached" });
  await teacher.press("Close");
  const listed = ["Ayşe Işık", "Can Er", "Oya Gül", "Sıla Ak", "<b>Ece</b>"];
  assert.deepEqual(await texts(teacher, ".teacher-pupil bdi"), listed);

  await teacher.press("Can Er");
  await teacher.press("Delete the pupil");
  await teacher.sees("Delete Can Er?");
  await teacher.press("Delete the pupil");
  await teacher.noticed("Can Er has been deleted");

  await openTab(teacher, "Tournaments");
  await teacher.press("New tournament");
  await teacher.page.getByRole("checkbox", { name: "5-B" }).check();
  await teacher.press("Create");
  const { entered, settings } = await until(() => latest(teacher, "tournament"));
  assert.deepEqual([entered, settings.name.split(",")[0]], [4, "5-A + 5-B"]);
  await teacher.page.goBack();

  await openTab(teacher, "Settings");
  await teacher.page.getByRole("switch", { name: /Remember/ }).check();
  await audit(teacher, { picture: "class-settings" });
  await teacher.press("Replace the link");
  await teacher.page.locator("dialog").waitFor();
  await teacher.press("Replace the link");
  const replaced = await teacher.page.locator("dialog .ui-link").inputValue();
  assert.ok(!replaced.endsWith(link.key) && teacher.page.url().endsWith(replaced.split("#")[1]));
  await teacher.press("Close");
  await closed(teacher);
  await colleague.sees("This link doesn’t open a class");

  await teacher.open("t");
  await teacher.page.locator("a[href^='c/']", { hasText: "5-A" }).click();
  await openTab(teacher, "Settings");
  await teacher.press("Delete the class");
  await teacher.sees("Delete 5-A?");
  await teacher.press("Delete the class");
  await teacher.noticed("5-A has been deleted");
  assert.equal(await stored(teacher, "classes"), saved);
});
