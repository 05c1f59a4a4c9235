// Networks that fail, tabs that hide, and the places that a site is hosted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { UNTRUSTED_HOST } from "./harness/chromium.js";
import { behindCaddy, behindNginx } from "./harness/https.js";
import { boardOf } from "./harness/player.js";
import { flakyNetwork } from "./harness/proxy.js";
import { invite, startSite } from "./harness/site.js";
import { until } from "./harness/until.js";

/** Answers the first of each type of request with a refusal, in the server's place. */
async function refuseOnce(player, refusals) {
  const left = { ...refusals };
  await player.page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const { type: request, room, id } = JSON.parse(text);
      if (!left[request]) return server.send(text);
      socket.send(JSON.stringify({ type: "error", message: "", request, room, id, ...left[request] }));
      delete left[request];
    });
  });
}

test("when the network dies silently, both ends notice, and a pending move is made once", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const network = await flakyNetwork(t, site.server.port);
  const { first, second } = await site.friends({ url: network.url }, { url: network.url });
  const watcher = await site.player({ path: `r/${first.view.room}` });

  network.cut("up", "down");
  await first.pit(4).tap();
  await first.page.locator('.board-held[data-pit="4"]').waitFor();
  await Promise.all([first.sees("Connection lost"), second.sees("Connection lost"), watcher.sees("away")]);
  assert.equal(first.view.ply, 0);

  network.mend();
  network.reset();
  const view = await second.shows(({ ply }) => ply === 1);
  assert.deepEqual(await second.board(), boardOf(view));
  await first.move(1);
  assert.deepEqual(
    first.moves.map(({ ply, pit }) => [ply, pit]),
    [
      [0, 4],
      [0, 4],
      [1, 1],
    ],
  );
});

test("a move whose answer was lost is not sent again, and one lost twice is handed back", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const network = await flakyNetwork(t, site.server.port);
  const player = await site.playing("local", { url: network.url });
  network.cut("down");
  await player.pit(4).tap();
  await until(async () => (await (await fetch(`${site.server.url}api/games/${player.view.game}`)).json()).moves.length);
  network.mend();
  network.reset();
  await player.shows(({ ply }) => ply === 1);
  assert.equal(player.moves.length, 1);

  let lost = 0;
  await player.page.routeWebSocket(/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => (JSON.parse(text).type === "move" && ++lost ? socket.close() : server.send(text)));
  });
  await player.page.reload();
  await player.pit(1).tap();
  await until(() => lost === 2);
  await player.page.locator('.board-pit[data-hole="0"][aria-disabled=false]:not(.board-held)').waitFor();
  assert.equal(lost, 2);
});

test("a hidden tab's title says whose move it is, and its board is current on return", async (t) => {
  const site = await startSite(t);
  const animated = { reducedMotion: "no-preference" };
  const { first, second } = await site.friends(animated, animated);
  assert.match(await second.page.title(), /to move · Mangala$/);
  await second.setHidden(true);
  await first.move(4);
  await first.move(1);
  await until(async () => (await second.page.title()) === "Your turn · Mangala");
  await second.setHidden(false);
  assert.deepEqual(await second.board(), boardOf(second.view));
});

test("a player with two tabs closes one, stays online, and plays on in the other", async (t) => {
  const site = await startSite(t);
  const { first, second } = await site.friends();
  const other = await site.tab(first, `r/${first.view.room}`);
  await other.shows();
  await first.move(4);
  await first.page.close();
  await other.shows(({ ply }) => ply === 1);
  await other.move(1);
  await second.shows(({ ply }) => ply === 2);
  assert.ok(second.received.every(({ players }) => !players || players.every((player) => player?.online ?? true)));
});

test("a server that stops politely is rejoined", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const player = await site.playing("local");
  await site.server.kill("SIGTERM");
  await player.pit(2).tap();
  await site.server.start();
  await player.shows(({ ply }) => ply === 1);
  assert.equal(player.moves.length, 1);
});

test("a busy server is asked again calmly, and a refused move is handed back with the reason", async (t) => {
  const site = await startSite(t);
  const player = await site.playing("local");
  await refuseOnce(player, {
    hello: { code: "rate_limited" },
    join: { code: "unavailable" },
    move: { code: "unavailable" },
  });
  await player.page.reload();
  await player.pit(2).tap();
  await player.noticed("The server can’t save right now.");
  await player.pit(1).tap();
  await player.sees("Player 2 to move");
});

test("a wrong link and an expired one each say so", async (t) => {
  const site = await startSite(t);
  const player = await site.player({ path: "r/22222-22222" });
  await player.sees("There is no game at this link.");
  await refuseOnce(player, { join: { code: "room_not_found", expired: true } });
  await player.page.reload();
  await player.sees("This invitation has expired");

  site.expectError(/404/);
  await player.open("g/nothing");
  await player.sees("There is no such game.");
});

