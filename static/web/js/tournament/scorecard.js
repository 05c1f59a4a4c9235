// How a rank was worked out. The server says what each round gave, so the page has no copy of the tie-breaks.

/** @import { EntrantView, ScoreLine, TournamentView } from "protocol" */
/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";
import { pointsText } from "../format.js";
import { t } from "../i18n.js";
import { failureText } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { patch } from "../ui/patch.js";
import { follow } from "./following.js";
import { columnHeading } from "./shared.js";
import { figureText, nameOf, namesText, pointsCount, ranked, roundName } from "./text.js";
import { entrantOf, firstDifference, rankIn, schoolsIn } from "./view.js";

/** Those who share a rank are counted and not named, if there are more. */
const MAX_NAMED = 4;

/** @type {(category: string | null, rank: number, points: number) => HTMLElement} */
function placeLine(category, rank, points) {
  const parts = [category, t("tour.rank.number", { rank }), pointsCount(points)];
  return h("p", { class: "tournament-place" }, parts.filter(Boolean).join(" · "));
}

/** @type {(text: string) => HTMLElement} */
const note = (text) => h("p", { class: "ui-note" }, text);

/**
 * Opens a dialog that keeps up with the tournament, and closes once `build` returns nothing.
 * @param {TournamentView} first
 * @param {string} title
 * @param {(view: TournamentView, redraw: () => void) => Child[] | undefined} build
 * @param {AbortSignal} signal
 */
function liveDialog(first, title, build, signal) {
  const body = h("div", { class: "ui-stack tournament-scorecard" }, t("common.loading"));
  const dialog = openDialog(title, signal, body);
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  let latest = first;
  function draw(view = latest) {
    latest = view;
    const content = build(view, draw);
    if (content) patch(body, ...content);
    else dialog.close();
  }
  if (!first.brief) draw();
  follow(first.tournament, { onView: draw, onLost: () => dialog.close() }, open.signal);
}

/**
 * What sets an entrant apart from the next above and the next below.
 * @param {TournamentView} view
 * @param {EntrantView} one
 * @param {string | null} category
 */
function comparisons(view, one, category) {
  const all = ranked(view, category).filter(({ rank }) => rank !== null);
  const level = all.filter(({ rank }) => rank === one.rank);
  const others = level.flatMap(({ entrant }) => (entrant === one.entrant ? [] : entrant));
  /** @type {(side: "behind" | "ahead", other?: EntrantView) => string} */
  function against(side, other) {
    if (!other) return "";
    const [name, difference] = [nameOf(view, other.entrant), firstDifference(view, one, other)];
    // In a knockout, whoever is still in is ahead of one who is out, whatever their figures.
    if (!difference || difference.values[0] > difference.values[1] !== (side === "ahead")) {
      return t(`tour.card.${side}.knockout`, { name });
    }
    const [own, theirs] = difference.values.map((value) => figureText(difference.by, value));
    return t(`tour.card.${side}`, { name, by: t(`tour.${difference.by}`), own, theirs });
  }
  const names = others.length > MAX_NAMED ? t("tour.card.others", { n: others.length }) : namesText(view, others);
  const first = all.indexOf(level[0]);
  return [
    against("behind", all[first - 1]),
    others.length > 0 && t("tour.card.level", { names }),
    against("ahead", all[first + level.length]),
  ].map((text) => text && h("p", {}, text));
}

/**
 * @param {TournamentView} view
 * @param {ScoreLine[]} lines
 */
function linesTable(view, lines) {
  /** @type {Record<string, (line: ScoreLine) => number>} */
  const terms = {
    points: (line) => line.points,
    buchholz: (line) => line.weight,
    sonneborn_berger: (line) => line.weight * line.points,
    sets: (line) => line.sets,
  };
  const columns = /** @type {const} */ (["points", ...view.tie_breaks]).filter((name) => name in terms);
  /** @param {ScoreLine[]} some */
  const sums = (some) =>
    columns.map((name) =>
      h(
        "td",
        {},
        figureText(
          name,
          some.reduce((sum, line) => sum + terms[name](line), 0),
        ),
      ),
    );
  const rows = lines.map((line) => {
    const { round, kind, opponent } = line;
    const how = kind !== "played" && h("small", {}, t(`tour.line.${kind}`));
    const who = opponent === null ? [] : [h("bdi", {}, nameOf(view, opponent)), " "];
    return h("tr", {}, h("td", {}, String(round ?? "–")), h("th", { scope: "row" }, ...who, how), ...sums([line]));
  });
  const head = ["tour.column.round", "tour.card.opponent"].map((key) => h("th", { scope: "col" }, t(key)));
  return h(
    "table",
    { class: "tournament-standings", tabindex: 0, "aria-label": t("tour.tab.rounds") },
    h("thead", {}, h("tr", {}, ...head, ...columns.map(columnHeading))),
    h("tbody", {}, ...rows),
    h("tfoot", {}, h("tr", {}, h("td"), h("th", { scope: "row" }, t("tour.card.total")), ...sums(lines))),
  );
}

