// The buttons under the board.

/** @import { RoomView } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Tool } from "../game/toolbar.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Table } from "./game-screen.js" */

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
 * @param {Table} table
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

/** @type {(table: Table, view: RoomView) => Promise<void>} */
async function seekAgain({ signal }, { variant }) {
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
 * @param {Table} table
 * @param {RoomView} view
 * @param {Sides} sides
 * @param {boolean} hasHints
 * @returns {(Tool | false)[]}
 */
function tools(table, view, sides, hasHints) {
  const { room } = table;
  const { you, result } = view;
  const seated = you !== null;
  const takeBack = () => room.request({ type: "take_back", room: view.room, round: view.round });
  const hint = async () => (await import("../coach/hint.js").catch(reloadForNewRelease)).showHint(table);
  return [
    ...(seated && can(view, "rematch") ? rematchTools(table, view, you) : []),
    Boolean(result && view.game && !isBetweenSets(view)) &&
      tool("review", "analyse", () => navigate(`review/${view.game}`)),
    !result && hasHints && { ...tool("hint", "hint", hint), disabled: !can(view, "hint") },
    can(view, "take_back") && tool("take_back", "undo", takeBack),
    can(view, "say") && tool("say", "say", async () => (await dialogs()).choosePhrase(table, view)),
    seated &&
      can(view, "resign") &&
      tool("resign", "flag", async () => (await dialogs()).confirmResigning(table, view, sides.names[otherSeat(you)])),
    !result && isOneDevice(view) && seatingTool(),
    !result && tool("rules", "help", async () => (await dialogs()).showRules(table, view)),
    Boolean(search.state?.background) && tool("stop_search", "globe", () => search.stop()),
    result && seated && view.rated
      ? tool("new_opponent", "globe", () => seekAgain(table, view))
      : tool("options", "settings", async () => (await dialogs()).chooseOptions(table, view)),
  ];
}

/** @type {import("./game-screen.js").Part} */
export function actions(table) {
  const toolbar = new Toolbar(t("action.label"));
  table.layout.panel.append(toolbar.element);
  // Fetched once the board is there, and before a button needs it.
  import("./dialogs.js").catch(() => {});
  /** Once offered, the hint button stays through the opponent's turns, so that the toolbar doesn't jump. */
  let hasHints = false;
  let draw = () => {};
  search.changed.on(() => draw(), table.signal);
  settingsChanged.on(() => draw(), table.signal);
  return {
    shown({ view, sides }) {
      hasHints ||= can(view, "hint");
      draw = () => toolbar.set(tools(table, view, sides, hasHints));
      draw();
    },
  };
}
