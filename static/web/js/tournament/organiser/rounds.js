// The rounds with their results, and the standings.

/** @import { BoardPairing } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { button, select } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { pairingList } from "../pairings.js";
import { Standings } from "../standings.js";
import { roundName } from "../text.js";
import { confirmChange } from "./dialogs.js";
import { downloadPairings, downloadStandings } from "./downloads.js";
import { printPairings, printStandings } from "./print.js";
import { enterResult } from "./result.js";

/** @param {OrganiserSession} session */
export function roundsTab(session) {
  const tab = h("section", { class: "ui-stack" });
  let [shown, started] = [0, 0];

  /** @param {BoardPairing} board */
  function resultButton({ board, result }) {
    const [round, label] = [shown, t(result ? "tour.result.correct" : "tour.result")];
    const named = { class: "ui-button", "aria-label": `${label}: ${t("tour.board.number", { n: board })}` };
    return h("button", { ...named, onclick: () => enterResult(session, round, board) }, label);
  }

  function picker() {
    const rounds = select(
      session.view.rounds.map(({ round }) => [round, roundName(session.view, round)]),
      shown,
    );
    rounds.setAttribute("aria-label", t("tour.round.shown"));
    rounds.dataset.key = String(started);
    rounds.addEventListener("change", () => {
      shown = Number(rounds.value);
      draw();
    });
    return rounds;
  }

  const cancel = () => confirmChange(session, "tour.cancel", { n: started }, { do: "cancel_round", round: started });

  function draw() {
    const { view } = session;
    if (started !== view.rounds.length) shown = started = view.rounds.length;
    if (!started)
      return patch(tab, h("h2", {}, t("tour.pairings")), h("p", { class: "ui-muted" }, t("tour.rounds.none")));
    patch(
      tab,
      h("div", { class: "tournament-titled" }, h("h2", {}, t("tour.pairings")), picker()),
      pairingList(view, view.rounds[shown - 1], resultButton),
      h("p", { class: "ui-note" }, t("tour.pairings.key")),
      h(
        "div",
        { class: "form-buttons" },
        button(t("tour.pairings.print"), () => printPairings(session, shown)),
        button(t("tour.pairings.csv"), () => downloadPairings(session.view)),
        shown === started && button(t("tour.cancel.yes"), cancel, "form-danger"),
      ),
    );
  }
  session.onUpdate(draw);
  return tab;
}

/** @param {OrganiserSession} session */
export function standingsTab(session) {
  /** @type {Standings} */
  const standings = new Standings(session.signal, () =>
    h(
      "div",
      { class: "form-buttons" },
      button(t("tour.standings.print"), () => printStandings(session, standings.table)),
      button(t("tour.standings.csv"), () => downloadStandings(session.view, standings.table)),
    ),
  );
  session.onUpdate(() => standings.update(session.view));
  return standings.element;
}
