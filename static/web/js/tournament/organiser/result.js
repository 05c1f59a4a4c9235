// Entering or correcting one board's result.

/** @import { BoardResult, BySeat, Seat, TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { announce } from "../../announce.js";
import { SEATS } from "../../board/holes.js";
import { h } from "../../dom.js";
import { pointsText } from "../../format.js";
import { t } from "../../i18n.js";
import { form, labelled, select } from "../../ui/form.js";
import { nameOf, resultText, scoreText, sideTexts } from "../text.js";
import { canReplay } from "../view.js";
import { choiceDialog } from "./dialogs.js";

/**
 * The scores at which a match is won: the winner has just passed half of the sets.
 * @param {number} sets
 * @returns {BySeat<number>[]}
 */
function winningScores(sets) {
  /** @type {BySeat<number>[]} */
  const scores = [];
  for (const won of [sets / 2 + 0.5, sets / 2 + 1]) {
    for (let lost = won % 1; won + lost <= sets; lost++) scores.push([won, lost]);
  }
  return scores;
}

/**
 * @param {OrganiserSession} session
 * @param {number} round
 * @param {number} number The board's number.
 */
export function enterResult(session, round, number) {
  const { view } = session;
  /** @param {TournamentView} frame */
  const boardIn = ({ rounds }) => rounds[round - 1]?.boards.find((other) => other.board === number);
  const board = boardIn(view);
  if (!board) return;
  const { sets, format } = view.settings;
  const names = board.entrants.map((entrant) => nameOf(view, entrant));
  const canClear = board.result && round === view.rounds.length && canReplay(view, board);
  const title = t("tour.board.number", { n: number });

  /** @param {BoardResult | null} result */
  const set = async (result) => {
    await session.setResult(round, board, result);
    const sides = sideTexts({ ...board, result, progress: undefined }).map((text, seat) => `${names[seat]} ${text}`);
    session.afterwards(() => announce(`${title}: ${sides.join(", ")}`));
  };
  /** @type {(a: number, b: number) => () => Promise<void>} */
  const played = (a, b) => () => set({ kind: "played", sets: [a, b] });
  /** @type {(a: boolean, b: boolean) => () => Promise<void>} */
  const absent = (a, b) => () => set({ kind: "forfeit", absent: [a, b] });

  choiceDialog(
    session,
    title,
    (choice, close) => {
      /** @param {Seat} seat */
      function wins(seat) {
        const legend = t("result.won.other", { name: names[seat] });
        /** @type {(label: string, score: BySeat<number>) => HTMLElement} */
        const win = (label, score) => choice(label, played(score[seat], score[1 - seat]), "ui-primary");
        if (sets === 1) return win(legend, [1, 0]);
        const buttons = winningScores(sets).map((score) => win(scoreText(score), score));
        return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "form-buttons" }, ...buttons));
      }
      // A knockout's match may have gone on past its sets.
      const steps = Array.from({ length: 2 * (format === "knockout" ? sets + 4 : sets) + 1 }, (_, i) => i / 2);
      const before = board.result?.kind === "played" ? board.result.sets : (board.progress?.sets ?? [0, 0]);
      const fields = SEATS.map((seat) =>
        select(
          steps.map((n) => [n, pointsText(n)]),
          before[seat],
        ),
      );
      const save = () => played(Number(fields[0].value), Number(fields[1].value))().then(close);
      const pair = h("div", { class: "form-pair" }, ...SEATS.map((seat) => labelled(names[seat], fields[seat])));
      return [
        board.result &&
          h("p", { class: "tournament-place" }, t("tour.result.current", { result: resultText(view, board) })),
        board.room && !board.result && h("p", { class: "ui-note" }, t("tour.result.stops")),
        ...SEATS.map(wins),
        format !== "knockout" && choice(t("result.draw"), played(sets / 2, sets / 2)),
        h(
          "details",
          { class: "form-details" },
          h("summary", {}, t("tour.result.no_show")),
          h(
            "div",
            { class: "ui-stack" },
            ...SEATS.map((seat) =>
              choice(t("tour.result.absent", { name: names[seat] }), absent(seat === 0, seat === 1)),
            ),
            choice(t("tour.result.neither"), absent(true, true)),
          ),
        ),
        (sets > 1 || format === "knockout") &&
          h(
            "details",
            { class: "form-details" },
            h("summary", {}, t("tour.result.other")),
            form(t("tour.save"), save, pair),
          ),
        canClear && choice(t("tour.result.clear"), () => set(null), "form-danger"),
        board.room && h("a", session.linkTo(`r/${board.room}`), t("tour.watch")),
      ];
    },
    (now) => String(boardIn(now)?.entrants) === String(board.entrants),
  );
}
