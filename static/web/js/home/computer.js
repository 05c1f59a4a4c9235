// The computer on the home page and in the search's dialog: the player's next opponent, or any other.

/** @import { Rung, Variant } from "protocol" */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { ownRung } from "../learn/path.js";
import { fetchProgress, knownProgress } from "../learn/progress.js";
import { attempt } from "../net/errors.js";
import { reloadForNewRelease } from "../router.js";
import { settings } from "../settings.js";
import { openDialog } from "../ui/dialog.js";

/** @type {(variant: Variant) => Rung | null} `null` until the server has said. */
export function knownRung(variant) {
  const progress = knownProgress(variant);
  return progress ? ownRung(progress, settings.level) : null;
}

/** @param {AbortSignal} signal */
export function chooseOpponent(signal) {
  return attempt(async () => {
    const { ladder, loadLadder } = await import("../learn/ladder.js").catch(reloadForNewRelease);
    const [progress] = await Promise.all([fetchProgress(settings.variant), loadLadder()]);
    openDialog(t("ladder.choose"), signal, h("p", { class: "ui-note" }, t("ladder.about")), ladder(progress));
  });
}
