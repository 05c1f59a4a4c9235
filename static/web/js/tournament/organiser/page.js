// The organiser's one page: what to do next, and under it the entrants, rounds, standings and settings.

/** @import { TournamentView } from "protocol" */

import { openClass } from "../../class/teacher/key.js";
import { lostClassPage } from "../../class/teacher/lost.js";
import { fill, h, setText } from "../../dom.js";
import { loadTexts, t } from "../../i18n.js";
import { loadingPage, setTitle } from "../../router.js";
import { segmented } from "../../ui/fields.js";
import { follow, normaliseCode } from "../following.js";
import { forgetLink, isSaved, savedLinks, saveLink } from "../saved-links.js";
import { unavailablePage } from "../shared.js";
import { settingsText } from "../text.js";
import { entrantsTab } from "./entrants.js";
import { manageTab } from "./manage.js";
import { nextStep } from "./next.js";
import { roundsTab, standingsTab } from "./rounds.js";
import { OrganiserSession } from "./session.js";

/** @param {OrganiserSession} session */
function tabs(session) {
  const panels = {
    entrants: entrantsTab(session),
    rounds: roundsTab(session),
    standings: standingsTab(session),
    settings: manageTab(session),
  };
  const values = /** @type {(keyof typeof panels)[]} */ (Object.keys(panels));
  /** @param {string} shown */
  function show(shown) {
    for (const name of values) panels[name].hidden = name !== shown;
    for (const input of bar.querySelectorAll("input")) input.checked = input.value === shown;
  }
  /** @param {string} name */
  const label = (name) => t(`tour.tab.${name}`);
  const bar = segmented({ legend: t("tour.tab"), hideLegend: true, values, value: "entrants", label, onChange: show });
  bar.className = "tournament-tabs";

  // The tab changes when a round starts or the tournament ends.
  let stage = "";
  session.onUpdate(() => {
    const { rounds, status } = session.view;
    const tab = status === "finished" ? "standings" : rounds.length ? "rounds" : "entrants";
    if (stage !== `${tab} ${rounds.length}`) show(tab);
    stage = `${tab} ${rounds.length}`;
  });
  return [bar, ...Object.values(panels)];
}

/** @type {(session: OrganiserSession, ofClass?: import("protocol").ClassView) => HTMLElement} */
function heading(session, ofClass) {
  const [title, about] = [h("h1"), h("p", { class: "ui-muted" })];
  session.onUpdate(() => {
    const { tournament, settings } = session.view;
    if (title.textContent !== settings.name && isSaved(tournament))
      saveLink({ tournament, key: session.key, name: settings.name });
    setTitle(settings.name);
    setText(title, settings.name);
    setText(about, settingsText(session.view));
  });
  const label = t("tour.to_class", { name: ofClass?.settings.name ?? "" });
  const back = ofClass && h("p", {}, h("a", { class: "tournament-to-class", href: `c/${ofClass.class}` }, label));
  return h("div", { class: "tournament-heading" }, back, title, about);
}

/** @type {import("../../router.js").Page} */
export default async function organiserPage({ params: [code], signal }) {
  await loadTexts("tournament");
  const saved = savedLinks().find(({ tournament }) => normaliseCode(tournament) === normaliseCode(code));
  const classId = new URLSearchParams(location.search).get("class");
  const ofClass = classId ? await openClass(classId, signal) : undefined;
  if (ofClass === null) return lostClassPage();
  const key = ofClass?.link.key ?? (location.hash.slice(1) || saved?.key);
  if (!key) return unavailablePage("not_organiser");
  const page = h("div", {}, loadingPage());
  /** @type {OrganiserSession | null} */
  let session = null;
  // A deleted tournament ends the session, and so closes its dialogs.
  const ended = new AbortController();
  signal.addEventListener("abort", () => ended.abort());

  /** @param {TournamentView} view */
  const onView = (view) => {
    if (session) return session.update(view);
    session = new OrganiserSession(view, key, ended.signal);
    fill(
      page,
      h(
        "div",
        { class: "ui-page tournament tournament-organiser" },
        heading(session, ofClass?.view),
        nextStep(session),
        ...tabs(session),
      ),
    );
  };
  /** @param {Parameters<typeof unavailablePage>[0]} cause */
  function onLost(cause) {
    if (saved && cause !== "not_organiser") forgetLink(saved.tournament);
    ended.abort();
    fill(page, unavailablePage(cause));
  }
  follow(code, { key, onView, onLost }, signal);
  return page;
}
