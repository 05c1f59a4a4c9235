// Says once, after a few games, how to keep them.

import { announce, banner, bannerButton } from "../announce.js";
import { loadTexts, t } from "../i18n.js";
import { attempt } from "../net/errors.js";
import { connection, me } from "../net/socket.js";
import { readStored, writeStored } from "../storage.js";

const GAMES = 3;

export const markAdvised = () => writeStored("advised", true);

/** No clock is running, nobody is waiting, and the bar has nothing else to say. */
const isCalm = () => !document.hidden && !me.liveGame && !document.querySelector("dialog[open], .ui-banner");

/** @param {AbortSignal} signal */
async function advise(signal) {
  // By then `me` has been asked for, so its answer comes first.
  if ((await connection.connected()).pupil?.by_card) return;
  const { games } = await connection.request({ type: "my_games" });
  if (games.filter(({ result }) => result).length < GAMES) return;
  await loadTexts("profile");
  if (signal.aborted || !isCalm() || readStored("advised")) return;
  markAdvised();
  // Where that can't be stored, it would be said at every visit.
  if (!readStored("advised")) return;
  const dismiss = () => banner("advice");
  async function showLink() {
    const { showPrivateLink } = (await attempt(() => import("./keeping.js"))) ?? {};
    dismiss();
    showPrivateLink?.(signal);
  }
  const text = t("keep.advice");
  banner("advice", { text, controls: [bannerButton(t("keep.show"), showLink)], dismiss });
  announce(text);
  signal.addEventListener("abort", dismiss);
}

/** @param {AbortSignal} signal Of a page that has no board. The advice goes with it. */
export function adviseOnce(signal) {
  // After a failure, the next visit tries again.
  if (!readStored("advised")) advise(signal).catch(() => {});
}
