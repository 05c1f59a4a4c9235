import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { askInTurn } from "./in-page.js";
import { until } from "./until.js";

/** A little over the time in which the board takes two presses of a pit for one. */
const DOUBLE_PRESS_MS = 520;

/** One tab, with a record of what crossed its sockets. */
export class Player {
  sent = [];
  received = [];
  #lastPress = { pit: 0, time: 0 };

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => this.sent.push(JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => this.received.push(JSON.parse(payload)));
    });
  }

  /** The newest `room` frame. */
  get view() {
    return this.received.findLast(({ type }) => type === "room");
  }

  /** The player as the newest `me` frame has them, once there is one. */
  async me() {
    return (await until(() => this.received.findLast(({ type }) => type === "me"), "a me frame")).player;
  }

  get moves() {
    return this.sent.filter(({ type }) => type === "move");
  }

  /** Loads a path of the site, or a whole address. */
  async open(path = "") {
    await this.page.goto(new URL(path, this.url).href);
    await this.page.locator("main h1").waitFor({ state: "attached" });
    return this;
  }

  /** Sends requests as this player from another device, in turn, and returns their answers. That device stays connected. */
  async ask(...requests) {
    const { token } = await until(() => this.received.findLast(({ type }) => type === "welcome"), "a welcome");
    const tab = await this.page.context().newPage();
    await tab.goto(`${this.url}robots.txt`);
    return tab.evaluate(askInTurn, [{ type: "hello", protocol: 1, token }, ...requests]);
  }

  /** Clicks the button or link whose name begins so; in the dialog, if one is open. */
  async press(name) {
    const scope = this.page.locator("dialog[open], body:not(:has(dialog[open]))");
    const options = { name: typeof name === "string" ? new RegExp(`^${name}`) : name };
    await scope.getByRole("button", options).or(scope.getByRole("link", options)).first().click();
  }

  /** Presses a button that saves a file, and returns the file's text. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return (await buffer(await file.createReadStream())).toString();
  }

  /** Waits for text that can be seen, and not only heard. */
  sees(text) {
    return this.page.locator("main, dialog .ui-dialog-body, #notices, #bar").getByText(text).first().waitFor();
  }

  /** Waits until a toast or a speech bubble has said this, even if it has gone since. */
  noticed(text) {
    const said = () => this.page.evaluate((it) => window.passingWords.some((words) => words.includes(it)), text);
    return until(said, `a notice of "${text}"`);
  }

  /** Everything said to a screen reader, in order. */
  heard() {
    return this.page.locator("#announcer span").allTextContents();
  }

  pit(number, side = "near") {
    return this.page.locator(`.board-pit[data-side=${side}][data-pit="${number}"]`);
  }

  /** By hole: the numbers on the board, and how many stones are drawn. */
  board() {
    return this.page.evaluate(() => {
      const holes = [...document.querySelectorAll(".board-hole")].sort((a, b) => a.dataset.hole - b.dataset.hole);
      return {
        counts: holes.map((hole) => Number(hole.querySelector(".board-count").textContent)),
        stones: holes.map((hole) => hole.querySelectorAll(".board-stone").length),
      };
    });
  }

  /** Waits until the page shows a frame that meets `condition`, and returns the frame. */
  shows(condition = () => true) {
    return until(async () => {
      const { view } = this;
      if (!view || !condition(view)) return null;
      const selector = `.game[data-status=${view.status}][data-round="${view.round}"][data-ply="${view.ply}"]`;
      return (await this.page.evaluate((wanted) => document.querySelector(wanted) !== null, selector)) && view;
    }, `a frame with ${condition}`);
  }

  /** Makes one move by its key, once it is this player's turn: `pit`, or else any. */
  async move(pit) {
    const { ply, round, legal } = await this.shows((view) => view.turn !== null && view.turn === view.you);
    const chosen = pit ?? legal.findLast((other) => other !== this.#lastPress.pit) ?? legal[0];
    if (chosen === this.#lastPress.pit) await sleep(this.#lastPress.time + DOUBLE_PRESS_MS - performance.now());
    await this.page.keyboard.press(`Digit${chosen}`);
    this.#lastPress = { pit: chosen, time: performance.now() };
    await until(() => this.view.ply > ply || this.view.round > round, `the answer to pit ${chosen}`);
  }

  async resign() {
    await this.press("Resign");
    await this.page.locator("dialog[open]").waitFor();
    await this.press("Resign");
    await this.shows((view) => view.status === "finished");
  }

  /** Headless Chromium never hides a tab, so the page is told that it is hidden. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}

/** A frame's stones by hole, in the shape of `Player.board`. */
export function boardOf({ pits, stores }) {
  const counts = [...pits[0], stores[0], ...pits[1], stores[1]];
  return { counts, stones: counts };
}
