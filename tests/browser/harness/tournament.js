// Steps that the tournaments' tests share.

import { join } from "node:path";
import { assertAccessible, assertFits } from "./audit.js";
import { screenshot } from "./site.js";
import { until } from "./until.js";

export const latest = (player) => player.received.findLast(({ type }) => type === "tournament");
export const texts = (player, selector) => player.page.locator(selector).locator("visible=true").allTextContents();
export const openTab = (teacher, name) => teacher.page.getByRole("radio", { name }).check();
export const closed = (player) => player.page.locator("dialog").waitFor({ state: "detached" });

/** Presses buttons in turn, each in the dialog that the last opened, and waits for the dialog to close. */
export async function choose(player, ...names) {
  for (const name of names) await player.press(name);
  await closed(player);
}

export async function look(player, name, fit) {
  await assertAccessible(player);
  if (fit) await assertFits(player);
  await screenshot(player, `tournament-${name}`);
}

/** Prints, and returns the number of A4 sheets. */
export async function print(teacher, name, file) {
  // Chromium complains of calls that follow each other as fast as a test's.
  await teacher.page.evaluate(() => {
    window.hasPrinted = false;
    window.print = () => (window.hasPrinted = true);
  });
  await teacher.press(name);
  await until(() => teacher.page.evaluate(() => window.hasPrinted), "a call to print");
  const path = join(import.meta.dirname, `../output/tournament-${file}.pdf`);
  const pdf = await teacher.page.pdf({ format: "A4", path });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}

/** Sends a request on the page's own socket, and returns its answer. */
export function send({ page }, request) {
  return page.evaluate(async (message) => {
    const socket = new URL("net/socket.js", document.querySelector("script[type=module]").src);
    return (await import(socket)).connection.request(message);
  }, request);
}

/** Makes changes behind the back of the organiser's page, and returns its frame after them. */
export async function organise(teacher, ...changes) {
  const [, tournament] = /t\/([^/]+)\/organise/.exec(teacher.page.url());
  const key = await teacher.page.evaluate(() => location.hash.slice(1) || history.state.key);
  for (const change of changes) await send(teacher, { type: "organise", tournament, key, change });
  return latest(teacher);
}

export const SETTINGS = { format: "swiss", move_seconds: 600, name: "5-A", open: true, sets: 1, variant: "mangala" };

/** A teacher on the page of a new tournament, with these entrants. */
export async function organiser(site, { settings, names = [], ...device }) {
  const teacher = await site.player({ ...device, path: "t" });
  const request = { type: "create_tournament", settings: { ...SETTINGS, ...settings } };
  const { tournament, key } = await send(teacher, request);
  await teacher.open(`t/${tournament}/organise#${key}`);
  await until(() => latest(teacher));
  await organise(teacher, { do: "add_entrants", names, batch: "first" });
  return teacher;
}

/** Gives each unfinished board of the latest round a result. The lower number wins, unless `resultOf` has another. */
export async function decide(teacher, resultOf = () => null) {
  const { round, boards } = latest(teacher).rounds.at(-1);
  for (const { board, entrants } of boards.filter((it) => !it.result && it.entrants[1])) {
    const result = resultOf(entrants) || { kind: "played", sets: entrants[0] < entrants[1] ? [1, 0] : [0, 1] };
    await organise(teacher, { do: "set_result", round, board, result });
  }
}
