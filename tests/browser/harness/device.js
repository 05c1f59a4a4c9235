// Looking at, and acting on, the players that a device holds.

import { until } from "./until.js";

/** The newest `welcome` of a tab. */
export const welcomeOf = (player) =>
  until(() => player.received.findLast(({ type }) => type === "welcome"), "a welcome");

/** Presses what changes the player, and waits for the page that is then loaded. */
export async function change(player, name) {
  await Promise.all([player.page.waitForEvent("load"), player.press(name)]);
  await player.page.locator("main h1").waitFor({ state: "attached" });
}

/** The tab's storage and the device's cookies, as one text. */
export async function traces({ page }) {
  const stored = await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }]);
  return JSON.stringify([stored, await page.context().cookies()]);
}

/** Waits until the cookie has the tab's player, and returns their `welcome`. */
export function kept(player) {
  return until(async () => {
    const welcome = await welcomeOf(player);
    return (await player.page.context().cookies()).some(({ value }) => value.includes(welcome.token)) && welcome;
  }, "the cookie");
}

/** Gives the profile's player a name. */
export async function rename(player, name) {
  await welcomeOf(player);
  await player.page.locator("#name").fill(name);
  await player.page.keyboard.press("Enter");
  await player.page.locator(".device-playing").getByText(name).waitFor();
}

/** The names in the list of the device's players, the present one first. */
export async function listed({ page }) {
  await page.locator(".device-list").waitFor();
  return page.locator(".device-list bdi").allTextContents();
}
