// The dialog in which a search begins. The search itself may outlast it.

import { announce } from "../announce.js";
import { h } from "../dom.js";
import { face, rungName } from "../game/players.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { playOwnRung } from "../learn/play.js";
import { fetchProgress } from "../learn/progress.js";
import { refusalText } from "../net/errors.js";
import { otherRules, search, setDialogOpen, watchLobby } from "../net/matchmaking.js";
import { returnToLiveGame } from "../net/rooms.js";
import { settings } from "../settings.js";
import { openDialog } from "../ui/dialog.js";
import { patch } from "../ui/patch.js";
import { knownRung } from "./computer.js";

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
const button = (label, onclick) => h("button", { class: "ui-button", "data-key": label, onclick }, label);

/** @param {import("../net/search.js").SearchState} state */
function progress({ variant, timeoutMs }) {
  const bar = h("i");
  if (timeoutMs) bar.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, { duration: timeoutMs, fill: "forwards" });
  const label = { "aria-label": t("search.title"), "data-key": `${variant} ${timeoutMs}` };
  return h("div", { class: "ui-progress", role: "progressbar", ...label }, bar);
}

/** @param {import("protocol").Variant} variant */
function pastimes(variant) {
  const rung = knownRung(variant);
  const play = { class: "ui-button ui-primary", "data-key": variant, onclick: () => playOwnRung(variant) };
  return [
    h("button", play, rung ? face(rung) : icon("bot"), rung ? `${t("home.bot")}: ${rungName(rung)}` : t("home.bot")),
    h(
      "div",
      { class: "ui-row", "data-key": "pastimes" },
      h("a", { class: "ui-button", href: "learn" }, t("nav.learn")),
      h("a", { class: "ui-button", href: "puzzles" }, t("home.puzzles")),
    ),
  ];
}

/** @param {AbortSignal} signal */
export function searchDialog(signal) {
  if (returnToLiveGame()) return;
  const body = h("div", { class: "ui-stack" });
  const offer = h("div", { class: "ui-stack", hidden: true });
  const dialog = openDialog(t("search.title"), signal, body, offer);
  const open = new AbortController();

  /** @type {(title: string, text: string, ...rest: HTMLElement[]) => void} */
  function show(title, text, ...rest) {
    const isNew = body.firstChild?.textContent !== text;
    const heading = dialog.querySelector("h2");
    if (heading?.textContent !== title) announce(title);
    heading?.replaceChildren(title);
    patch(body, h("p", {}, text), ...rest);
    if (!isNew) return;
    announce(text);
    body.querySelector("button")?.focus();
  }

  function drawOffer() {
    const other = otherRules();
    if (other && offer.firstChild?.textContent !== other.text) announce(other.text);
    offer.hidden = !other;
    patch(offer, other && h("p", {}, other.text), other && button(other.label, other.run));
  }

  function draw() {
    const { state } = search;
    if (!state) return dialog.close();
    const stop = button(t(state.nobody ? "search.stop" : "common.cancel"), () => search.stop());
    const variant = t(`variant.${state.variant}`);
    if (state.nobody) show(t("search.nobody"), t("search.nobody.text"), ...pastimes(state.variant), stop);
    else show(t("search.title"), t("search.text", { variant }), progress(state), stop);
    drawOffer();
  }

  dialog.addEventListener("close", () => {
    open.abort();
    // Once the dialog has said that the search goes on, only "Stop searching" ends it.
    if (!search.state?.nobody) search.stop();
    setDialogOpen(false);
  });
  search.refused.on((refusal) => {
    open.abort();
    offer.hidden = true;
    const close = button(t("common.close"), () => dialog.close());
    show(t("search.refused"), refusalText(refusal), close);
  }, open.signal);
  search.changed.on(draw, open.signal);
  watchLobby(drawOffer, open.signal);
  setDialogOpen(true);
  search.start(settings.variant);
  // It is known by the time that nobody has turned up.
  fetchProgress(settings.variant).catch(() => {});
}
