// The tournament's status, and the organiser's next step.

/** @import { TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { announce } from "../../announce.js";
import { h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { lastOf } from "../../lists.js";
import { toggle } from "../../ui/fields.js";
import { button } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { isUnfinished, nameOf, roundName, statusText } from "../text.js";
import { choiceDialog } from "./dialogs.js";

/** @type {(view: TournamentView) => import("protocol").EntrantView[]} */
const playing = ({ entrants }) => entrants.filter(({ status }) => status === "active");

/** @param {OrganiserSession} session */
function startRound(session) {
  const { view } = session;
  const round = view.rounds.length + 1;
  const offline = playing(view).filter(({ claimed }) => !claimed).length;
  const onWood = lastOf(view.rounds)?.wooden ?? offline === playing(view).length;
  /** @param {boolean} wooden */
  const start = (wooden) => () => session.change({ do: "start_round", round, wooden });
  choiceDialog(
    session,
    roundName(view, round),
    (choice) => [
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

/**
 * The boards that are still waiting for someone, and for whom.
 * @param {TournamentView} view
 */
function noShows({ rounds }) {
  return (lastOf(rounds)?.boards ?? []).flatMap(({ board, entrants, result, progress }) => {
    if (result || !progress || progress.started) return [];
    const absent = entrants.filter((_, seat) => !progress.arrived[seat]);
    return absent.length ? [{ board, entrants, absent }] : [];
  });
}

/** @param {OrganiserSession} session */
function recordNoShows(session) {
  const round = session.view.rounds.length;
  const listed = noShows(session.view).flatMap(({ absent }) => absent);
  let withdraw = false;
  async function record() {
    // Someone may have come while the dialog was open.
    for (const { board, entrants, absent } of noShows(session.view)) {
      if (!absent.every((entrant) => listed.includes(entrant))) continue;
      const [a, b] = entrants.map((entrant) => absent.includes(entrant));
      await session.change({ do: "set_result", round, board, result: { kind: "forfeit", absent: [a, b] } });
      for (const entrant of withdraw ? absent : []) {
        if (entrant !== null) await session.change({ do: "set_withdrawn", entrant, withdrawn: true });
      }
    }
  }
  const names = new Intl.ListFormat(language).format(listed.map((entrant) => nameOf(session.view, entrant)));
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
  const n = playing(view).length;
  if (view.status === "playing")
    return t("tour.next.boards", { n: lastOf(view.rounds)?.boards.filter(isUnfinished).length ?? 0 });
  if (view.status === "finished") return t("tour.next.finished");
  if (n < 2) return t("tour.next.too_few");
  const online = playing(view).filter(({ claimed }) => claimed).length;
  return t("tour.next.ready", { n, online, rounds: view.planned_rounds - view.rounds.length });
}

/** @param {OrganiserSession} session */
export function nextStep(session) {
  const card = h("section", { class: "ui-card ui-stack tournament-next-step", tabindex: -1 });
  let said = statusText(session.view);
  session.onUpdate(() => {
    const { view } = session;
    const status = statusText(view);
    const canStart = view.status !== "playing" && view.status !== "finished" && playing(view).length > 1;
    const missing = noShows(view).flatMap(({ absent }) => absent).length;
    const live = { class: "ui-button", href: `t/${view.tournament}/live`, target: "_blank" };
    patch(
      card,
      h("div", {}, h("h2", {}, status), h("p", { class: "ui-muted" }, detail(view))),
      h(
        "div",
        { class: "form-buttons" },
        canStart && button(t("tour.start", { n: view.rounds.length + 1 }), () => startRound(session), "ui-primary"),
        missing > 0 && button(t("tour.no_shows.count", { n: missing }), () => recordNoShows(session)),
        h("a", live, t("tour.live")),
      ),
    );
    if (status !== said) session.afterwards(() => announce(status));
    said = status;
  });
  return card;
}
