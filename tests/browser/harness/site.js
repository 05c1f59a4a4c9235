// What a test starts with: a server of its own, and players on devices of their own.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { launchChromium, newDevice } from "./chromium.js";
import { introduceAs, keepPassingWords } from "./in-page.js";
import { Player } from "./player.js";
import { Server } from "./server.js";
import { PATIENCE_MS, until } from "./until.js";

const OUTPUT = join(import.meta.dirname, "../output");

const endpoint = process.env.MANGALA_BROWSER;
const browser = await (endpoint ? chromium.connect(endpoint) : launchChromium());
after(() => browser.close());

class Site {
  #contexts = [];
  #complaints = [];
  #expected = [];

  constructor(server) {
    this.server = server;
  }

  /** Lets the console say this without failing the test. */
  expectError(pattern) {
    this.#expected.push(pattern);
  }

  /** For a test that takes the server or the network away, which the browser itself logs. */
  expectOutage() {
    this.expectError(/WebSocket connection|net::ERR_|status of 502/);
  }

  /**
   * A player on a new device, at `path` (`null` for nowhere yet).
   * `url` is where they reach the site, and other options go to `newDevice`.
   */
  async player({ path = "", url = this.server.url, name, ...device } = {}) {
    const context = await newDevice(browser, device);
    context.setDefaultTimeout(PATIENCE_MS);
    this.#contexts.push(context);
    await context.addInitScript(keepPassingWords);
    if (name) await context.addInitScript(introduceAs, name);
    const player = await this.#tab(context, url);
    return path === null ? player : player.open(path);
  }

  /** Another tab on a player's device. */
  async tab(player, path) {
    return (await this.#tab(player.page.context(), player.url)).open(path);
  }

  /** A game through an invite link. `first` and `second` are the host and the guest in their order of play. */
  async friends(hostOptions = {}, guestOptions = {}) {
    const host = await this.player(hostOptions);
    const link = await invite(host);
    const guest = await this.player({ ...guestOptions, path: `r/${host.view.room}` });
    const [view] = await Promise.all([host, guest].map((player) => player.shows()));
    const [first, second] = view.turn === 0 ? [host, guest] : [guest, host];
    return { host, guest, first, second, link };
  }

  /** Pairs two players who are on the home page through the queue, and has each make a move. */
  async pair(...players) {
    const before = players[0].view?.room;
    for (const { page } of players) await page.locator("[data-way=random]").click();
    const [{ turn, you }] = await Promise.all(players.map((player) => player.shows(({ room }) => room !== before)));
    for (const player of turn === you ? players : players.toReversed()) await player.move(1);
  }

  /** A player in a new game: `way` is "bot" or "local". */
  async playing(way, options) {
    const player = await this.player(options);
    await player.page.locator(`[data-way=${way}]`).click();
    await player.shows();
    return player;
  }

  async #tab(context, url) {
    const page = await context.newPage();
    page.on("pageerror", (error) => this.#complaints.push(error.stack));
    page.on("console", (line) => {
      if (["error", "warning"].includes(line.type())) this.#complaints.push(`${line.text()} ${line.location().url}`);
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(url)) this.#complaints.push(`a request left the site: ${request.url()}`);
    });
    return new Player(page, url);
  }

  async close() {
    const complaints = this.#complaints.filter((text) => !this.#expected.some((pattern) => pattern.test(text)));
    await Promise.all(this.#contexts.map((context) => context.close()));
    await this.server.remove();
    assert.deepEqual(complaints, [], "the console is clean");
  }
}

/** Starts a server for one test. The test fails if any of its pages logs an error or asks another site for anything. */
export async function startSite(t, flags, env) {
  const site = new Site(new Server(flags, env));
  t.after(() => site.close());
  await site.server.start();
  return site;
}

/** Opens an invitation from the home page, and returns its link. */
export async function invite(host) {
  await host.page.locator("[data-way=friend]").click();
  return host.page.locator(".ui-field.ui-link").inputValue();
}

/** Plays the present game to its end, and returns the last frame. */
export async function playOut(...players) {
  for (;;) {
    const ply = Math.max(...players.map(({ view }) => view.ply));
    const mover = await until(() =>
      players.find(({ view }) => view.ply >= ply && (view.result || view.turn === view.you)),
    );
    if (mover.view.result) return (await Promise.all(players.map((player) => player.shows((view) => view.result))))[0];
    await mover.move();
  }
}

/** Loses to Hard, by always playing the first pit that wasn't just played. Returns the last frame. */
export async function loseAGame(player) {
  const [{ room }] = await player.ask({ type: "play_bot", variant: "mangala", level: "hard" });
  await player.open(`r/${room}`);
  await player.page.bringToFront();
  await player.move(4);
  return playOut(player);
}

/** Saves a picture in tests/browser/output, to look at. */
export function screenshot(player, name) {
  mkdirSync(OUTPUT, { recursive: true });
  return player.page.screenshot({ path: join(OUTPUT, `${name}.png`) });
}
