// Measures an invite link's load on slow connections, and frame times during the longest sowing. Run: npm run measure

import { launchChromium, newDevice } from "./harness/chromium.js";
import { Player } from "./harness/player.js";
import { Server } from "./harness/server.js";
import { overPlainHttp, weighLoad } from "./harness/weigh.js";

const RUNS = 3;
const CPU_SLOWDOWN = 4;
const PHONE = { deviceScaleFactor: 2, reducedMotion: "no-preference" };
const link = (latency, kilobits) => ({ latency, downloadThroughput: kilobits * 125, uploadThroughput: kilobits * 125 });
const NETWORKS = { "150 ms, 1.6 Mbit/s": link(150, 1600), "400 ms, 400 kbit/s": link(400, 400) };
/** No pit can hold more while both sides still have a stone. */
const LONGEST = "47,0,0,0,0,0,0/1,0,0,0,0,0,0";
const LARGE = "20,2,1,0,3,1,5/2,0,3,1,4,2,4";

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

const server = await new Server().start();
const browser = await launchChromium();
const newPlayer = async (options) => new Player(await (await newDevice(browser, options)).newPage(), server.url);

async function measureLoad(name, network) {
  const host = await newPlayer();
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    await (await host.open()).press("Play with a friend");
    const address = await host.page.locator(".ui-field.ui-link").inputValue();
    const guest = await newPlayer(PHONE);
    runs.push(await weighLoad(guest, overPlainHttp(address), { network, cpuSlowdown: CPU_SLOWDOWN }));
    await guest.page.close();
  }
  await host.page.close();
  const times = runs.map(({ ms }) => Math.round(ms));
  console.log(
    `${name}: playable in ${quantile(times, 0.5)} ms (${times}), ${runs[0].bytes} bytes in ${runs[0].requests} requests`,
  );
}

/** Runs in the page: sows pit 1 on a board of its own, and returns the time between frames. */
async function sow(position) {
  const load = (path) => import(new URL(path, document.querySelector("script[src$='main.js']").src));
  const [{ Board }, { GameLayout }, { fetchPosition }] = await Promise.all(
    ["board/board.js", "game/layout.js", "api.js"].map(load),
  );
  const { board: start, moves } = await fetchPosition("mangala", position);
  const board = new Board({ signal: new AbortController().signal });
  const layout = new GameLayout(board);
  layout.setSides({ bottom: 0, you: 0, names: ["A", "B"] });
  document.querySelector("main").replaceChildren(layout.element);
  board.show(start);
  await new Promise((resolve) => setTimeout(resolve, 500));

  const frames = [await new Promise(requestAnimationFrame)];
  let done = false;
  board.play(moves[0].steps, moves[0].after).then(() => (done = true));
  while (!done) frames.push(await new Promise(requestAnimationFrame));
  return frames.slice(1).map((time, i) => time - frames[i]);
}

async function measureFrames(position) {
  const { page } = await (await newPlayer(PHONE)).open("me");
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  const frames = [];
  for (let run = 0; run < RUNS; run++) frames.push(...(await page.evaluate(sow, position)));
  await page.close();
  const [median, p95, p99, worst] = [0.5, 0.95, 0.99, 1].map((share) => quantile(frames, share).toFixed(1));
  const stones = Number.parseInt(position, 10);
  console.log(`${stones} stones, ${frames.length} frames: median ${median} ms, p95 ${p95}, p99 ${p99}, worst ${worst}`);
}

try {
  if (process.argv[2] !== "frames")
    for (const [name, network] of Object.entries(NETWORKS)) await measureLoad(name, network);
  if (process.argv[2] !== "load") for (const position of [LARGE, LONGEST]) await measureFrames(position);
} finally {
  await browser.close();
  await server.remove();
}
