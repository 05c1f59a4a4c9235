// A room's page: the invitation until both players are there, then the game.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { loadingPage, messagePage } from "../router.js";
import { createGameScreen } from "./game-screen.js";
import { Room } from "./room.js";
import { waitingScreen } from "./waiting.js";

/** @type {import("../router.js").Page} */
export default function roomPage({ params: [id], signal }) {
  const page = h("div", {}, loadingPage(t("room.joining")));
  const room = new Room(id, signal);
  /** @type {{ name: string, update?: (change: import("./room.js").Change) => void } | null} */
  let screen = null;

  room.changed.on((change) => {
    const { view } = change;
    const name = view.status === "waiting" ? `waiting ${view.you}` : "game";
    if (screen?.name !== name) {
      const { element, update } =
        name === "game" ? createGameScreen(room, signal) : { element: waitingScreen(room, view) };
      screen = { name, update };
      fill(page, element);
    }
    screen.update?.(change);
  });
  room.lost.on((refusal) => {
    screen = null;
    const [title, text] = refusal.expired
      ? [t("room.expired"), t("room.expired.text")]
      : [t("room.missing"), refusalText(refusal)];
    fill(page, messagePage(title, text));
  });
  room.follow();
  return page;
}
