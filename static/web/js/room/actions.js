// The buttons under the board.

/** @import { RoomView } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Tool } from "../game/toolbar.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Table } from "./game-screen.js" */

import { otherSeat } from "../board/holes.js";
import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { search, searchChanged, stopSearch } from "../net/search.js";
import { navigate, reloadForNewRelease } from "../router.js";
import { changeSettings, settings, settingsChanged } from "../settings.js";
import { isBetweenSets } from "./match.js";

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
  if (view.kind === "tournament" && !isBetweenSets(view)) return [];
  if (view.rematch[you]) return [{ id: "rematch", icon: "close", label: t("rematch.withdraw"), run: answer(false) }];
  if (isBetweenSets(view)) {
    return [{ id: "rematch", icon: "check", label: t("match.ready"), primary: true, run: answer(true) }];
  }
  const asked = view.rematch[otherSeat(you)];
  const label = t(asked ? "rematch.accept" : view.move_ms === null ? "rematch.again" : "rematch.offer");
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
 * @returns {(Tool | false)[]}
 */
function tools(table, view, sides) {
  const { room } = table;
  const { you, result } = view;
  const practice = view.kind === "bot" || view.kind === "local";
  const seated = you !== null;
  const takeBack = () => room.request({ type: "take_back", room: view.room, round: view.round });
  const hint = async () => (await import("../coach/hint.js").catch(reloadForNewRelease)).showHint(table);
  return [
    ...(result && seated ? rematchTools(table, view, you) : []),
    Boolean(result && view.game && !isBetweenSets(view)) &&
      tool("review", "analyse", () => navigate(`review/${view.game}`)),
    !result && seated && view.kind === "bot" && { ...tool("hint", "hint", hint), disabled: view.turn !== you },
    seated && practice && { ...tool("take_back", "undo", takeBack), disabled: view.ply === 0 },
    seated && !practice && tool("say", "say", async () => (await dialogs()).choosePhrase(table, view)),
    !result &&
      seated &&
      tool("resign", "flag", async () => (await dialogs()).confirmResigning(table, view, sides.names[otherSeat(you)])),
    !result && view.kind === "local" && seatingTool(),
    !result && tool("rules", "help", async () => (await dialogs()).showRules(table, view)),
    Boolean(search?.background) && tool("stop_search", "globe", stopSearch),
    result && seated && view.kind === "queue"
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
  let draw = () => {};
  searchChanged.on(() => draw(), table.signal);
  settingsChanged.on(() => draw(), table.signal);
  return {
    shown({ view, sides }) {
      draw = () => toolbar.set(tools(table, view, sides));
      draw();
    },
  };
}
