// `review/GAME`. The board shows the position before the move discussed. The main button leads through the main
// mistake, the better move and something done well, and then on to practice.

/** @import { Replay, Seat, ServerMessage } from "protocol" */
/** @import { Tool } from "../game/toolbar.js" */
/** @import { Reviewed } from "./comment.js" */

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { Board } from "../board/board.js";
import { otherSeat, SEATS } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { resultText, sidesOf } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { playOwnRung, playRung } from "../learn/play.js";
import { fetchProgress } from "../learn/progress.js";
import { lastOf } from "../lists.js";
import { refusalText } from "../net/errors.js";
import { playerId } from "../net/identity.js";
import { Cursor } from "../replay/cursor.js";
import { loadReplay } from "../replay/load.js";
import { messagePage, navigate, throwIfLeft } from "../router.js";
import { replaceAddress } from "../ui/address.js";
import { askCoach } from "./ask.js";
import { betterPit, betterWords, isMistake, moveNote, reasonAt, whyText } from "./comment.js";
import { Graph, graphSentences } from "./graph.js";
import { CoachLayout, legend, noteTitle } from "./layout.js";
import { analysisPath, practicePath } from "./links.js";
import { takeawayLists } from "./takeaways.js";
import { leadText } from "./text.js";

class ReviewView {
  #cursor;
  #layout;
  #graph;
  #stepTools;
  /** @type {Reviewed} */
  #review;
  /** @type {Seat} Whose review it is: the viewer's, or else the loser's. */
  #subject;
  /** Whether a link or the player has chosen a move. Until then the page waits to open on the main mistake. */
  #isPlaced = false;
  #sawPraise = false;
  #hasPractice = false;
  /** Why the coach refused, or "". */
  #refusal = "";
  #takeaways = h("div", { class: "ui-stack" });
  #sentences = h("ul");
  #tryLabel = h("span");
  #tryButton = h("button", { class: "ui-button", onclick: () => this.#tryAgain() }, icon("bot"), this.#tryLabel);

  /**
   * @param {Replay} replay
   * @param {AbortSignal} signal
   */
  constructor(replay, signal) {
    const { record } = replay;
    const board = new Board({ signal });
    const cursor = new Cursor(replay, board);
    const sides = sidesOf(record, SEATS.find((seat) => record.players[seat].id === playerId()) ?? null);
    const layout = new CoachLayout(board, t("review.title", { a: sides.names[0], b: sides.names[1] }), signal);
    this.#cursor = cursor;
    this.#layout = layout;
    this.#review = { replay, sides, report: { comments: [], moments: [], left: cursor.total + 1 }, debrief: null };
    this.#subject = sides.you ?? otherSeat(record.result?.winner ?? 1);
    this.#graph = new Graph(cursor.total, (ply) => cursor.goTo(ply, { jump: Boolean(layout.line) }));
    this.#stepTools = layout.stepping((by) => (layout.line ? layout.line.step(by) : cursor.goTo(cursor.ply + by)));
    this.element = layout.element;
    this.element.classList.add("coach-review", "coach-valued");
    layout.setSides(sides);
    this.#fillMore();

    const linked = Number.parseInt(location.hash.slice(1), 10);
    this.#isPlaced = !Number.isNaN(linked);
    cursor.goTo(linked || 0, { jump: true });
    this.#drawReport();
    cursor.moved.on(() => {
      this.#isPlaced = true;
      this.#sawPraise ||= cursor.ply === this.#takeaway?.well_done?.ply;
      layout.closeLine();
      this.#drawPly();
      layout.readAloud();
      replaceAddress(`review/${record.game}#${cursor.ply}`, signal);
    });
    this.#ask(record.game, signal);
  }

