// One board of a tournament. The room knows no entrant's name, so this page puts them on its seats.

/** @import { BoardPairing, RoomView, TournamentView } from "protocol" */
/** @import { Change } from "../room/room.js" */

import { announce, toast } from "../announce.js";
import { otherSeat } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { createGameScreen } from "../room/game-screen.js";
import { Room } from "../room/room.js";
import { waitingDots } from "../room/waiting.js";
import { loadingPage, messagePage, navigate } from "../router.js";
import { patch } from "../ui/patch.js";
import { autoJoin, openBoardPath } from "./auto-join.js";
import { follow } from "./following.js";
import { takeKey } from "./saved-links.js";
import { unavailablePage } from "./shared.js";
import { nameOf, placeText, resultText, roundName } from "./text.js";
import { entrantOf, isOverruled } from "./view.js";

/**
 * @param {TournamentView} view
 * @param {string} room
 */
function findBoard({ rounds }, room) {
  for (const { round, boards } of rounds) {
    const board = boards.find((pairing) => pairing.room === room);
    if (board) return { round, board };
  }
  return null;
}

/**
 * @param {TournamentView} view
 * @param {BoardPairing} board
 */
function afterMatch(view, { result, entrants }) {
  if (!result || view.you === null || !entrants.includes(view.you)) return "";
  if (view.status === "finished") return `${t("tour.status.finished")}. ${placeText(view)}`;
  const status = entrantOf(view, view.you)?.status;
  return t(status === "active" && view.rounds.length < view.planned_rounds ? "tour.match.next" : "tour.match.over");
}

/**
 * A title and a text to show in place of a room that would mislead.
 * @param {TournamentView} view
 * @param {BoardPairing} board
 * @param {RoomView} room
 */
function notice(view, board, room) {
  if (isOverruled(board, room)) return [resultText(view, board), t("tour.match.overruled")];
  // A match that has begun keeps its seat for the device, even once another pupil has taken that over.
  if (board.result || room.you === null || board.entrants[room.you] === view.you) return null;
  return [t("tour.match.others", { name: nameOf(view, board.entrants[room.you]) }), t("tour.match.others.text")];
}

/** @type {import("../router.js").Page} */
export default async function matchPage({ params: [code, id], signal }) {
  await loadTexts("tournament");
  const [place, next] = [h("span", {}, t("tour.title")), h("p", { class: "ui-note" })];
  const who = h("p", { class: "ui-note tournament-who" });
  const back = h("a", { class: "ui-nav-item", href: `t/${code}` }, icon("back"), h("b", {}, place));
  const body = h("div", {}, loadingPage());
  const page = h(
    "div",
    { class: "tournament-match", "data-root-class": "tournament-has-match" },
    h("div", { class: "ui-header" }, back, who, next),
    body,
  );
  const room = new Room(id, signal);
  const leave = () => navigate(`t/${code}`, { replace: true });
  /** @type {{ view: TournamentView, board: BoardPairing, names: string[] } | null} */
  let latest = null;
  let noticed = "";
  /** @type {ReturnType<typeof createGameScreen> | null} */
  let screen = null;
  let askedForAll = false;
  let rounds = Infinity;

  /** @type {(view: RoomView) => RoomView} */
  function named(view) {
    const [a, b] = view.players.map((player, seat) =>
      player && latest ? { ...player, name: latest.names[seat], known: true, deleted: false } : player,
    );
    return { ...view, players: [a, b] };
  }

  /** @param {Change} change */
  function draw({ view, before }) {
    if (!latest) return;
    const [title = "", text = ""] = notice(latest.view, latest.board, view) ?? [];
    const isNew = title !== noticed;
    noticed = title;
    if (title) {
      if (!isNew) return;
      fill(
        body,
        messagePage(title, text, h("a", { class: "ui-button ui-primary", href: `t/${code}` }, t("tour.match.leave"))),
      );
      announce(`${title}. ${text}`);
    } else if (view.status === "waiting") wait(view, latest.names, !before);
    else {
      screen ??= createGameScreen(room, signal);
      if (!screen.element.parentNode) fill(body, screen.element);
      screen.update({ view: named(view), before: before && named(before) });
    }
  }

  /**
   * @param {RoomView} view
   * @param {string[]} names
   * @param {boolean} isFirst
   */
  function wait({ you }, names, isFirst) {
    const title = you === null ? names.join(" – ") : t("invite.away.title", { name: names[otherSeat(you)] });
    const other =
      you !== null && h("a", { class: "ui-button", href: `t/${code}` }, t("tour.you.other", { name: names[you] }));
    const message = messagePage(title, t("invite.away.text"), waitingDots());
    if (other) message.append(other);
    patch(body, message);
    if (isFirst) announce(title);
  }

  /** @param {TournamentView} view */
  function onView(view) {
    if (signal.aborted) return;
    const found = findBoard(view, id);
    const isNewRound = view.rounds.length > rounds;
    rounds = view.rounds.length;
    // The tournament's page tells a pupil of a bye, or of their wooden board.
    if (isNewRound && view.you !== null && !openBoardPath(view)) leave();
    else if (found) show(view, found);
    else if (!view.brief) {
      if (latest) toast(t("tour.match.stopped"));
      leave();
    } else if (!askedForAll) {
      // It may be someone else's board, which a brief view leaves out.
      askedForAll = true;
      follow(code, { onView: () => {} }, signal);
    }
  }

  /**
   * @param {TournamentView} view
   * @param {{ round: number, board: BoardPairing }} found
   */
  function show(view, { round, board }) {
    const before = latest;
    latest = { view, board, names: board.entrants.map((entrant) => nameOf(view, entrant)) };
    setText(place, `${roundName(view, round)} · ${t("tour.board.number", { n: board.board })}`);
    back.setAttribute("aria-label", `${place.textContent}: ${t("tour.match.back")}`);
    const text = afterMatch(view, board);
    if (text && text !== next.textContent) announce(text);
    setText(next, text);
    setText(who, text || view.you === null ? "" : t("tour.you.are", { name: nameOf(view, view.you) }));
    if (view.you !== null) autoJoin(view.tournament);
    if (!before) room.follow();
    else if (room.view && (noticed || notice(view, board, room.view) || `${before.names}` !== `${latest.names}`)) {
      draw({ view: room.view, before: room.view });
    }
  }

  room.changed.on(draw, signal);
  room.lost.on(leave, signal);
  /** @param {Parameters<typeof unavailablePage>[0]} cause */
  const onLost = (cause) => page.replaceWith(unavailablePage(cause));
  follow(code, { key: takeKey(), brief: true, onView, onLost }, signal);
  return page;
}