/**
 * The rules that these lines have met.
 * @param {TournamentView} view
 * @param {EntrantView} one
 * @param {ScoreLine[]} lines
 */
function rules(view, one, lines) {
  const { by_the_book, tie_breaks, settings } = view;
  const isSwiss = by_the_book && settings.format === "swiss";
  /** @param {ScoreLine} line */
  const isAdjusted = ({ kind, opponent, weight }) => kind === "played" && entrantOf(view, opponent)?.points !== weight;
  const isUnplayed = (/** @type {ScoreLine} */ { kind }) => kind !== "played" && kind !== "unfinished";
  const encounters = one.direct_encounter?.map(pointsText).join(" / ");
  return [
    !tie_breaks.length && t("tour.standings.knockout"),
    encounters && t("tour.card.direct_encounter", { points: encounters }),
    tie_breaks.includes("buchholz") && t("tour.card.buchholz"),
    tie_breaks.includes("sonneborn_berger") && t("tour.card.sonneborn_berger"),
    isSwiss && lines.some(isUnplayed) && t("tour.card.unplayed", { half: pointsText(view.rounds.length / 2) }),
    isSwiss && lines.some(isAdjusted) && t("tour.card.adjusted"),
    lines.some(({ kind }) => kind === "annulled") && t("tour.card.annulled"),
    !by_the_book && t("tour.card.earlier"),
  ].map((text) => text && note(text));
}

/**
 * @param {TournamentView} view
 * @param {EntrantView} one
 * @param {string | null} category
 * @param {ScoreLine[]} lines
 */
function summary(view, one, category, lines) {
  const rank = rankIn(one, category);
  if (rank === null) return [h("p", {}, t("tour.card.unranked"))];
  const reached = one.status === "eliminated" && lines.filter(({ kind }) => kind !== "unpaired").pop()?.round;
  return [
    placeLine(category, rank, one.points),
    reached ? h("p", {}, t("tour.card.out", { round: roundName(view, reached) })) : null,
    ...comparisons(view, one, category),
  ];
}

/**
 * @param {TournamentView} first
 * @param {number} entrant
 * @param {string | null} category Among whom they are ranked.
 * @param {AbortSignal} signal
 */
export function explainRank(first, entrant, category, signal) {
  /** @type {ScoreLine[]} */
  let lines = [];
  let [asked, failure] = ["", ""];
  /** @type {Parameters<typeof liveDialog>[2]} */
  function build(view, redraw) {
    const one = entrantOf(view, entrant);
    if (!one || one.status === "removed") return;
    // The lines are fetched again only when the figures that they add up to have changed.
    const figures = JSON.stringify([one, view.rounds.length, view.status]);
    if (figures !== asked) {
      asked = figures;
      const answered = connection.request({ type: "scorecard", tournament: view.tournament, entrant }).then(
        (answer) => ([lines, failure] = [answer.lines, ""]),
        (error) => (failure = failureText(error)),
      );
      answered.then(() => redraw());
    }
    return [
      ...summary(view, one, category, lines),
      failure && h("p", { class: "form-error", role: "alert" }, failure),
      ...(lines.length ? [linesTable(view, lines), ...rules(view, one, lines)] : []),
    ];
  }
  liveDialog(first, nameOf(first, entrant), build, signal);
}

/**
 * Only the organiser is told which pupils are a school's.
 * @param {TournamentView} first
 * @param {string} name
 * @param {string | null} category
 * @param {AbortSignal} signal
 */
export function explainSchool(first, name, category, signal) {
  /** @param {TournamentView} view */
  function build(view) {
    const school = schoolsIn(view, category).find((other) => other.school === name);
    if (!school) return;
    const { rank, points, counted } = school;
    const team = ranked(view, category).filter((one) => one.school === name);
    /** @param {EntrantView} one */
    const item = (one) => {
      const figures = `${t("tour.rank.number", { rank: rankIn(one, category) ?? "–" })} · ${pointsCount(one.points)}`;
      return h("li", {}, h("bdi", {}, nameOf(view, one.entrant)), `: ${figures}`);
    };
    return [
      placeLine(category, rank, points),
      h("p", {}, t("tour.card.school", { n: counted })),
      team.length > 0 && h("ol", {}, ...team.slice(0, counted).map(item)),
      note(t("tour.schools.key", { n: view.school_rules.counted })),
    ];
  }
  liveDialog(first, name, build, signal);
}
