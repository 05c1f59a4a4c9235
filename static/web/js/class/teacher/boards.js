// "Pair everyone", and all of its boards, live.

/** @import { ClassBoard } from "protocol" */
/** @import { ClassSession } from "./session.js" */

import { announce } from "../../announce.js";
import { h, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { connection, me } from "../../net/socket.js";
import { openDialog } from "../../ui/dialog.js";
import { button, errorLine, FormError, form } from "../../ui/form.js";
import { MiniBoards } from "../../ui/mini-boards.js";
import { patch } from "../../ui/patch.js";
import { byName } from "../text.js";
import { buttons, namer, note, tick } from "./shared.js";

/** A socket may follow 128 rooms. Further boards show only their names. */
const MOST_WATCHED = 100;

/** @type {WeakMap<ClassSession, string[]>} Who sits out, until the page is left. */
const sittingOut = new WeakMap();

/** @type {(session: ClassSession, done: () => void, signal: AbortSignal) => void} */
function chooseWhoSitsOut(session, done, signal) {
  const out = sittingOut.get(session) ?? [];
  const ticks = byName(session.pupils).map(({ pupil, name }) => ({ pupil, ...tick(name, out.includes(pupil)) }));
  function save() {
    const chosen = ticks.filter(({ box }) => box.checked).map(({ pupil }) => pupil);
    sittingOut.set(session, chosen);
    dialog.close();
    done();
  }
  const list = h("div", {}, ...ticks.map(({ element }) => element));
  const dialog = openDialog(t("teacher.sit_out"), signal, form(t("tour.save"), save, list));
}

/** @type {(board: ClassBoard, names: string[], miniBoards: MiniBoards) => HTMLElement} */
function boardItem({ room, status }, names, miniBoards) {
  const view = miniBoards.viewOf(room);
  const result = view?.result;
  const winner = result?.winner ?? null;
  const ending = winner === null ? t("result.draw") : t("teacher.board.won", { name: names[winner] });
  const state = result && (winner !== null || result.reason === "stones") ? ending : null;
  const [first, second] = names.map((name, seat) => h(seat === winner ? "b" : "span", {}, h("bdi", {}, name)));
  const about = h("small", {}, state ?? t(`teacher.board.${view?.status ?? status}`));
  const link = h("a", { class: "teacher-board", href: `r/${room}` }, first, miniBoards.draw(room), second, about);
  return h("li", { "data-key": room }, link);
}

/** @type {import("./shared.js").Tab} */
export function boardsTab(session, signal) {
  const list = h("ul", { class: "teacher-boards" });
  const screen = h("div", { class: "teacher-screen" }, list);
  const [idle, out] = [h("p"), note("")];
  const { element, attempt } = errorLine();
  const miniBoards = new MiniBoards(drawSoon, signal);
  const enlarge = button(t("teacher.full_screen"), () => screen.requestFullscreen().catch(() => {}));
  let frame = 0;

  function draw() {
    frame = 0;
    if (signal.aborted) return;
    const [{ boards }, nameOf] = [session.view, namer(session)];
    // Watching one's own board would count as arriving at it.
    const others = boards.filter(({ room }) => !me.rooms.some((it) => it.room === room));
    miniBoards.watch(others.slice(0, MOST_WATCHED).map(({ room }) => room));
    patch(list, ...boards.map((board) => boardItem(board, board.pupils.map(nameOf), miniBoards)));
    enlarge.hidden = !boards.length || !("requestFullscreen" in screen);

    const except = sittingOut.get(session) ?? [];
    const busy = boards.flatMap(({ pupils, status }) => (status === "finished" ? [] : pupils));
    const free = session.pupils.filter(({ pupil, here }) => here && ![...busy, ...except].includes(pupil));
    const names = byName(free).map(({ name }) => name);
    const none = boards.length ? "" : t("teacher.pair.nobody");
    setText(idle, names.length ? t("teacher.pair.free", { names: names.join(", ") }) : none);
    setText(out, except.length ? t("teacher.pair.out", { names: except.map(nameOf).join(", ") }) : "");
  }

  /** Many games send many frames, so it draws at most once an animation frame. */
  function drawSoon() {
    if (!frame) frame = requestAnimationFrame(draw);
  }

  async function pair() {
    // Sent later, it would move the pupils when nobody expects it.
    if (!connection.welcome) throw new FormError(t("net.failed"));
    const before = session.view.boards.map(({ room }) => room);
    await session.change({ do: "pair_everyone", except: sittingOut.get(session) ?? [] });
    const n = session.view.boards.filter(({ room }) => !before.includes(room)).length;
    if (!n) throw new FormError(t("teacher.pair.too_few"));
    announce(t("teacher.pair.done", { n }));
  }

  session.onUpdate(draw, signal);
  const controls = buttons(
    button(t("teacher.pair"), () => attempt(pair), "ui-primary"),
    button(t("teacher.sit_out"), () => chooseWhoSitsOut(session, draw, signal)),
    enlarge,
  );
  return [controls, element, note(t("teacher.pair.about")), screen, idle, out];
}
