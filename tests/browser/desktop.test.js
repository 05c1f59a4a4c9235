// The host's page in desktop mode.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./harness/audit.js";
import { startSite } from "./harness/site.js";

async function atLaptop(t) {
  const home = mkdtempSync(join(tmpdir(), "mangala-home-"));
  t.after(() => rmSync(home, { recursive: true }));
  const site = await startSite(t, ["--desktop", "--trusted-proxy", "127.0.0.1"], { HOME: home, BROWSER: "true" });
  site.expectOutage();
  const link = site.server.adminLink().replace("#", "?lang=tr#");
  return { site, teacher: await site.player({ path: link }) };
}

test("a teacher names the school, saves a backup, stops the site, and finds the page alive when it is started again", async (t) => {
  const { site, teacher } = await atLaptop(t);
  await teacher.sees("Bu bilgisayar bir ağa bağlı değil");
  await teacher.sees(site.server.dataDir);
  const school = teacher.page.getByLabel("Okulun adı");
  await school.fill("Işık İlkokulu");
  await teacher.press("Kaydet");
  await teacher.noticed("kaydedildi");
  await teacher.page.reload();
  assert.equal(await school.inputValue(), "Işık İlkokulu");
  await teacher.press("Yedek al");
  const file = await teacher.page.locator("[role=status] .admin-path").textContent();
  assert.ok(existsSync(file), file);
  await audit(teacher, { picture: "desktop-backup" });

  await teacher.press("Mangala’yı durdur");
  await teacher.page.locator("dialog[open]").waitFor();
  await teacher.press("Mangala’yı durdur");
  await teacher.sees("Mangala çalışmıyor");
  assert.deepEqual(await teacher.page.getByRole("heading", { level: 2 }).allTextContents(), ["Mangala çalışmıyor"]);
  assert.equal(await teacher.page.locator(":focus").textContent(), "Mangala çalışmıyor");
  await site.server.start();
  await teacher.sees("Sınıfı oyuna alın");
  await teacher.sees("Site sorunsuz çalışıyor");
});

test("the page gives the address, offers the others and follows the count; another device gets no buttons", async (t) => {
  const { teacher } = await atLaptop(t);
  const addresses = ["http://192.168.1.20:8080/", "http://192.168.56.1:8080/"];
  const view = {
    addresses,
    devices: 0,
    data_dir: "C:\\Users\\Işık\\AppData\\Local\\mangala\\data",
    is_local: false,
    operator: { name: "", contact: "" },
  };
  await teacher.page.route("**/api/admin/desktop", (route) => route.fulfill({ json: view }));
  await teacher.page.reload();
  await teacher.sees("192.168.1.20:8080");
  await teacher.sees("Henüz bağlanan cihaz yok.");
  await teacher.sees("yalnızca sitenin çalıştığı bilgisayardan");
  assert.equal(await teacher.page.getByRole("button", { name: /Yedek|durdur/ }).count(), 0);

  await teacher.page.getByText("Öğrenciler bağlanamıyorsa").click();
  const asked = teacher.page.waitForRequest("**/api/qr");
  await teacher.press("192.168.56.1");
  assert.equal((await asked).postData(), addresses[1]);
  view.devices = 24;
  await teacher.sees("24 cihaz bağlı.");
  assert.equal(await teacher.page.locator(".admin-address").textContent(), "192.168.56.1:8080");
  await audit(teacher, { picture: "desktop-class" });
});
