// The class's tournaments, and the season's table that adds them up.

/** @import { ClassTournament, Season, TournamentSettings } from "protocol" */

import { toast } from "../../announce.js";
import { h } from "../../dom.js";
import { pointsText } from "../../format.js";
import { t } from "../../i18n.js";
import { attempt } from "../../net/errors.js";
import { connection } from "../../net/socket.js";
import { navigate } from "../../router.js";
import { OFFERED, settingsForm } from "../../tournament/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { button, FormError, labelled } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { poll } from "../poll.js";
import { byName, dateText } from "../text.js";
import { report } from "./report.js";
import { savedClasses } from "./saved-classes.js";
import { ClassSession } from "./session.js";
import { buttons, namer, note, tick } from "./shared.js";

const EVERY_MS = 30_000;
/** September, counted from 0. */
const FIRST_MONTH = 8;

/** @type {(session: ClassSession, tournament: string) => string} */
const organiserPath = ({ link }, tournament) => `t/${tournament}/organise?class=${link.class}`;

/** @type {(session: ClassSession, signal: AbortSignal) => void} */
function createDialog(session, signal) {
  const { variant } = session.view.settings;
  const others = savedClasses()
    .filter((saved) => saved.class !== session.link.class)
    .map((saved) => ({ saved, ...tick(saved.name, false) }));

  const ticked = () => others.filter(({ box }) => box.checked);

  /** @param {(typeof others)[number]} other */
  async function linkOf({ saved }) {
    const other = await ClassSession.open(connection, saved.class, [saved.key]);
    if (!other) throw new FormError(t("teacher.tournament.lost", { name: saved.name }));
    return other.link;
  }
  /** @param {TournamentSettings} settings */
  async function create(settings) {
    const classes = [session.link, ...(await Promise.all(ticked().map(linkOf)))];
    const { tournament } = await connection.request({ type: "create_class_tournament", classes, settings });
    if (!signal.aborted) await navigate(organiserPath(session, tournament));
  }
  function suggestName() {
    const names = [session.view.settings.name, ...ticked().map(({ saved }) => saved.name)];
    return t("teacher.tournament.name", { class: names.join(" + ").slice(0, 40), date: dateText(Date.now()) });
  }
  /** A name that the teacher has typed stays. */
  function onchange() {
    const field = fields.querySelector("input");
    if (field?.value === title) field.value = suggestName();
    title = suggestName();
  }
  let title = suggestName();
  const fields = settingsForm({ ...OFFERED, name: title, variant, open: false }, 0, t("tour.new.create"), create);
  const legend = h("legend", {}, t("teacher.tournament.others"));
  const choice = others.length > 0 && h("fieldset", { onchange }, legend, ...others.map(({ element }) => element));
  openDialog(t("tour.new"), signal, choice, fields, note(t("teacher.tournament.about")));
}

/**
 * @param {Season} season
 * @param {(pupil: string) => string} nameOf
 * @returns {import("./report.js").Content}
 */
function seasonContent({ tournaments, rows: unnamed }, nameOf) {
  const rows = byName(unnamed.map((row) => ({ ...row, name: nameOf(row.pupil) }))).sort((a, b) => a.rank - b.rank);
  const head = [t("tour.name"), t("tour.rank"), t("tour.points")];
  const titles = tournaments.map(({ name }, place) => `${place + 1}. ${name}`);
  return {
    head: [...head, ...tournaments.map((_, place) => `${place + 1}.`)],
    rows: rows.map(({ pupil, name, rank, points, results }) => ({
      key: pupil,
      name,
      cells: [String(rank), h("b", {}, pointsText(points)), ...results.map((it) => (it ? pointsText(it.points) : "–"))],
    })),
    legend: titles.join(" · "),
    csv: () => [
      [...head, ...titles],
      ...rows.map((row) => [row.name, row.rank, row.points, ...row.results.map((it) => it?.points ?? "")]),
    ],
  };
}

function startOfSchoolYear() {
  const now = new Date();
  return `${now.getFullYear() - (now.getMonth() < FIRST_MONTH ? 1 : 0)}-09-01`;
}

/** @type {import("./shared.js").Tab} */
export function tournamentsTab(session, signal) {
  const list = h("ul", { class: "list" });
  const since = h("input", { class: "ui-field", type: "date", value: startOfSchoolYear() });
  const empty = h("p", { class: "ui-muted", hidden: true }, t("teacher.season.none"));
  const table = report(session, t("teacher.season"), signal);
  const heading = h("div", { class: "teacher-titled" }, h("h2", {}, t("teacher.season")));
  heading.append(labelled(t("teacher.season.since"), since));
  const season = h("section", { class: "ui-stack" }, heading, empty, table.element);
  /** @type {Season["tournaments"]} */
  let started = [];
  /** From when `started` is complete. */
  let knownSince = Infinity;

  /** @param {ClassTournament} tournament */
  function row({ tournament, name, created_at }, place = 0) {
    const href = organiserPath(session, tournament);
    const date = h("span", { class: "ui-muted" }, dateText(created_at));
    async function enter() {
      await session.change({ do: "enter_tournament", tournament });
      toast(t("teacher.tournament.entered", { name }));
    }
    const status = started.find((it) => it.tournament === tournament)?.status;
    const isOpen = status ? status !== "finished" : place === 0 && created_at >= knownSince;
    return h(
      "li",
      { class: "teacher-tournament", "data-key": `${href} ${name}` },
      h("a", { class: "list-row", href }, h("bdi", {}, name), date),
      isOpen && button(t("teacher.tournament.enter"), () => attempt(enter)),
    );
  }
  function drawList() {
    season.hidden = !session.view.tournaments.length;
    patch(list, ...session.view.tournaments.map(row));
  }
  async function ask() {
    const day = since.value;
    const from = new Date(`${day}T00:00`).getTime() || 0;
    const answer = await connection.request({ type: "get_season", ...session.link, since: from }, { once: true });
    if (!answer || day !== since.value) return;
    [started, knownSince] = [answer.season.tournaments, from];
    empty.hidden = answer.season.rows.length > 0;
    table.show(seasonContent(answer.season, namer(session)));
    drawList();
  }
  session.onUpdate(drawList, signal);
  poll(ask, EVERY_MS, signal);
  since.addEventListener("change", () => ask().catch(() => {}));
  return [buttons(button(t("tour.new"), () => createDialog(session, signal), "ui-primary")), list, season];
}
