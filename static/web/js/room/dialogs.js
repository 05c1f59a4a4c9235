// The dialogs that open over a game. None leaves the page, so the player stays online.

/** @import { Phrase, RoomView, Variant } from "protocol" */
/** @import { GameScreen } from "./game-screen.js" */

import { announce } from "../announce.js";
import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { settingToggle } from "../ui/fields.js";
import { can } from "./room.js";

/** @type {Phrase[]} */
const PHRASES = ["hello", "good_luck", "nice_move", "oops", "thanks", "good_game"];

/** @type {Record<Variant, string[]>} */
const RULE_LINES = {
  mangala: ["goal", "sow.mangala", "again", "even", "across", "end.mangala"],
  kalah: ["goal", "sow.kalah", "again", "alone", "end.kalah"],
  "kalah-strict": ["goal", "sow.kalah", "again", "across", "end.kalah"],
};

/** @type {(screen: GameScreen, view: RoomView) => void} */
export function showRules({ signal }, { variant, days }) {
  const title = t("rules.title", { variant: t(`variant.${variant}`) });
  const lines = RULE_LINES[variant].map((line) => h("li", {}, t(`rules.${line}`)));
  const guide = h(
    "a",
    { class: "ui-button", href: `guide/${language}/${variant}`, target: "_blank" },
    t("rules.guide"),
  );
  if (days) lines.push(h("li", {}, `${t("slow.kind", { n: days })} ${t("slow.about")}`));
  // The list takes the focus, so that a small screen opens at its top.
  openDialog(title, signal, h("ol", { class: "game-rules", tabindex: -1, autofocus: true }, ...lines), guide);
}

/** @type {(screen: GameScreen, view: RoomView) => void} */
export function choosePhrase({ room }, view) {
  const signal = room.during((now) => can(now, "say"));
  /** @param {Phrase} phrase */
  function say(phrase) {
    room.request({ type: "say", room: view.room, phrase });
    dialog.close();
  }
  const buttons = PHRASES.map((phrase) =>
    h("button", { class: "ui-button", onclick: () => say(phrase) }, t(`phrase.${phrase}`)),
  );
  const dialog = openDialog(
    t("phrase.title"),
    signal,
    h("div", { class: "game-phrases" }, ...buttons),
    settingToggle("phrases", signal),
  );
}

/** @type {(screen: GameScreen, view: RoomView, winner: string) => Promise<void>} */
export async function confirmResigning({ room }, view, winner) {
  const texts = {
    title: t("resign.title"),
    text: t(view.match ? "resign.set" : "resign.text", { name: winner }),
    yes: t("action.resign"),
    no: t("resign.stay"),
  };
  const signal = room.during((now) => now.round === view.round && can(now, "resign"));
  if (await confirmDialog(texts, signal)) room.request({ type: "resign", room: view.room, round: view.round });
}

/** @type {(screen: GameScreen, why: string) => void} */
export function refuseRematch({ signal }, why) {
  if (document.querySelector("dialog[open]")) return;
  openDialog(t("rematch.refused"), signal, h("p", {}, why));
  announce(why);
}
