// Measures an invite link's load on slow connections, and taps and frames on a slow phone. Run: npm run measure [load|frames]

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, newDevice } from "./harness/chromium.js";
import { Player } from "./harness/player.js";
import { Server } from "./harness/server.js";
import { overPlainHttp, weighLoad } from "./harness/weigh.js";

const RUNS = 3;
const CPU_SLOWDOWN = Number(process.env.MANGALA_SLOWDOWN ?? 6);
/** How long a finger stays down. */
const TOUCH_MS = 80;
const PHONE = { deviceScaleFactor: 2, reducedMotion: "no-preference" };
const link = (latency, kilobits) => ({ latency, downloadThroughput: kilobits * 125, uploadThroughput: kilobits * 125 });
const NETWORKS = { "150 ms, 1.6 Mbit/s": link(150, 1600), "400 ms, 400 kbit/s": link(400, 400) };
/** A position, and the pit to play. No pit can hold more than 47 while both sides still have a stone. */
const MOVES = {
  "The opening move": ["4,4,4,4,4,4,0/4,4,4,4,4,4,0", 4],
  "Sowing 20 stones": ["20,2,1,0,3,1,5/2,0,3,1,4,2,4", 1],
  "Sowing 47 stones": ["47,0,0,0,0,0,0/1,0,0,0,0,0,0", 1],
  "Sweeping 47 stones": ["0,0,0,0,0,1,0/8,8,8,8,8,7,0", 6],
};

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

const server = await new Server().start();
const browser = await launchChromium();
const newPlayer = async (options) => new Player(await (await newDevice(browser, options)).newPage(), server.url);

async function measureLoad(name, network) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const host = await newPlayer();
    await (await host.open()).press("Play with a friend");
    const address = await host.page.locator(".ui-field.ui-link").inputValue();
    const guest = await newPlayer(PHONE);
    runs.push(await weighLoad(guest, overPlainHttp(address), { network, cpuSlowdown: CPU_SLOWDOWN }));
    await Promise.all([guest.page.close(), host.page.close()]);
  }
  const times = runs.map(({ ms }) => Math.round(ms));
  console.log(
    `${name}: playable in ${quantile(times, 0.5)} ms (${times}), ${runs[0].bytes} bytes in ${runs[0].requests} requests`,
  );
}

/** Runs in the page: keeps the times of frames, and how long each part of a tap took to reach the screen. */
function record() {
  Object.assign(window, { times: [], taps: [] });
  new PerformanceObserver((list) => window.taps.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "event",
    durationThreshold: 16,
  });
  const onFrame = () => {
    window.times.push(performance.now());
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

/** Plays a game's first move on the real page. No room starts at a chosen position, so its frames are rewritten. */
async function playMove(position, pit) {
  const query = new URLSearchParams({ variant: "mangala", position });
  const { board, moves } = await (await fetch(`${server.url}api/position?${query}`)).json();
  const { steps, after } = moves.find((move) => move.steps.pit === pit);
  const player = await newPlayer(PHONE);
  const { page } = player;
  await page.addInitScript(
    (changes) => {
      const { parse } = JSON;
      JSON.parse = (text) => {
        const value = parse(text);
        return value?.type === "room" ? { ...value, ...changes[value.ply] } : value;
      };
    },
    [
      { pits: board.pits, stores: board.stores },
      { pits: after.pits, stores: after.stores, last: steps },
    ],
  );
  await player.open();
  await page.locator("[data-way=local]").click();
  await player.shows();
  await page.reload({ waitUntil: "networkidle" });
  // A locator would add listeners of its own to the tap.
  const point = await page.evaluate((hole) => {
    const { x, y, width, height } = document.querySelector(`[data-hole="${hole}"]`).getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, pit - 1);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.evaluate(record);
  const shown = page.evaluate(
    () =>
      new Promise((resolve) => {
        const done = () => setTimeout(resolve, 200);
        new MutationObserver(done).observe(document.querySelector(".game"), { attributeFilter: ["data-ply"] });
      }),
  );
  await sleep(300);
  const start = await page.evaluate(() => window.times.length - 1);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
  await sleep(TOUCH_MS);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shown;
  const { times, taps } = await page.evaluate(() => ({ times: window.times, taps: window.taps }));
  await page.context().close();
  return { tap: Math.max(16, ...taps), frames: times.slice(start + 1).map((time, i) => time - times[start + i]) };
}

async function measureMove(name, [position, pit]) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await playMove(position, pit));
  const frames = runs.flatMap((run) => run.frames);
  const [median, p99] = [0.5, 0.99].map((share) => quantile(frames, share).toFixed(1));
  const longest = runs.map((run) => Math.round(Math.max(...run.frames)));
  console.log(
    `${name}: tap shown in ${runs.map(({ tap }) => tap)} ms; longest frame ${longest} ms;`,
    `of ${frames.length} frames, median ${median} ms, p99 ${p99}`,
  );
}

try {
  if (process.argv[2] !== "frames")
    for (const [name, network] of Object.entries(NETWORKS)) await measureLoad(name, network);
  if (process.argv[2] !== "load") for (const [name, move] of Object.entries(MOVES)) await measureMove(name, move);
} finally {
  await browser.close();
  await server.remove();
}
