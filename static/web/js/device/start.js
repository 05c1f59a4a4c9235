// Finds out who is playing when storage can't say: it was erased, the device forgets, or the token has stopped working.

/** @import { SavedPlayer } from "protocol" */

import { banner } from "../announce.js";
import { Refused } from "../api.js";
import { loadTexts, t } from "../i18n.js";
import { reloadSettings } from "../settings.js";
import { writeStored } from "../storage.js";
import { device } from "./this-device.js";

const RETRY_MS = 2000;

/**
 * Waits for as long as the site can't be asked, since a guess could make somebody a new player.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 */
async function patiently(ask) {
  for (;;) {
    try {
      const answer = await ask();
      banner("offline");
      return answer;
    } catch (error) {
      await loadTexts();
      banner("offline", { text: t(error instanceof Refused ? "net.busy" : "net.lost") });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @returns {Promise<SavedPlayer | null>} `null` for a new player. If it has to ask, the answer loads the page anew. */
export async function findPlayer() {
  const roster = await patiently(() => device.read());
  const { current, loss, members } = roster;
  if (loss === "deleted" || loss === "replaced" || (!current && members.length)) {
    await (await import("./chooser.js")).showChooser(roster);
    return new Promise(() => {});
  }
  // The site forgets a visitor who never played. Their lessons stay for the new player that they become.
  if (loss) writeStored("identity", null);
  const plan = roster.plan(current);
  await patiently(() => device.apply(plan));
  history.replaceState({ ...history.state, doubt: false }, "");
  reloadSettings();
  return plan.playing;
}
