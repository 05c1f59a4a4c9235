// The organiser's one page: what to do next, and under it the entrants, rounds, standings and settings.

/** @import { TournamentView } from "protocol" */

import { fill, h, setText } from "../../dom.js";
import { loadWords, t } from "../../i18n.js";
import { loadingPage, setTitle } from "../../router.js";
import { segmented } from "../../ui/fields.js";
import { follow, plainCode } from "../following.js";
import { forgetLink, isKept, keepLink, keptLinks } from "../saved-links.js";
import { lostPage } from "../shared.js";
import { settingsText } from "../text.js";
import { entrantsTab } from "./entrants.js";
import { manageTab } from "./manage.js";
import { nextStep } from "./next.js";
import { roundsTab, standingsTab } from "./rounds.js";
import { Desk } from "./session.js";

/** @param {Desk} desk */
function tabs(desk) {
  const panels = {
    entrants: entrantsTab(desk),
    rounds: roundsTab(desk),
    standings: standingsTab(desk),
    settings: manageTab(desk),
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

  // The page turns to whatever has just begun.
  let stage = "";
  desk.keepDrawn(() => {
    const { rounds, status } = desk.view;
    const tab = status === "finished" ? "standings" : rounds.length ? "rounds" : "entrants";
    if (stage !== `${tab} ${rounds.length}`) show(tab);
    stage = `${tab} ${rounds.length}`;
  });
  return [bar, ...Object.values(panels)];
}

/** @param {Desk} desk */
function heading(desk) {
  const [title, about] = [h("h1"), h("p", { class: "ui-muted" })];
  desk.keepDrawn(() => {
    const { tournament, settings } = desk.view;
    if (title.textContent !== settings.name && isKept(tournament))
      keepLink({ tournament, key: desk.key, name: settings.name });
    setTitle(settings.name);
    setText(title, settings.name);
    setText(about, settingsText(desk.view));
  });
  return h("div", { class: "tournament-heading" }, title, about);
}

/** @type {import("../../router.js").Page} */
export default async function organiserPage({ params: [code], signal }) {
  await loadWords("tournament");
  const kept = keptLinks().find(({ tournament }) => plainCode(tournament) === plainCode(code));
  const key = location.hash.slice(1) || kept?.key;
  if (!key) return lostPage("not_organiser");
  const page = h("div", {}, loadingPage());
  /** @type {Desk | null} */
  let desk = null;

  /** @param {TournamentView} view */
  const onView = (view) => {
    if (desk) return desk.update(view);
    desk = new Desk(view, key, signal);
    fill(
      page,
      h("div", { class: "ui-page tournament tournament-organiser" }, heading(desk), nextStep(desk), ...tabs(desk)),
    );
  };
  /** @param {Parameters<typeof lostPage>[0]} cause */
  function onLost(cause) {
    if (kept && cause !== "not_organiser") forgetLink(kept.tournament);
    fill(page, lostPage(cause));
  }
  follow(code, { key, onView, onLost }, signal);
  return page;
}
