// What every page owes every player: access, fit and lightness.

import assert from "node:assert/strict";
import { test } from "node:test";
import { atNarrowest, audit } from "./harness/audit.js";
import { invite, startSite } from "./harness/site.js";
import { overPlainHttp, weighLoad } from "./harness/weigh.js";

const LONGEST_NAME = "Şemsettin Abdülhamitoğlu Karahisarlıgil";

test("on the narrowest phone a name is whole beside its clock and the away tag", async (t) => {
  const player = { locale: "tr-TR", name: "Abdurrahman" };
  const { first, second } = await (await startSite(t)).friends(player, player);
  await first.page.close();
  await second.sees("bağlı değil");
  assert.equal((await atNarrowest(second, ".game-to-move .game-name", player.name)).isCut, false);
});

// In Turkish, whose words are the longer.
test("each page and dialog passes axe-core in both themes, and fits every screen", async (t) => {
  const site = await startSite(t, ["--move-seconds", "600", "--seek-seconds", "1"]);
  const host = await site.player({ locale: "tr-TR", name: LONGEST_NAME });
  const auditDialog = async (opener) => {
    await host.press(opener);
    await host.page.locator("dialog[open]").waitFor();
    await audit(host);
    await host.press("Kapat");
  };
  await audit(host);
  await auditDialog("Rastgele rakip");

  const link = await invite(host);
  await audit(host, { oneScreen: true });
  const guest = await site.player({ path: link, name: LONGEST_NAME });
  const { turn } = await host.shows();
  const [first, second] = turn === 0 ? [host, guest] : [guest, host];
  for (const [player, pit] of [
    [first, 5],
    [second, 1],
    [first, 6],
  ])
    await player.move(pit);
  await audit(host, { oneScreen: true });
  for (const opener of ["Mesaj", "Kurallar", "Ayarlar", "Pes et"]) await auditDialog(opener);

  await guest.resign();
  await guest.press("Rematch");
  await host.sees("rövanş istiyor");
  await audit(host, { oneScreen: true });
  await host.press("İncele");
  await host.press("İzle");
  await host.press("Sona git");
  await audit(host, { oneScreen: true });
  await auditDialog("Bu oyunu paylaş");
  await host.press("Oyunlarım");
  await host.sees("Galibiyet");
  await audit(host);
  await host.press("Profil");
  await host.sees("Adın");
  await audit(host);
  await host.open("");
  assert.equal((await atNarrowest(host, ".home-opponent strong", "Abdülhamitoğlu")).lines, 1);
  await audit(host);
  await host.open("r/22222-22222");
  await host.sees("Oyun bulunamadı");
  await audit(host, { oneScreen: true });
});

test("an invite's board is playable within 100 KB, under a strict Content-Security-Policy", async (t) => {
  // The embedded files, since those from disk are not compressed.
  const site = await startSite(t, [], { MANGALA_WEB_DIR: undefined });
  const link = await invite(await site.player());
  const guest = await site.player({ path: null, locale: "tr-TR", url: overPlainHttp(site.server.url) });
  const { bytes } = await weighLoad(guest, overPlainHttp(link));
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 20_000 && bytes <= 100_000, `${bytes} bytes`);

  const policy = (await fetch(link)).headers.get("content-security-policy");
  assert.match(policy, /default-src '(self|none)'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
});
