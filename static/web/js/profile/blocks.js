// The players whom this one has blocked, on the profile page. Someone who has blocked nobody isn't shown it.

/** @import { Person } from "protocol" */

import { toast } from "../announce.js";
import { h } from "../dom.js";
import { personName } from "../game/players.js";
import { t } from "../i18n.js";
import { whenOnline } from "../net/online.js";
import { connection, me } from "../net/socket.js";
import { Blocks } from "../safety/blocks.js";
import { button } from "../ui/form.js";
import { patch } from "../ui/patch.js";

/** @param {AbortSignal} signal */
export function blocksCard(signal) {
  const blocks = new Blocks(connection, signal);
  const card = h("section", { class: "ui-card ui-stack", hidden: true });
  const heading = () => h("h2", { tabindex: -1 }, t("block.list"));

  /** @param {Person} player */
  function row(player) {
    const name = personName(player);
    async function unblock() {
      await blocks.set(player, false);
      toast(t("block.undone", { name }));
      card.querySelector("h2")?.focus();
    }
    const undo = button(t("block.off"), () => whenOnline(unblock, signal));
    undo.setAttribute("aria-label", `${t("block.off")}: ${name}`);
    return h("div", { class: "safety-blocked", "data-key": `${player.id} ${name}` }, h("bdi", {}, name), undo);
  }

  blocks.changed.on(() => {
    const rows = blocks.players.map(row);
    if (rows.length) card.hidden = false;
    patch(card, heading(), ...rows, !rows.length && h("p", { class: "ui-muted" }, t("block.none")));
  }, signal);
  me.changed.on(() => blocks.refresh(), signal);
  document.addEventListener("visibilitychange", () => document.hidden || blocks.refresh(), { signal });
  return card;
}
