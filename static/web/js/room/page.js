// A room's page: the invitation until both players are there, then the game.

import { announce } from "../announce.js";
import { fill, h, shellElement } from "../dom.js";
import { t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { loadingPage, messagePage, reloadForNewRelease } from "../router.js";
import { createGameScreen } from "./game-screen.js";
import { Room } from "./room.js";
import { loadInvitation, waitingScreen } from "./waiting.js";

/** @param {import("protocol").RoomView} view */
const screenName = (view) => (view.status === "waiting" ? `waiting ${view.you}` : "game");

/** @param {import("protocol").Refusal} refusal */
const refusalTitle = ({ cause }) => (cause === "damaged" ? "room.damaged" : cause ? "room.refused" : "room.missing");

/** @type {import("../router.js").Page} */
export default function roomPage({ params: [id], signal }) {
  const page = h("div", {}, loadingPage(t("room.joining")));
  const room = new Room(id, signal);
  /** @type {{ name: string, update?: (change: import("./room.js").Change) => void } | null} */
  let screen = null;

  room.changed.on((change) => {
    const { view } = change;
    const name = screenName(view);
    if (screen?.name !== name) {
      const shown = room.during((now) => screenName(now) === name);
      const { element, update } =
        name === "game" ? createGameScreen(room, shown) : { element: waitingScreen(room, view, shown) };
      screen = { name, update };
      fill(page, element);
    }
    screen.update?.(change);
  });
  room.lost.on(async (refusal) => {
    screen = null;
    const [title, text] = refusal.expired
      ? (await loadInvitation().catch(reloadForNewRelease))[0].whyGone(refusal)
      : [t(refusalTitle(refusal)), refusalText(refusal)];
    if (signal.aborted) return;
    fill(page, messagePage(title, text));
    announce(title);
    shellElement("main").focus({ preventScroll: true });
  });
  room.follow();
  return page;
}
