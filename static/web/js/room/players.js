// Beside each name: whether they are here, whose turn it is, the room's score, how many watch, and block or report.

import { otherSeat, SEATS, storeHole } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { isSolo } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { reloadForNewRelease } from "../router.js";

/** @type {import("./game-screen.js").Part} */
export function players({ room, board, layout }) {
  const tags = layout.seats.map(({ line }) => {
    const [presence, away, wins] = ["game-presence", "ui-tag game-away", "ui-tag"].map((name) =>
      h("span", { class: name }),
    );
    presence.setAttribute("role", "img");
    line.prepend(presence);
    line.append(away, wins);
    return { presence, away, wins };
  });
  const watching = h("span", { class: "game-watching", role: "img" });
  const safety = h("button", { class: "ui-nav-item game-safety" }, icon("shield"));

  return {
    shown({ view, sides }) {
      const people = !isSolo(view);
      for (const seat of SEATS) {
        const { presence, away, wins } = tags[seat];
        const online = !people || Boolean(view.players[seat]?.online);
        presence.hidden = !people || !online;
        presence.setAttribute("aria-label", t("player.online"));
        setText(away, online || view.days ? "" : t("player.away"));
        layout.seats[seat].line.classList.toggle("game-gone", Boolean(away.textContent) && view.status !== "finished");
        setText(wins, !view.match && view.wins.some(Boolean) ? t("player.wins", { n: view.wins[seat] }) : "");
      }
      layout.setTurn(view.turn);
      const winner = view.result?.winner ?? null;
      board.highlight(winner === null ? [] : [storeHole(winner)]);
      watching.hidden = !view.watching;
      watching.title = t("room.watching", { n: view.watching });
      watching.setAttribute("aria-label", watching.title);
      fill(watching, icon("eye"), String(view.watching));
      tags[sides.bottom].wins.after(watching);

      const them = otherSeat(sides.bottom);
      const opponent = people && view.you !== null && view.players[them];
      if (!opponent || opponent.deleted) return safety.remove();
      safety.title = t("player.safety", { name: sides.names[them] });
      safety.setAttribute("aria-label", safety.title);
      safety.onclick = async () => {
        const { safetyDialog } = await import("../safety/dialog.js").catch(reloadForNewRelease);
        safetyDialog(
          opponent,
          room.during((now) => !now.players[them]?.deleted),
        );
      };
      if (!safety.parentNode) layout.seats[them].element.append(safety);
    },
  };
}