  get #takeaway() {
    return this.#review.debrief?.takeaways[this.#subject];
  }

  /** @param {number} ply */
  #jumpTo(ply) {
    this.#cursor.goTo(ply, { jump: true });
  }

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  #ask(game, signal) {
    /** @param {ServerMessage} message */
    const onMessage = (message) => {
      if (message.type !== "review" || message.game !== game) return false;
      const { report, debrief } = message;
      Object.assign(this.#review, { report, debrief });
      this.#refusal = "";
      this.#drawReport();
      if (!report.left) this.#onReady();
      return !report.left;
    };
    /** @param {string} why */
    const onRefused = (why) => {
      if (why !== this.#refusal) announce(why);
      this.#refusal = why;
      this.#drawReport();
    };
    askCoach({ type: "review", game }, { onMessage, onRefused }, signal);
  }

  async #onReady() {
    const { sides, replay } = this.#review;
    announce(t("review.ready"));
    if (!this.#isPlaced) this.#jumpTo(this.#takeaway?.mistakes[0] ?? this.#takeaway?.well_done?.ply ?? 0);
    if (sides.you === null) return;
    // Without it the way on is the learning page, which offers practice too.
    const progress = await fetchProgress(replay.record.variant).catch(() => null);
    this.#hasPractice = Boolean(progress?.practice.due);
    this.#drawTools();
  }

  #fillMore() {
    const { record } = this.#review.replay;
    const analyse = () => {
      const { position, move } = this.#layout.line ?? this.#cursor;
      navigate(analysisPath(record.variant, position, this.#review.sides.bottom, move));
    };
    const flip = () => {
      const { sides } = this.#review;
      this.#review.sides = { ...sides, bottom: otherSeat(sides.bottom) };
      this.#layout.setSides(this.#review.sides);
      this.#drawReport();
    };
    fill(
      this.#layout.more,
      this.#graph.element,
      this.#takeaways,
      h(
        "div",
        { class: "coach-actions" },
        this.#tryButton,
        h("button", { class: "ui-button", onclick: analyse }, icon("analyse"), t("analysis.title")),
        h("button", { class: "ui-button", onclick: flip }, icon("flip"), t("replay.flip")),
        h("a", { class: "ui-button", href: `g/${record.game}` }, icon("history"), t("review.replay")),
      ),
      h("details", {}, h("summary", {}, t("graph.words")), this.#sentences),
      legend(),
    );
  }

  /** The server seats a player as the side to move, so this is their own next move, or else their last. */
  get #plyToTry() {
    const { replay, sides } = this.#review;
    const turns = [replay.start, ...replay.plies.map(({ after }) => after)].map(({ turn }) => turn);
    const own = turns.flatMap((turn, ply) => (turn !== null && turn === (sides.you ?? turn) ? [ply] : []));
    const ply = own.find((it) => it >= this.#cursor.ply) ?? lastOf(own);
    return ply === undefined ? null : { ply, seat: turns[ply] ?? 0 };
  }

  #tryAgain() {
    const { game, variant, players } = this.#review.replay.record;
    const rung = players.find((player) => player.rung)?.rung;
    const from = { game, ply: this.#plyToTry?.ply ?? 0 };
    if (rung) playRung(variant, rung, from);
    else playOwnRung(variant, from);
  }

  #drawReport() {
    const { report, sides, debrief } = this.#review;
    this.#graph.draw(report, sides, debrief?.takeaways.flatMap(({ mistakes }) => mistakes) ?? []);
    this.element.dataset.left = String(report.left);
    fill(this.#sentences, ...graphSentences(report, sides).map((line) => h("li", {}, line)));
    /** @param {number} ply */
    const show = (ply) => {
      this.#jumpTo(ply);
      this.#layout.toolbar.element.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    fill(this.#takeaways, ...takeawayLists(this.#review, this.#subject, show));
    if (!this.#layout.line) this.#drawPly();
  }

  #drawPly() {
    const [layout, review, { ply, total, position }] = [this.#layout, this.#review, this.#cursor];
    const { replay, sides, report } = review;
    const comment = this.#isPlaced ? report.comments[ply] : undefined;
    const lead = comment && position.turn !== null ? leadText(sides, comment.lead) : "";
    const working = report.left ? t("review.working", { done: total + 1 - report.left, total: total + 1 }) : "";
    const status = (this.#refusal || working) && h("p", {}, this.#refusal || working);
    if (this.#isPlaced && ply < total) layout.say(...moveNote(review, ply), status);
    else {
      const { result, stores } = replay.record;
      layout.say("", result && noteTitle(resultText(sides, result, stores)), status, lead && h("p", {}, lead));
    }
    layout.setTurn(position.turn);
    const marks = isMistake(review, ply) && { mistake: replay.plies[ply].steps.pit, better: betterPit(review, ply) };
    layout.showValues(position.turn, comment?.advice?.choices ?? [], marks || {});
    const place = ply < total ? t("graph.before", { n: ply + 1, total }) : t("graph.end");
    this.#graph.setPly(ply, `${place} ${lead}`.trim());
    for (const button of this.#takeaways.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.dataset.ply === String(ply)));
    }
    const toTry = this.#plyToTry;
    this.#tryButton.hidden = !toTry;
    const name = sides.names[toTry?.seat ?? 0];
    setText(this.#tryLabel, sides.you === null ? t("review.try.as", { name }) : t("review.try"));
    this.#drawTools();
  }

  /** @param {"played" | "better"} which */
  #watch(which) {
    const [layout, review, { ply, position }] = [this.#layout, this.#review, this.#cursor];
    const reason = reasonAt(review, ply);
    if (!reason) return;
    const title = noteTitle(t("watch.title", { pit: reason[which][0].steps.pit }));
    const line = layout.openLine(position, reason[which], which === "played" ? reason.cause : null);
    if (which === "played") layout.say("wrong", title, h("p", {}, whyText(review, ply)));
    else layout.say("best", title, h("p", {}, ...betterWords(review, ply)));
    layout.readAloud();
    line.moved.on(() => this.#drawTools());
    line.playFromStart();
  }

  /** @returns {Pick<Tool, "icon" | "label" | "run"> | null} What the main button does. */
  get #nextStep() {
    const [{ line }, { sides, replay, report }] = [this.#layout, this.#review];
    const [reason, praise] = [reasonAt(this.#review, this.#cursor.ply), this.#takeaway?.well_done];
    if (reason && !line) return { icon: "play", label: t("watch.show"), run: () => this.#watch("played") };
    if (reason && line?.replay.plies === reason.played) {
      const { pit } = reason.better[0].steps;
      return { icon: "play", label: t("watch.pit", { pit }), run: () => this.#watch("better") };
    }
    if (report.left || sides.you === null) return null;
    if (line && praise && !this.#sawPraise) {
      return { icon: "check", label: t("review.praise"), run: () => this.#jumpTo(praise.ply) };
    }
    return this.#hasPractice
      ? { icon: "puzzle", label: t("review.practise"), run: () => navigate(practicePath(replay.record.variant)) }
      : { icon: "learn", label: t("coach.onward"), run: () => navigate("learn") };
  }

  #drawTools() {
    const [{ line, toolbar }, { ply }, next] = [this.#layout, this.#cursor, this.#nextStep];
    const shown = line ?? this.#cursor;
    const mistakes = this.#takeaway?.mistakes ?? [];
    const nextMistake = () => this.#jumpTo(mistakes[(mistakes.indexOf(ply) + 1) % mistakes.length]);
    const hasOther = mistakes.some((mistake) => mistake !== ply);
    toolbar.set([
      ...this.#stepTools(shown.ply === 0, shown.ply === shown.total),
      line
        ? { id: "moment", icon: "close", label: t("watch.leave"), run: () => this.#jumpTo(ply) }
        : hasOther && { id: "moment", icon: "moment", label: t("review.next"), run: nextMistake },
      next !== null && { id: "lead", primary: true, ...next },
    ]);
  }
}

/** @type {import("../router.js").Page} */
export default async function reviewPage({ params: [game], signal }) {
  try {
    const [replay] = await Promise.all([loadReplay(game), loadTexts("coach"), loadTexts("replay")]);
    throwIfLeft(signal);
    if (!replay.record.result) return messagePage(t("replay.running"), t("review.unfinished"));
    return new ReviewView(replay, signal).element;
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === "game_not_found")) throw error;
    return messagePage(t("room.missing"), refusalText(error.refusal));
  }
}
