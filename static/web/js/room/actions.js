// The buttons under the board.

/** @import { RoomView } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Tool } from "../game/toolbar.js" */
/** @import { IconName } from "../icons.js" */
/** @import { GameScreen } from "./game-screen.js" */

import { otherSeat } from "../board/holes.js";
import { isOneDevice, isSolo } from "../game/players.js";
import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { search } from "../net/matchmaking.js";
import { navigate, reloadForNewRelease } from "../router.js";
import { changeSettings, settings, settingsChanged } from "../settings.js";
import { isBetweenSets } from "./match.js";
import { can } from "./room.js";

const dialogs = () => import("./dialogs.js").catch(reloadForNewRelease);

/** @type {(id: string, icon: IconName, run: () => unknown) => Tool} */
const tool = (id, icon, run) => ({ id, icon, label: t(`action.${id}`), run });

/**
 * @param {GameScreen} screen
 * @param {RoomView} view
 * @param {0 | 1} you
 * @returns {(Tool | false)[]}
 */
function rematchTools({ room }, view, you) {
  /** @param {boolean} agree */
  const answer = (agree) => () => room.request({ type: "rematch", room: view.room, round: view.round, agree });
  if (view.rematch[you]) return [{ id: "rematch", icon: "close", label: t("rematch.withdraw"), run: answer(false) }];
  if (isBetweenSets(view)) {
    return [{ id: "rematch", icon: "check", label: t("match.ready"), primary: true, run: answer(true) }];
  }
  const asked = view.rematch[otherSeat(you)];
  const label = t(asked ? "rematch.accept" : isSolo(view) ? "rematch.again" : "rematch.offer");
  return [
    { id: "rematch", icon: asked ? "check" : "rematch", label, primary: true, run: answer(true) },
    asked && tool("decline", "close", answer(false)),
  ];
}

/** @type {(screen: GameScreen, view: RoomView) => Promise<void>} */
async function searchAgain({ signal }, { variant }) {
  const { searchDialog } = await import("../home/search.js").catch(reloadForNewRelease);
  changeSettings({ variant });
  searchDialog(signal);
}

/** @returns {Tool} */
function seatingTool() {
  const seating = settings.seating === "facing" ? "beside" : "facing";
  return { id: "seating", icon: "flip", label: t(`action.${seating}`), run: () => changeSettings({ seating }) };
}

/**
 * @param {GameScreen} screen
 * @param {RoomView} view
 * @param {Sides} sides
 * @param {boolean} hasHints
 * @returns {(Tool | false)[]}
 */
function tools(screen, view, sides, hasHints) {
  const { room } = screen;
  const { you, result } = view;
  const seated = you !== null;
  const takeBack = () => room.request({ type: "take_back", room: view.room, round: view.round });
  const hint = async () => (await import("../coach/hint.js").catch(reloadForNewRelease)).showHint(screen);
  return [
    ...(seated && can(view, "rematch") ? rematchTools(screen, view, you) : []),
    Boolean(result && view.game && !isBetweenSets(view)) &&
      tool("review", "analyse", () => navigate(`review/${view.game}`)),
    !result && hasHints && { ...tool("hint", "hint", hint), disabled: !can(view, "hint") },
    can(view, "take_back") && tool("take_back", "undo", takeBack),
    can(view, "say") && !isSolo(view) && tool("say", "say", async () => (await dialogs()).choosePhrase(screen, view)),
    seated &&
      can(view, "resign") &&
      tool("resign", "flag", async () => (await dialogs()).confirmResigning(screen, view, sides.names[otherSeat(you)])),
    !result && isOneDevice(view) && seatingTool(),
    !result && tool("rules", "help", async () => (await dialogs()).showRules(screen, view)),
    Boolean(search.state?.background) && tool("stop_search", "globe", () => search.stop()),
    result && seated && view.rated
      ? tool("new_opponent", "globe", () => searchAgain(screen, view))
      : tool("options", "settings", async () => (await dialogs()).chooseOptions(screen, view)),
  ];
}

/** @type {import("./game-screen.js").Part} */
export function actions(screen) {
  const toolbar = new Toolbar(t("action.label"));
  screen.layout.panel.append(toolbar.element);
  // Prefetched, so that a button need not wait for the network.
  import("./dialogs.js").catch(() => {});
  /** Once offered, the hint button stays through the opponent's turns, so that the toolbar doesn't jump. */
  let hasHints = false;
  let draw = () => {};
  search.changed.on(() => draw(), screen.signal);
  settingsChanged.on(() => draw(), screen.signal);
  return {
    shown({ view, sides }) {
      hasHints ||= can(view, "hint");
      draw = () => toolbar.set(tools(screen, view, sides, hasHints));
      draw();
    },
  };
}
