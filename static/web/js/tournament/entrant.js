// A tournament as pupils see it: entering, what comes next for them, and how everyone stands.

/** @import { BoardPairing, EntrantView, TournamentView } from "protocol" */

import { announce } from "../announce.js";
import { fill, h, setText } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { lastOf } from "../lists.js";
import { showFailure } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { loadingPage, setTitle } from "../router.js";
import { confirmWith } from "../ui/confirm.js";
import { button, form, labelled } from "../ui/form.js";
import { patch } from "../ui/patch.js";
import { autoJoin, openBoardPath } from "./auto-join.js";
import { codeForm } from "./code.js";
import { fetchView, follow, refresh } from "./following.js";
import { pairingList } from "./pairings.js";
import { explainRank } from "./scorecard.js";
import { isOnList, nameInput, unavailablePage } from "./shared.js";
import { Standings } from "./standings.js";
import {
  alphabetical,
  boardText,
  codeText,
  nameOf,
  placeText,
  resultText,
  roundName,
  settingsText,
  statusText,
} from "./text.js";
import { boardOf, entrantOf, isBye } from "./view.js";

/** In a larger tournament everyone's boards are fetched only when asked for, to spare phones. */
const MAX_SHOWN_AT_FIRST = 100;

/**
 * What an entrant should do now.
 * @param {TournamentView} view
 * @param {number} you
 */
function instruction(view, you) {
  const status = entrantOf(view, you)?.status;
  const board = boardOf(view, you);
  if (view.status === "finished") return t("tour.you.finished");
  if (status && status !== "active") return t(`tour.you.${status}`);
  if (view.status !== "playing" || !board || board.result) return t("tour.you.wait");
  return isBye(board) ? `${boardText(view, board)} ${t("tour.you.wait")}` : boardText(view, board);
}

/**
 * Frees a shared device for the next pupil.
 * @param {TournamentView} view
 * @param {number} entrant
 * @param {AbortSignal} signal
 */
async function handOver(view, entrant, signal) {
  if (!(await confirmWith("tour.release", { name: nameOf(view, entrant) }, signal))) return;
  await connection.request({ type: "release_entrant", tournament: view.tournament, entrant }).catch(showFailure);
}

/**
 * @param {TournamentView} view
 * @param {EntrantView} own
 * @param {boolean} showCode
 * @param {AbortSignal} signal
 */
function ownCard(view, own, showCode, signal) {
  const { entrant, code, category, category_rank, also_entered_as } = own;
  const [name, path, place, board] = [
    nameOf(view, entrant),
    openBoardPath(view),
    placeText(view),
    boardOf(view, entrant),
  ];
  const explains = { class: "tournament-place", "data-key": entrant, "aria-haspopup": "dialog" };
  const double = entrantOf(view, also_entered_as);
  const notMe = t("tour.you.other", { name });
  return [
    h("h2", {}, h("bdi", {}, name)),
    place && h("button", { ...explains, onclick: () => explainRank(view, entrant, null, signal) }, place),
    place && category && category_rank ? h("p", {}, t("tour.you.category", { category, rank: category_rank })) : null,
    board?.result && h("p", {}, `${roundName(view, view.rounds.length)}: ${resultText(view, board)}`),
    h("p", {}, instruction(view, entrant)),
    path && h("a", { class: "ui-button ui-primary", href: path }, t("tour.you.go")),
    double?.status === "active" && h("p", { class: "tournament-warning" }, t("tour.you.twice", { name: double.name })),
    showCode && code && h("p", {}, t("tour.you.code"), " ", h("b", { class: "tournament-code" }, codeText(code))),
    own.pupil ? h("a", { class: "ui-button", href: "c" }, notMe) : button(notMe, () => handOver(view, entrant, signal)),
  ];
}

/**
 * Why the page offers no field for a name, or "".
 * @param {TournamentView} view
 */
function whyNoEntry({ removed, status, can_enter, for_classes, settings }) {
  if (removed) return t("tour.you.removed");
  if (status === "finished") return t("tour.enter.over");
  if (can_enter) return "";
  if (for_classes) return t("tour.enter.class");
  return t(settings.open ? "error.entry_closed" : "tour.enter.closed");
}

/**
 * @param {TournamentView} view
 * @param {(entrant: number) => void} onEntered
 * @param {AbortSignal} signal
 */
