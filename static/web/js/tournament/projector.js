// The page for the classroom's screen. Nobody scrolls it, so what doesn't fit is shown a page at a time.

/** @import { TournamentView } from "protocol" */

import { announce } from "../announce.js";
import { fill, h } from "../dom.js";
import { pointsText } from "../format.js";
import { loadTexts, t } from "../i18n.js";
import { isLoopback, publicLink } from "../net/links.js";
import { loadingPage, setTitle } from "../router.js";
import { button } from "../ui/form.js";
import { MiniBoards } from "../ui/mini-boards.js";
import { patch } from "../ui/patch.js";
import { qrCode } from "../ui/share.js";
import { follow } from "./following.js";
import { typedAddress, unavailablePage } from "./shared.js";
import { boardLines, boardState, standingsTable } from "./tables.js";
import { alphabetical, codeText, nameOf, ranked, roundName, settingsText, statusText } from "./text.js";

const PAGE_MS = 10_000;
/** How many fit at once. */
const FIT = { boards: 16, standings: 32, names: 48, podium: 4 };

/** @param {string} tournament */
async function invitation(tournament) {
  const link = await publicLink(`t/${tournament}`);
  const text = h(
    "div",
    {},
    h("p", { class: "ui-muted" }, t("tour.live.join")),
    h("p", { class: "projector-address" }, await typedAddress()),
    h("p", { class: "tournament-code" }, codeText(tournament)),
    h("p", { class: "ui-note" }, isLoopback(link) && t("share.loopback")),
  );
  return [qrCode(link), text];
}

/** @param {TournamentView} view */
function podium(view) {
  const all = ranked(view);
  // Those who share a place are all shown, or none of them.
  const tooLow = Math.min(4, all[FIT.podium]?.rank ?? 4);
  const best = all.filter(({ rank }) => rank !== null && rank < tooLow);
  const steps = best.map(({ rank, entrant, points }) => {
    const medal = h("span", { class: "projector-medal", "data-rank": rank }, String(rank));
    const score = h("span", { class: "ui-muted" }, t("tour.points.count", { points: pointsText(points), n: points }));
    return h("li", {}, medal, h("bdi", {}, nameOf(view, entrant)), score);
  });
  return [
    h(
      "div",
      { class: "projector-best" },
      h("h2", {}, t("tour.live.best")),
      h("ul", { class: "projector-podium" }, ...steps),
    ),
  ];
}

/** @type {import("../router.js").Page} */
export default async function projectorPage({ params: [code], signal }) {
  await loadTexts("tournament");
  const page = h("div", {}, loadingPage());
  const [heading, join] = [h("div", { class: "tournament-heading" }), h("div", { class: "projector-join" })];
  const [centre, side] = [h("section", { class: "projector-centre" }), h("section", { class: "projector-ranking" })];
  const screen = h(
    "div",
    { class: "projector", "data-root-class": "projector-has-screen" },
    heading,
    join,
    centre,
    side,
  );
  const miniBoards = new MiniBoards(drawSoon, signal);
  /** @type {TournamentView | null} */
  let view = null;
  let [pageIndex, paused, frame, paged] = [0, false, 0, false];

  /**
   * @template Item
   * @param {Item[]} items
   * @param {number} fit
   */
  function currentPage(items, fit) {
    const pages = Math.ceil(items.length / fit) || 1;
    paged ||= pages > 1;
    const start = (pageIndex % pages) * fit;
    return { shown: items.slice(start, start + fit), which: pages > 1 ? ` (${(pageIndex % pages) + 1}/${pages})` : "" };
  }

  /** @param {TournamentView} view */
  function names(view) {
    const { shown, which } = currentPage(alphabetical(view), FIT.names);
    const items = shown.map(({ entrant, claimed }) =>
      h("li", { class: claimed && "projector-here" }, h("bdi", {}, nameOf(view, entrant))),
    );
    return [
      h("h2", {}, t("tour.entrants.count", { n: view.entered }) + which),
      h("ul", { class: "projector-names" }, ...items),
    ];
  }

  /** @param {TournamentView} view */
  function boards(view) {
    const { round, boards: all } = view.rounds[view.rounds.length - 1];
    const { shown, which } = currentPage(all, FIT.boards);
    // Watching one's own board would count as arriving at it, and could start its clock.
    const others = shown.filter(({ entrants }) => view.you === null || !entrants.includes(view.you));
    miniBoards.watch(
      others.flatMap(({ room, result, progress }) => (room && (result || progress?.started) ? [room] : [])),
    );
    const items = shown.map((board) => {
      const mini = miniBoards.draw(board.room);
      const classes = mini ? "tournament-pairing" : "tournament-pairing projector-names-only";
      return h("li", { class: classes, "data-state": boardState(board) }, ...boardLines(view, board), mini);
    });
    return [h("h2", {}, roundName(view, round) + which), h("ul", { class: "tournament-pairings" }, ...items)];
  }

  function draw() {
    frame = 0;
    if (!view || signal.aborted) return;
    const stage = !view.rounds.length ? "entering" : view.status === "finished" ? "finished" : "playing";
    screen.dataset.stage = stage;
    paged = false;
    if (stage !== "playing") miniBoards.watch([]);
    patch(centre, ...{ entering: names, playing: boards, finished: podium }[stage](view));
    const { shown, which } = currentPage(stage === "entering" ? [] : ranked(view), FIT.standings);
    patch(side, h("h2", {}, t("tour.standings") + which), standingsTable(view, shown));
    const pause = button(t("tour.live.pause"), togglePause);
    pause.setAttribute("aria-pressed", String(paused));
    const line = h("p", { class: "ui-muted" }, `${statusText(view)} · ${settingsText(view)}`);
    patch(heading, h("h1", {}, view.settings.name), line, paged && pause);
  }

  /** Draws at most once an animation frame, since sixteen games send many updates. */
  function drawSoon() {
    if (!frame) frame = requestAnimationFrame(draw);
  }

  function togglePause() {
    paused = !paused;
    draw();
  }

  /** @param {TournamentView} next */
  function onView(next) {
    if (!view) {
      fill(page, screen);
      invitation(next.tournament).then((parts) => fill(join, ...parts));
    } else if (statusText(next) !== statusText(view)) {
      announce(statusText(next));
      pageIndex = 0;
    }
    view = next;
    setTitle(view.settings.name);
    draw();
  }

  const timer = setInterval(() => {
    if (paged && !paused) pageIndex += 1;
    drawSoon();
  }, PAGE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  /** @param {Parameters<typeof unavailablePage>[0]} cause */
  function onLost(cause) {
    view = null;
    miniBoards.watch([]);
    fill(page, unavailablePage(cause));
  }
  follow(code, { onView, onLost }, signal);
  return page;
}
