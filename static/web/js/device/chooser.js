// "Who is playing?", in place of any page while nobody is. It also says what became of a player who can't go on.

import { fill, h, shellElement } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { setTitle } from "../router.js";
import { errorLine } from "../ui/form.js";
import { followLink } from "./arrive.js";
import { addPlayer, explained, loadDeviceUi, playAs } from "./change.js";
import { playerList, waysIn } from "./list.js";
import { showNotice } from "./notice.js";

/** @param {import("./roster.js").Roster} roster */
export async function showChooser(roster) {
  await Promise.all([loadTexts(), loadDeviceUi()]);
  const { signal } = new AbortController();
  const loss = roster.loss === "deleted" || roster.loss === "replaced" ? roster.loss : null;
  const title = t(loss ? `device.${loss}` : "device.who");
  const { element, attempt } = errorLine();
  const page = h(
    "div",
    { class: "ui-page device-chooser" },
    h("h1", {}, title),
    loss && h("p", {}, t(`device.${loss}.text`)),
    loss && h("p", {}, t("device.by_card")),
    loss === "replaced" && h("p", {}, t("device.by_link")),
    loss && h("h2", {}, t("device.who")),
    ...playerList(roster, (member) => attempt(explained(() => playAs(member, { path: null })))),
    h("div", { class: "form-buttons" }, ...waysIn(() => attempt(explained(() => addPlayer(null))), signal)),
    element,
  );
  setTitle(title);
  const main = shellElement("main");
  fill(main, page);
  main.focus();
  showNotice();
  followLink(signal);
  addEventListener("hashchange", () => followLink(signal));
}