/** Two friends play through a proxy, and on through a restart of the server behind it. */
async function playBehind(t, startProxy) {
  const site = await startSite(t, ["--trusted-proxy", "127.0.0.1"]);
  const device = { url: await startProxy(t, site.server.port), ignoreHTTPSErrors: true };
  const { host, first, second, link } = await site.friends(device, device);
  assert.equal(link, `${device.url}r/${host.view.room}`);
  await first.move(2);

  site.expectOutage();
  await site.server.kill("SIGTERM");
  await site.server.start();
  await second.move();
  await first.shows(({ ply }) => ply === 2);
  return { site, host, url: device.url };
}

test("behind nginx, with TLS and a path prefix, everything works, links and a restart included", async (t) => {
  const { host, url } = await playBehind(t, behindNginx);
  await host.resign();
  await host.press("Review");
  await host.press("Replay");
  await host.sees("The starting position");
  const [{ name, path, secure }] = await host.page.context().cookies();
  assert.deepEqual([name.startsWith("__Secure-"), path, secure], [true, "/games/mangala/api/device", true]);
  await host.page.evaluate(() => localStorage.clear());
  await host.page.reload();
  await host.press("My games");
  await host.sees("Lost");
  await host.press("Mangala");
  await host.press("Read the guide");
  await host.page.waitForURL(`${url}guide/en/mangala`);
});

test("behind Caddy, two play over HTTPS through a restart, and the cookie is Secure", async (t) => {
  const { site, host } = await playBehind(t, behindCaddy);
  assert.equal((await host.page.context().cookies())[0].secure, true);
  assert.doesNotMatch(site.server.output, /WARN/);
});

test("a teacher at localhost shares the address that pupils can open", async (t) => {
  const site = await startSite(t);
  await site.server.kill();
  site.server.host = "0.0.0.0";
  await site.server.start();
  const [, url] = await until(() => /this network open (\S+)|no network/.exec(site.server.output));
  if (!url) return t.skip("this computer is on no network");
  const teacher = await site.player();
  const qr = teacher.page.waitForRequest(/api\/qr$/);
  const link = await invite(teacher);
  assert.deepEqual([link, (await qr).postData()], Array(2).fill(`${url}r/${teacher.view.room}`));
  const pupil = await site.player({ url, path: link });
  await pupil.shows(({ status }) => status === "playing");
});

test("on plain HTTP, with no clipboard API, the link still copies", async (t) => {
  const site = await startSite(t);
  const url = `http://${UNTRUSTED_HOST}:${site.server.port}/`;
  const host = await site.player({ url });
  const link = await invite(host);
  assert.equal(link, `${url}r/${host.view.room}`);
  assert.equal(await host.page.evaluate(() => navigator.clipboard), undefined);
  await host.press("Copy link");
  await host.sees("Copied");
  await host.page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await host.page.keyboard.press("ControlOrMeta+V");
  assert.equal(await host.page.locator("textarea").inputValue(), link);
});

test("the link, its QR code and the share sheet all use the public address", async (t) => {
  const site = await startSite(t, ["--public-url", "https://school.example/mangala"]);
  const host = await site.player({ path: null });
  await host.page.addInitScript(() => {
    navigator.share = async (data) => Object.assign(window, { shared: data });
  });
  await host.open();
  const qr = host.page.waitForRequest(/api\/qr$/);
  const link = await invite(host);
  assert.equal(link, `https://school.example/mangala/r/${host.view.room}`);
  assert.equal((await qr).postData(), link);
  await host.page.locator(".ui-qr path").waitFor();
  await host.press("Share");
  assert.deepEqual(await host.page.evaluate(() => window.shared), {
    text: "Come and play Mangala with me!",
    url: link,
  });
});

test("a page on loopback links to the network's address, or says that there is none", async (t) => {
  const site = await startSite(t);
  const host = await site.player();
  await invite(host);
  await host.sees("This link works only on this computer.");

  // The test's server stays on loopback, so its welcome is given the address that it would have on a network.
  await host.page.routeWebSocket(/ws$/, (socket) =>
    socket.connectToServer().onMessage((text) => {
      socket.send(text.replace('"network_url":null', '"network_url":"http://192.0.2.7:8080/"'));
    }),
  );
  await host.page.reload();
  assert.match(await host.page.locator(".ui-field.ui-link").inputValue(), /^http:\/\/192\.0\.2\.7:8080\/r\//);
});

test("a page that outlives its release reloads into the new one", async (t) => {
  const site = await startSite(t);
  site.expectError(/404/);
  const player = await site.player();
  await player.page.route(/learn\/page\.js$/, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await Promise.all([player.page.waitForEvent("load"), player.press("Learn")]);
  await player.sees("lessons done");
});

test("a link that is followed while the server is down keeps the site's own page, which reconnects", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  site.expectError(/Failed to fetch/);
  const player = await site.player();
  await site.server.kill();
  await player.press("Learn");
  await player.sees("Check your connection");
  await player.sees("Connection lost");
  await site.server.start();
  await player.press("Try again");
  await player.sees("lessons done");
});

test("where storage is forbidden, a game is still played, through a reconnection", async (t) => {
  const site = await startSite(t);
  site.expectOutage();
  const player = await site.player({ path: null });
  await player.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await player.open();
  await player.press("Two on one device");
  await player.move(1);
  await site.server.kill();
  await site.server.start();
  await player.move(2);
});
