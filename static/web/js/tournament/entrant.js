// A tournament as pupils see it: entering, what comes next for them, and how everyone stands.

/** @import { BoardPairing, TournamentView } from "protocol" */

import { announce } from "../announce.js";
import { fill, h, setText } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { lastOf } from "../lists.js";
import { connection } from "../net/socket.js";
import { loadingPage, setTitle } from "../router.js";
import { confirmWith } from "../ui/confirm.js";
import { form, labelled } from "../ui/form.js";
import { foldCase } from "../ui/names.js";
import { patch } from "../ui/patch.js";
import { autoJoin, openBoardPath } from "./auto-join.js";
import { codeForm } from "./code.js";
import { follow, refresh } from "./following.js";
import { nameInput, unavailablePage } from "./shared.js";
import { pairingList, standingsKey, standingsTable } from "./tables.js";
import { alphabetical, codeText, isBye, nameOf, placeText, roundName, settingsText, statusText } from "./text.js";

/** In a larger tournament everyone's boards are fetched only when asked for, to spare phones. */
const MAX_SHOWN_AT_FIRST = 100;

/**
 * What an entrant should do now.
 * @param {TournamentView} view
 * @param {number} you
 */
function instruction(view, you) {
  const status = view.entrants.find(({ entrant }) => entrant === you)?.status;
  const board = lastOf(view.rounds)?.boards.find(({ entrants }) => entrants.includes(you));
  if (view.status === "finished") return t("tour.you.finished");
  if (status && status !== "active") return t(`tour.you.${status}`);
  if (view.status !== "playing" || !board || board.result) return t("tour.you.wait");
  if (isBye(board)) return `${t("tour.you.bye")} ${t("tour.you.wait")}`;
  const name = nameOf(view, board.entrants[1 - board.entrants.indexOf(you)]);
  const opener = nameOf(view, board.entrants[0]);
  return board.room ? t("tour.you.online", { name }) : t("tour.you.wooden", { name, n: board.board, opener });
}

/**
 * @param {TournamentView} view
 * @param {number} you
 */
function ownCard(view, you) {
  const path = openBoardPath(view);
  const place = placeText(view);
  return [
    h("h2", {}, h("bdi", {}, nameOf(view, you))),
    place && h("p", { class: "tournament-place" }, place),
    h("p", {}, instruction(view, you)),
    path && h("a", { class: "ui-button ui-primary", href: path }, t("tour.you.go")),
  ];
}

/**
 * @param {TournamentView} view
 * @param {(name: string) => boolean} isOnList
 * @param {AbortSignal} signal
 */
function entryForms({ tournament, can_enter }, isOnList, signal) {
  const name = nameInput();
  async function enter() {
    if (isOnList(name.value) && !(await confirmWith("tour.enter.listed", {}, signal))) return;
    await connection.request({ type: "enter_tournament", code: tournament, name: name.value });
    refresh(tournament);
  }
  const note = h("p", { class: "ui-note" }, t("tour.enter.about"));
  return [
    h("h2", {}, t("tour.join")),
    can_enter
      ? form(t("tour.enter"), enter, labelled(t("tour.enter.name"), name), note)
      : h("p", {}, t("tour.enter.closed")),
    h(
      "details",
      { class: "form-details", open: !can_enter },
      h("summary", {}, t("tour.enter.slip")),
      codeForm(t("tour.code.own")),
    ),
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
  return [
    h("h2", {}, roundName(view, round.round)),
    pairingList(view, round, watch),
    h("h2", {}, t("tour.standings")),
    standingsTable(view),
    standingsKey(view),
  ];
}

/** @type {import("../router.js").Page} */
export default async function entrantPage({ params: [code], signal }) {
  await loadTexts("tournament");
  const page = h("div", {}, loadingPage());
  const [title, about, status] = [h("h1"), h("p", { class: "ui-muted" }), h("p")];
  const own = h("section", { class: "ui-card ui-stack", tabindex: -1 });
  const ownCode = h("p", { class: "ui-note" });
  const switchPupil = h(
    "details",
    { class: "form-details" },
    h("summary", {}, t("tour.you.other")),
    codeForm(t("tour.code.own")),
  );
  const tables = h("div", { class: "ui-stack" });
  const all = h(
    "details",
    { class: "form-details", ontoggle: followAll },
    h("summary", {}, t("tour.everyone")),
    tables,
  );
  const head = h("div", { class: "tournament-heading" }, title, about, status);
  // A classroom's screen gets here by the code, since the teacher's own page may be on a phone.
  const live = h("a", { class: "ui-button", href: `t/${code}/live` }, t("tour.live"));
  const content = h("div", { class: "ui-page tournament" }, head, own, live, all, ownCode, switchPupil);
  /** @type {TournamentView | null} */
  let fullView = null;
  let following = new AbortController();
  let said = "";

  function followAll() {
    following.abort();
    following = new AbortController();
    /** @param {TournamentView} view */
    function onView(view) {
      fullView = view;
      patch(tables, ...everyone(view));
    }
    if (all.open && !signal.aborted) follow(code, { onView }, following.signal);
  }
  signal.addEventListener("abort", () => following.abort());

  /** @param {string} typed */
  const isOnList = (typed) => fullView?.entrants.some(({ name }) => foldCase(name) === foldCase(typed)) ?? false;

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
    const shows = view.you === null ? `entry ${view.can_enter}` : "own";
    if (own.dataset.shows !== shows) {
      if (own.contains(document.activeElement)) own.focus();
      fill(own, ...(view.you === null ? entryForms(view, isOnList, signal) : []));
    }
    own.dataset.shows = shows;
    switchPupil.hidden = ownCode.hidden = view.you === null;
    live.hidden = view.you !== null;
    if (view.you === null) return;
    autoJoin(view.tournament);
    patch(own, ...ownCard(view, view.you));
    const personal = view.entrants.find(({ entrant }) => entrant === view.you)?.code;
    if (personal) setText(ownCode, t("tour.you.code", { code: codeText(personal) }));
    const current = instruction(view, view.you);
    if (current !== said) announce(current);
    said = current;
  }
  follow(code, { brief: true, onView, onLost: (cause) => fill(page, unavailablePage(cause)) }, signal);
  return page;
}
