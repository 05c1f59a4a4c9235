// The buttons under the board.

/** @import { Person, RoomView } from "protocol" */
/** @import { Sides } from "../board/text.js" */
/** @import { Tool } from "../game/toolbar.js" */
/** @import { IconName } from "../icons.js" */
/** @import { GameScreen } from "./game-screen.js" */

import { otherSeat } from "../board/holes.js";
import { Emitter } from "../emitter.js";
import { isOneDevice, isSolo } from "../game/players.js";
import { Toolbar } from "../game/toolbar.js";
import { loadTexts, t } from "../i18n.js";
import { connection, me } from "../net/socket.js";
import { navigate, reloadForNewRelease } from "../router.js";
import { changeSettings, settings, settingsChanged } from "../settings.js";
import { isBetweenSets } from "./match.js";
import { can } from "./room.js";

/** @type {Emitter<[GameScreen, RoomView]>} */
export const actionsDrawn = new Emitter();

const dialogs = () => import("./dialogs.js").catch(reloadForNewRelease);
const loadOptions = () => Promise.all([import("./options.js"), loadTexts("safety")]);
const options = async () => (await loadOptions().catch(reloadForNewRelease))[0];

/** @type {(id: string, icon: IconName, run: () => unknown) => Tool} */
const tool = (id, icon, run) => ({ id, icon, label: t(`action.${id}`), run });

/** @type {(view: RoomView) => boolean} */
const isCalledOff = ({ result, match }) => result?.reason === "stopped" && !match;

/**
 * Why an offer wouldn't reach an opponent, if the reason is the player's own. The server accepts it without a word.
 * @param {Person | null} opponent
 */
async function whyUnreachable(opponent) {
  const blocks = await connection.request({ type: "my_blocks" }, { once: true }).catch(() => null);
  if (blocks?.players.some(({ id }) => id === opponent?.id)) return t("rematch.blocked");
  if (!me.barred || opponent?.known) return "";
  // Friends who meet through a search or a challenge aren't `known` in that room.
  const met = await connection.request({ type: "my_opponents" }, { once: true }).catch(() => null);
  return met?.opponents.some(({ player }) => player.id === opponent?.id && player.known) ? "" : t("cause.barred");
}

/**
 * @param {GameScreen} screen
 * @param {RoomView} view
 * @param {0 | 1} you
 * @returns {(Tool | false)[]}
 */
function rematchTools(screen, view, you) {
  const { room } = screen;
  /** @param {boolean} agree */
  const answer = (agree) => () => room.request({ type: "rematch", room: view.room, round: view.round, agree });
  if (view.rematch[you]) return [{ id: "rematch", icon: "close", label: t("rematch.withdraw"), run: answer(false) }];
  if (isBetweenSets(view)) {
    return [{ id: "rematch", icon: "check", label: t("match.ready"), primary: !can(view, "claim"), run: answer(true) }];
  }
  async function offer() {
    const why = await whyUnreachable(view.players[otherSeat(you)]);
    if (why) (await dialogs()).refuseRematch(screen, why);
    else if (!screen.signal.aborted) answer(true)();
  }
  const asked = view.rematch[otherSeat(you)];
  const label = t(asked ? "rematch.accept" : isSolo(view) ? "rematch.again" : "rematch.offer");
  return [
    {
      id: "rematch",
      icon: asked ? "check" : "rematch",
      label,
      primary: asked || !isCalledOff(view),
      run: asked || isSolo(view) ? answer(true) : offer,
    },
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
 * @returns {(Tool | false)[]}
 */
function tools(screen, view, sides) {
  const { room } = screen;
  const { you, result } = view;
  const seated = you !== null;
  /** @type {(type: "take_back" | "abort" | "claim", icon: IconName) => Tool} */
  const requestTool = (type, icon) =>
    tool(type, icon, () => room.request({ type, room: view.room, round: view.round }));
  // The button stays through the computer's turns, so that the toolbar doesn't jump.
  const hasHints = seated && isSolo(view) && !isOneDevice(view);
  const hint = async () => (await import("../coach/hint.js").catch(reloadForNewRelease)).showHint(screen);
  return [
    can(view, "claim") && { ...requestTool("claim", "trophy"), primary: true },
    ...(seated && can(view, "rematch") ? rematchTools(screen, view, you) : []),
    Boolean(result && view.game && !isBetweenSets(view) && !isCalledOff(view)) &&
      tool("review", "analyse", () => navigate(`review/${view.game}`)),
    !result && hasHints && { ...tool("hint", "hint", hint), disabled: !can(view, "hint") },
    can(view, "take_back") && requestTool("take_back", "undo"),
    can(view, "say") && !isSolo(view) && tool("say", "say", async () => (await dialogs()).choosePhrase(screen, view)),
    can(view, "abort") && requestTool("abort", "close"),
    seated &&
      can(view, "resign") &&
      !can(view, "abort") &&
      tool("resign", "flag", async () => (await dialogs()).confirmResigning(screen, view, sides.names[otherSeat(you)])),
    !result && isOneDevice(view) && seatingTool(),
    !result && tool("rules", "help", async () => (await dialogs()).showRules(screen, view)),
    result && seated && (view.rated || view.repeat)
      ? {
          ...tool("new_opponent", "globe", () => searchAgain(screen, view)),
          primary: isCalledOff(view) && !view.rematch[otherSeat(you)],
        }
      : tool("options", "settings", async () => (await options()).chooseOptions(screen, view)),
  ];
}

/** @type {import("./game-screen.js").Part} */
export function actions(screen) {
  const toolbar = new Toolbar(t("action.label"));
  screen.layout.panel.append(toolbar.element);
  // Prefetched, so that a button need not wait for the network. The options wait until the player is here.
  import("./dialogs.js").catch(() => {});
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => loadOptions().catch(() => {}), { once: true, signal: screen.signal });
  }
  let draw = () => {};
  settingsChanged.on(() => draw(), screen.signal);
  return {
    shown({ view, sides }) {
      draw = () => toolbar.set(tools(screen, view, sides));
      draw();
      actionsDrawn.emit([screen, view]);
    },
  };
}
