// The tournament's status, and the organiser's next step.

/** @import { TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { announce } from "../../announce.js";
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { lastOf } from "../../lists.js";
import { toggle } from "../../ui/fields.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { alphabetical, nameOf, namesText, roundName, statusText } from "../text.js";
import { absentees, active, isUnfinished, noShows } from "../view.js";
import { chooseCertificates } from "./certificates.js";
import { choiceDialog, tickList } from "./dialogs.js";
import { removeEntrant, withdrawalText } from "./entrant.js";
import { reopenButton } from "./manage.js";

/** @param {OrganiserSession} session */
function startRound(session) {
  const { view } = session;
  const round = view.rounds.length + 1;
  const offline = active(view).filter(({ claimed }) => !claimed).length;
  const onWood = lastOf(view.rounds)?.wooden ?? offline === active(view).length;
  // A class is entered whole, with those who are away today.
  const isRollCall = view.for_classes && round === 1;
  const missed = isRollCall ? alphabetical(view).filter(({ status }) => status === "active") : absentees(view);
  const leaving = tickList(view, missed);
  /** @param {boolean} wooden */
  const start = (wooden) => async () => {
    for (const entrant of leaving.ticked()) await session.change({ do: "set_withdrawn", entrant, withdrawn: true });
    // Their leaving may have left no match to play.
    if (session.view.status !== "finished") await session.change({ do: "start_round", round, wooden });
  };
  const about = h("p", { class: "ui-note" }, withdrawalText(view));
  const offer = isRollCall
    ? h("details", { class: "form-details" }, h("summary", {}, t("tour.start.away")), leaving.element)
    : h("fieldset", {}, h("legend", {}, t("tour.start.absentees")), leaving.element, about);
  choiceDialog(
    session,
    roundName(view, round),
    (choice) => [
      missed.length > 0 && offer,
      choice(t("tour.start.online"), start(false), onWood ? "" : "ui-primary"),
      h(
        "p",
        { class: "ui-note" },
        t("tour.start.online.about"),
        offline > 0 && ` ${t("tour.start.offline", { n: offline })}`,
      ),
      choice(t("tour.start.wooden"), start(true), onWood ? "ui-primary" : ""),
      h("p", { class: "ui-note" }, t("tour.start.wooden.about")),
    ],
    ({ rounds }) => rounds.length === round - 1,
  );
}

/** @param {OrganiserSession} session */
function recordNoShows(session) {
  const round = session.view.rounds.length;
  const listed = noShows(session.view).flatMap(({ absent }) => absent);
  let withdraw = false;
  async function record() {
    // Someone may have come while the dialog was open.
    for (const { board, absent } of noShows(session.view)) {
      if (!absent.every((entrant) => listed.includes(entrant))) continue;
      const [a, b] = board.entrants.map((entrant) => absent.includes(entrant ?? 0));
      await session.setResult(round, board, { kind: "forfeit", absent: [a, b] });
      for (const entrant of withdraw ? absent : [])
        await session.change({ do: "set_withdrawn", entrant, withdrawn: true });
    }
  }
  const names = namesText(session.view, listed);
  choiceDialog(
    session,
    t("tour.no_shows"),
    (choice) => [
      h("p", {}, t("tour.no_shows.text", { names, n: listed.length })),
      toggle(t("tour.no_shows.withdraw"), withdraw, (on) => (withdraw = on)),
      choice(t("tour.no_shows.yes"), record, "ui-primary"),
    ],
    ({ rounds }) => rounds.length === round,
  );
}

/** @param {TournamentView} view */
function detail(view) {
  const n = active(view).length;
  if (view.status === "playing")
    return t("tour.next.boards", { n: lastOf(view.rounds)?.boards.filter(isUnfinished).length ?? 0 });
  const canReturn = view.entrants.some(({ status }) => status === "withdrawn");
  if (view.status === "finished") return t(canReturn ? "tour.next.finished.withdrawn" : "tour.next.finished");
  if (n < 2) return t(view.for_classes || view.rounds.length ? "error.too_few_entrants" : "tour.next.too_few");
  const online = active(view).filter(({ claimed }) => claimed).length;
  const rounds = view.planned_rounds - view.rounds.length;
  return t(view.for_classes ? "tour.next.ready.class" : "tour.next.ready", { n, online, rounds });
}

/**
 * A warning for each device that joined by name and then used a slip.
 * @param {OrganiserSession} session
 */
function doubles(session) {
  const { view } = session;
  return active(view).flatMap(({ entrant, also_entered_as: double }) => {
    if (!double) return [];
    const values = { name: nameOf(view, entrant), other: nameOf(view, double) };
    return h(
      "div",
      { class: "tournament-warning", "data-key": double },
      h("p", {}, t("tour.twice", values)),
      button(t("tour.twice.remove", values), () => removeEntrant(session, double)),
    );
  });
}

/** @param {OrganiserSession} session */
export function nextStep(session) {
  const card = h("section", { class: "ui-card ui-stack tournament-next-step", tabindex: -1 });
  let said = statusText(session.view);
  session.onUpdate(() => {
    const { view } = session;
    const status = statusText(view);
    const canStart = view.status !== "playing" && view.status !== "finished" && active(view).length > 1;
    const missing = noShows(view).flatMap(({ absent }) => absent).length;
    patch(
      card,
      h("div", {}, h("h2", {}, status), h("p", { class: "ui-muted" }, detail(view))),
      h(
        "div",
        { class: "form-buttons" },
        canStart && button(t("tour.start", { n: view.rounds.length + 1 }), () => startRound(session), "ui-primary"),
        missing > 0 && button(t("tour.no_shows.count", { n: missing }), () => recordNoShows(session)),
        view.status === "finished" && button(t("tour.certificates"), () => chooseCertificates(session), "ui-primary"),
        view.ended_early && reopenButton(session),
        h("a", session.linkTo("live"), t("tour.live")),
      ),
      ...(view.status === "finished" ? [] : doubles(session)),
    );
    if (status !== said) session.afterwards(() => announce(status));
    said = status;
  });
  return card;
}
