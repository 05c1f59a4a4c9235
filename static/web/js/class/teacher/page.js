// The teacher's page for a class. Only the tab that is open is built and kept up to date.

/** @import { ClassSession } from "./session.js" */

import { fill, h, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { render, setTitle, throwIfLeft } from "../../router.js";
import { segmented } from "../../ui/fields.js";
import { poll } from "../poll.js";
import { fullDateText } from "../text.js";
import { boardsTab } from "./boards.js";
import { gridTab } from "./grid.js";
import { homeworkTab } from "./homework.js";
import { holdKey, openClass, placeKey } from "./key.js";
import { lostClassPage } from "./lost.js";
import { pupilsTab } from "./pupils.js";
import { forgetClass, saveClass, savedClass } from "./saved-classes.js";
import { settingsTab } from "./settings.js";
import { loadTeacherTexts, note } from "./shared.js";
import { tournamentsTab } from "./tournaments.js";

const EVERY_MS = 4000;

const TABS = {
  pupils: pupilsTab,
  boards: boardsTab,
  homework: homeworkTab,
  grid: gridTab,
  tournaments: tournamentsTab,
  settings: settingsTab,
};
const NAMES = /** @type {const} */ (["pupils", "boards", "homework", "grid", "tournaments", "settings"]);

/** @type {(session: ClassSession, signal: AbortSignal) => HTMLElement[]} */
function tabs(session, signal) {
  const panel = h("div", { class: "teacher-panel" });
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());
  /** @param {keyof typeof TABS} tab */
  function show(tab) {
    shown.abort();
    shown = new AbortController();
    history.replaceState({ ...history.state, tab }, "");
    fill(panel, ...TABS[tab](session, shown.signal));
  }
  const isLesson = session.pupils.filter(({ here }) => here).length > 1;
  const value = NAMES.find((name) => name === history.state?.tab) ?? (isLesson ? "boards" : "pupils");
  const label = (/** @type {string} */ name) => t(`teacher.tab.${name}`);
  const bar = segmented({ legend: t("tour.tab"), hideLegend: true, values: NAMES, value, label, onChange: show });
  bar.className = "teacher-tabs";
  show(value);
  return [bar, panel];
}

/** @type {(session: ClassSession, signal: AbortSignal) => void} The page's key, and the saved link if there is one. */
function keepLinkCurrent(session, signal) {
  let { key } = session.link;
  function write() {
    const [link, { name }] = [{ ...session.link, key }, session.view.settings];
    const saved = savedClass(link.class);
    if (saved && (saved.key !== key || saved.name !== name)) saveClass({ ...link, name });
    holdKey(link);
  }
  session.onUpdate(write, signal);
  // This goes on after the page is left, since a new key may still be on its way.
  session.keyChanged.on((kept) => {
    key = kept;
    if (!signal.aborted) placeKey(key);
    write();
  });
}

/** @type {import("../../router.js").Page} */
export default async function teacherPage({ params: [id], signal }) {
  const [session] = await Promise.all([openClass(id, signal), loadTeacherTexts()]);
  throwIfLeft(signal);
  if (!session) {
    forgetClass(id);
    return lostClassPage();
  }
  keepLinkCurrent(session, signal);
  // Another tab may have saved a new key.
  session.lost.on(render, signal);
  poll(() => session.refresh(), EVERY_MS, signal);

  const [title, about, removal] = [h("h1"), h("p", { class: "ui-muted" }), note("")];
  session.onUpdate(() => {
    const { pupils, view } = session;
    const counts = { n: pupils.length, here: pupils.filter(({ here }) => here).length };
    setTitle(view.settings.name);
    setText(title, view.settings.name);
    setText(about, `${t(`variant.${view.settings.variant}`)} · ${t("teacher.counts", counts)}`);
    setText(removal, t("teacher.removal", { date: fullDateText(view.removed_at) }));
  }, signal);
  const heading = h("div", { class: "tournament-heading" }, title, about);
  return h("div", { class: "ui-page teacher" }, heading, ...tabs(session, signal), removal);
}
