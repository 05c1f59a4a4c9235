// The page for the classroom's screen. Nobody scrolls it, so what doesn't fit is shown a page at a time.

/** @import { TournamentView } from "protocol" */
/** @import { Table } from "./view.js" */

import { announce } from "../announce.js";
import { fill, h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { isLoopback, publicLink } from "../net/links.js";
import { loadingPage, setTitle } from "../router.js";
import { button } from "../ui/form.js";
import { MiniBoards } from "../ui/mini-boards.js";
import { patch } from "../ui/patch.js";
import { qrCode } from "../ui/share.js";
import { LAST_MEDAL } from "./awards.js";
import { follow } from "./following.js";
import { boardLines, boardState } from "./pairings.js";
import { takeKey } from "./saved-links.js";
import { typedAddress, unavailablePage } from "./shared.js";
import { rowsOf, standingsTable } from "./standings.js";
import { alphabetical, codeText, nameOf, pointsCount, roundName, settingsText, statusText, tableName } from "./text.js";
import { tablesOf } from "./view.js";
import { boardGrid, FIT, standingsZoom } from "./zoom.js";

const PAGE_MS = 10_000;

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

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} fit
 */
function inPages(items, fit) {
  const count = Math.ceil(items.length / fit) || 1;
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, i) => ({
    shown: items.slice(i * size, (i + 1) * size),
    which: count > 1 ? ` (${i + 1}/${count})` : "",
    size,
  }));
}

/**
 * @param {TournamentView} view
 * @param {Table} table
 */
function podium(view, table) {
  const all = rowsOf(view, table);
  // Those who share a place are all shown, or none of them.
  const tooLow = Math.min(LAST_MEDAL + 1, all[FIT.podium]?.rank ?? Infinity);
  const best = all.filter(({ rank }) => rank !== null && rank < tooLow);
  const steps = best.map(({ rank, name, points }) => {
    const medal = h("span", { class: "projector-medal", "data-rank": rank }, String(rank));
    return h("li", {}, medal, h("bdi", {}, name), h("span", { class: "ui-muted" }, pointsCount(points)));
  });
  const title = [t("tour.live.best"), table.category].filter(Boolean).join(" · ");
  return [h("div", { class: "projector-best" }, h("h2", {}, title), h("ul", { class: "projector-podium" }, ...steps))];
}

/** @param {TournamentView} view */
const standingsPages = (view) =>
  tablesOf(view).flatMap((table) => inPages(rowsOf(view, table), FIT.standings).map((page) => ({ table, ...page })));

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
  /** @type {ReturnType<typeof standingsPages>} Sorted once for each frame, and not at every move on a board. */
  let standings = [];
  let [pageIndex, paused, frame, paged] = [0, false, 0, false];

  /**
   * @template Item
   * @param {Item[]} pages
   */
  function current(pages) {
    paged ||= pages.length > 1;
    return pages[pageIndex % pages.length];
  }

  /** @param {Record<string, number>} sizes For the style sheet. */
  function setSizes(sizes) {
    for (const [name, size] of Object.entries(sizes)) screen.style.setProperty(`--${name}`, String(size));
  }

  /** @param {TournamentView} view */
  function names(view) {
    const { shown, which } = current(inPages(alphabetical(view), FIT.names));
    const items = shown.map(({ entrant, claimed, pupil }) =>
      h("li", { class: claimed && !pupil && "projector-here" }, h("bdi", {}, nameOf(view, entrant))),
    );
    return [
      h("h2", {}, t("tour.entrants.count", { n: view.entered }) + which),
      h("ul", { class: "projector-names" }, ...items),
    ];
  }

  /**
   * @param {TournamentView} view
   * @param {number} sideZoom
   */
  function boards(view, sideZoom) {
    const { round, boards: all } = view.rounds[view.rounds.length - 1];
    const { shown, which, size } = current(inPages(all, FIT.boards));
    setSizes(boardGrid(size, sideZoom));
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
    if (stage === "entering") patch(centre, ...names(view));
    else {
      const { table, shown, which } = current(standings);
      // The longest table sets the size, so that the boards keep still as the pages turn.
      const zoom = standingsZoom(Math.max(...standings.map(({ size }) => size)), stage === "finished");
      setSizes({ "standings-zoom": zoom, "standings-rows": shown.length });
      patch(centre, ...(stage === "playing" ? boards(view, zoom) : podium(view, table)));
      patch(side, h("h2", {}, tableName(table) + which), standingsTable(view, table, { rows: shown, plain: true }));
    }
    const pause = button(t("tour.live.pause"), togglePause);
    pause.setAttribute("aria-pressed", String(paused));
    const line = h("p", { class: "ui-muted" }, `${statusText(view)} · ${settingsText(view)}`);
    const aliases = view.for_classes && !view.organiser && h("p", { class: "ui-note" }, t("tour.live.aliases"));
    patch(heading, h("h1", {}, view.settings.name), line, aliases, paged && pause);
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
    standings = standingsPages(view);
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
  follow(code, { key: takeKey(), onView, onLost }, signal);
  return page;
}
