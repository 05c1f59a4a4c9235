// `review/GAME`. The board shows the position before the move discussed, so that a better one can be tried.

/** @import { Replay, Report } from "protocol" */

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { Board } from "../board/board.js";
import { otherSeat, SEATS } from "../board/holes.js";
import { fill, h, setText } from "../dom.js";
import { resultText, sidesOf } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { icon } from "../icons.js";
import { refusalText } from "../net/errors.js";
import { playerId } from "../net/identity.js";
import { openRoom } from "../net/rooms.js";
import { Cursor } from "../replay/cursor.js";
import { loadReplay } from "../replay/load.js";
import { messagePage, navigate, throwIfLeft } from "../router.js";
import { settings } from "../settings.js";
import { replaceAddress } from "../ui/address.js";
import { askCoach } from "./ask.js";
import { commentLines, gradeText, isMistake, moveTitle, summaryText } from "./comment.js";
import { Graph, graphSentences } from "./graph.js";
import { CoachLayout, legend, noteTitle } from "./layout.js";
import { analysisPath } from "./links.js";
import { leadText } from "./text.js";

class ReviewView {
  #cursor;
  #sides;
  #layout;
  #graph;
  #stepTools;
  /** @type {Report} */
  #report;
  /** Why the coach refused, or "". */
  #refusal = "";
  #summary = h("p", { class: "ui-muted" });
  #moments = h("ol", { class: "coach-moments" });
  #sentences = h("ul");