function entryCard(view, onEntered, signal) {
  const { tournament, can_enter, removed, status, for_classes } = view;
  const name = nameInput();
  async function enter() {
    const whole = await fetchView(tournament);
    if (whole && isOnList(whole, name.value) && !(await confirmWith("tour.enter.listed", {}, signal))) return;
    onEntered((await connection.request({ type: "enter_tournament", code: tournament, name: name.value })).entrant);
    // Only a brief frame has the personal code.
    await connection.request({ type: "follow_tournament", tournament, brief: true });
    refresh(tournament);
  }
  const note = h("p", { class: "ui-note" }, t("tour.enter.about"));
  const byName = can_enter && form(t("tour.enter"), enter, labelled(t("tour.enter.name"), name), note);
  /** @type {(summary: string, open: boolean, content: HTMLElement) => HTMLElement} */
  const details = (summary, open, content) =>
    h("details", { class: "form-details", open }, h("summary", {}, summary), content);
  const [why, isInvited] = [whyNoEntry(view), !removed && status !== "finished"];
  return [
    isInvited && h("h2", {}, t("tour.join")),
    why && h("p", {}, why),
    byName && (removed ? details(t("tour.enter.other"), false, byName) : byName),
    isInvited && for_classes && h("a", { class: "ui-button", href: "c" }, t("tour.enter.card")),
    details(t("tour.enter.slip"), isInvited && !can_enter && !for_classes, codeForm(t("tour.code.own"))),
  ];
}

/** @param {TournamentView} view */
function everyone(view) {
  const round = lastOf(view.rounds);
  if (!round) {
    const names = alphabetical(view).map(({ entrant }) => h("li", {}, h("bdi", {}, nameOf(view, entrant))));
    return [
      h("h2", {}, t("tour.entrants.count", { n: view.entered })),
      h("ul", { class: "tournament-names" }, ...names),
    ];
  }
  /** @param {BoardPairing} board */
  const watch = ({ room, board }) =>
    room &&
    h(
      "a",
      { class: "ui-button", href: `t/${view.tournament}/r/${room}`, "aria-label": t("tour.watch.board", { n: board }) },
      t("tour.watch"),
    );
  return [h("h2", {}, roundName(view, round.round)), pairingList(view, round, watch)];
}

/** @type {import("../router.js").Page} */
export default async function entrantPage({ params: [code], signal }) {
  await loadTexts("tournament");
  const page = h("div", {}, loadingPage());
  const [title, about, status] = [h("h1"), h("p", { class: "ui-muted" }), h("p")];
  const own = h("section", { class: "ui-card ui-stack", tabindex: -1 });
  const [boards, standings] = [h("div", { class: "ui-stack" }), new Standings(signal)];
  const all = h(
    "details",
    { class: "form-details", ontoggle: followAll },
    h("summary", {}, t("tour.everyone")),
    h("div", { class: "ui-stack" }, boards, standings.element),
  );
  const head = h("div", { class: "tournament-heading" }, title, about, status);
  // A classroom's screen gets here by the code, since the teacher's own page may be on a phone.
  const live = h("a", { class: "ui-button", href: `t/${code}/live` }, t("tour.live"));
  const content = h("div", { class: "ui-page tournament" }, head, own, live, all);
  /** A personal code is shown only to the pupil who has just typed their name: the device may be shared. */
  let justEntered = 0;
  /** @type {EntrantView | undefined} From the last brief frame, which has fields that a whole one leaves out. */
  let ownRow;
  let following = new AbortController();
  let said = "";

  function followAll() {
    following.abort();
    following = new AbortController();
    /** @param {TournamentView} view */
    function onView(view) {
      patch(boards, ...everyone(view));
      standings.element.hidden = !view.rounds.length;
      standings.update(view);
    }
    if (all.open && !signal.aborted) follow(code, { onView }, following.signal);
  }
  signal.addEventListener("abort", () => following.abort());

  /** @param {TournamentView} view */
  function onView(view) {
    if (!content.parentNode) {
      fill(page, content);
      all.open = view.entered <= MAX_SHOWN_AT_FIRST;
    }
    setTitle(view.settings.name);
    setText(title, view.settings.name);
    setText(about, settingsText(view));
    setText(status, statusText(view));
    const row = entrantOf(view, view.you);
    if (view.brief || ownRow?.entrant !== row?.entrant) ownRow = row;
    const entrant = row && { code: ownRow?.code, also_entered_as: ownRow?.also_entered_as, ...row };
    const shows = entrant ? "own" : `entry ${view.can_enter} ${whyNoEntry(view)}`;
    if (own.dataset.shows !== shows) {
      if (own.contains(document.activeElement)) own.focus();
      fill(own, ...(entrant ? [] : entryCard(view, (entered) => (justEntered = entered), signal)));
    }
    own.dataset.shows = shows;
    live.hidden = Boolean(entrant);
    if (entrant) {
      autoJoin(view.tournament);
      patch(own, ...ownCard(view, entrant, entrant.entrant === justEntered, signal));
    }
    const current = entrant ? instruction(view, entrant.entrant) : view.removed ? whyNoEntry(view) : "";
    if (current && current !== said) announce(current);
    said = current;
  }
  follow(code, { brief: true, onView, onLost: (cause) => fill(page, unavailablePage(cause)) }, signal);
  return page;
}