  /**
   * @param {Replay} replay
   * @param {AbortSignal} signal
   */
  constructor(replay, signal) {
    const { record } = replay;
    const board = new Board({ signal });
    const cursor = new Cursor(replay, board);
    this.#cursor = cursor;
    this.#report = { comments: [], moments: [], left: cursor.total + 1 };
    this.#sides = sidesOf(record, SEATS.find((seat) => record.players[seat].id === playerId()) ?? null);
    this.#layout = new CoachLayout(
      board,
      t("review.title", { a: this.#sides.names[0], b: this.#sides.names[1] }),
      signal,
    );
    this.#graph = new Graph(cursor.total, (ply) => cursor.goTo(ply));
    this.#stepTools = this.#layout.stepping((by) => cursor.goTo(cursor.ply + by));
    this.element = this.#layout.element;
    this.element.classList.add("coach-review");
    this.#layout.main.append(this.#graph.element);
    this.#layout.setSides(this.#sides);
    this.#fillMore();

    const linked = Number.parseInt(location.hash.slice(1), 10);
    cursor.goTo(Number.isNaN(linked) ? cursor.total : linked, { jump: true });
    this.#drawReport();
    cursor.moved.on(() => {
      this.#drawPly();
      this.#layout.readAloud();
      replaceAddress(`review/${record.game}#${cursor.ply}`, signal);
    });
    this.#ask(record.game, signal);
  }

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  #ask(game, signal) {
    /** @param {import("protocol").ServerMessage} message */
    const onMessage = (message) => {
      if (message.type !== "review" || message.game !== game) return false;
      this.#report = message.report;
      this.#refusal = "";
      this.#drawReport();
      if (!message.report.left) announce(`${t("review.ready")} ${this.#summary.textContent}`);
      return !message.report.left;
    };
    /** @param {string} why */
    const onRefused = (why) => {
      if (why !== this.#refusal) announce(why);
      this.#refusal = why;
      this.#drawReport();
    };
    askCoach({ type: "review", game }, { onMessage, onRefused }, signal);
  }

  #fillMore() {
    const { record } = this.#cursor.replay;
    const analyse = () => {
      const { position, turn } = this.#cursor.position;
      navigate(analysisPath(record.variant, position, turn === otherSeat(this.#sides.bottom)));
    };
    const flip = () => {
      this.#sides = { ...this.#sides, bottom: otherSeat(this.#sides.bottom) };
      this.#layout.setSides(this.#sides);
      this.#drawReport();
    };
    fill(
      this.#layout.more,
      h("h2", {}, t("review.moments")),
      this.#summary,
      this.#moments,
      h(
        "div",
        { class: "coach-actions" },
        h("button", { class: "ui-button", onclick: analyse }, icon("analyse"), t("analysis.title")),
        h("button", { class: "ui-button", onclick: flip }, icon("flip"), t("replay.flip")),
        h("a", { class: "ui-button", href: `g/${record.game}` }, icon("history"), t("review.replay")),
      ),
      h("details", {}, h("summary", {}, t("graph.words")), this.#sentences),
      legend(),
    );
  }

  #drawReport() {
    const [report, cursor] = [this.#report, this.#cursor];
    this.#graph.draw(report, this.#sides);
    this.element.dataset.left = String(report.left);
    setText(this.#summary, this.#refusal || summaryText(report, cursor.total));
    fill(this.#sentences, ...graphSentences(report, this.#sides).map((line) => h("li", {}, line)));
    // Listed only once they are final, so that no button vanishes as it is pressed.
    const moments = (report.left ? [] : report.moments).map((ply) => {
      const comment = report.comments[ply];
      const show = () => {
        cursor.goTo(ply, { jump: true });
        scrollTo(0, 0);
      };
      const attributes = { class: "ui-button", "data-tone": comment.verdict?.grade, "data-ply": ply, onclick: show };
      const title = h("span", {}, moveTitle(this.#sides, ply, cursor.replay.plies[ply].steps));
      return h("li", {}, h("button", attributes, title, " ", h("span", { class: "ui-tag" }, gradeText(comment))));
    });
    fill(this.#moments, ...moments);
    this.#drawPly();
  }

  #drawPly() {
    const [layout, sides, { ply, total, position, replay }] = [this.#layout, this.#sides, this.#cursor];
    const [comment, next] = [this.#report.comments[ply], replay.plies[ply]?.steps];
    const status = h("p", {}, this.#summary.textContent);
    const lead = comment ? leadText(sides, comment.lead) : "";
    if (next && comment) layout.say(comment.verdict?.grade ?? "", ...commentLines(sides, ply, next, comment));
    else if (next) layout.say("", noteTitle(moveTitle(sides, ply, next)), status);
    else {
      const { result, stores } = replay.record;
      const unplayed = position.turn !== null && h("p", { class: "ui-muted" }, lead);
      layout.say("", result && noteTitle(resultText(sides, result, stores)), status, unplayed);
    }
    layout.setTurn(position.turn);
    layout.showValues(position.turn, comment?.advice?.choices ?? [], isMistake(comment) ? next?.pit : undefined);
    const place = next ? t("graph.before", { n: ply + 1, total }) : t("graph.end");
    this.#graph.setPly(ply, `${place} ${position.turn === null ? "" : lead}`.trim());
    for (const button of this.#moments.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.dataset.ply === String(ply)));
    }
    this.#drawTools();
  }

  #drawTools() {
    const cursor = this.#cursor;
    const { game, variant, players } = cursor.replay.record;
    const { moments } = this.#report;
    const nextMoment = () => cursor.goTo(moments.find((ply) => ply > cursor.ply) ?? moments[0], { jump: true });
    const level = players.find(({ bot }) => bot)?.bot ?? settings.level;
    const tryAgain = () => openRoom({ type: "play_bot", variant, level, from: { game, ply: cursor.ply } });
    const isOver = cursor.position.turn === null;
    this.#layout.toolbar.set([
      ...this.#stepTools(cursor.ply === 0, cursor.ply === cursor.total),
      {
        id: "moment",
        icon: "moment",
        label: t("review.next"),
        run: nextMoment,
        repeats: true,
        disabled: !moments.length,
      },
      { id: "try", icon: "bot", label: t("review.try"), run: tryAgain, primary: true, disabled: isOver },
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
