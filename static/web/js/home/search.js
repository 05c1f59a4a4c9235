// What the player sees of a search for an opponent.

import { announce } from "../announce.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { search } from "../net/matchmaking.js";
import { openRoom } from "../net/rooms.js";
import { settings } from "../settings.js";
import { openDialog } from "../ui/dialog.js";

/** @param {number | undefined} timeoutMs */
function progress(timeoutMs) {
  const bar = h("i");
  if (timeoutMs) bar.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, { duration: timeoutMs, fill: "forwards" });
  return h("div", { class: "ui-progress", role: "progressbar", "aria-label": t("search.title") }, bar);
}

/**
 * Starts a search, and shows it until it ends or moves to the background.
 * @param {AbortSignal} signal
 */
export function searchDialog(signal) {
  const { variant, level } = settings;
  const body = h("div", { class: "ui-stack" });
  const dialog = openDialog(t("search.title"), signal, body);
  const open = new AbortController();

  async function playMeanwhile() {
    await openRoom({ type: "play_bot", variant, level });
    if (signal.aborted) search.start(variant, { background: true });
  }

  function draw() {
    const { state } = search;
    if (!state || state.background) return dialog.close();
    const title = t(state.nobody ? "search.nobody" : "search.title");
    dialog.querySelector("h2")?.replaceChildren(title);
    if (state.nobody) {
      announce(`${title}. ${t("search.nobody.text")}`);
      fill(
        body,
        h("p", {}, t("search.nobody.text")),
        h("button", { class: "ui-button ui-primary", onclick: playMeanwhile }, icon("bot"), t("home.bot")),
        h("button", { class: "ui-button", onclick: () => search.start(variant) }, t("search.again")),
      );
    } else {
      fill(
        body,
        h("p", {}, t("search.text", { variant: t(`variant.${variant}`) })),
        progress(state.timeoutMs),
        h("button", { class: "ui-button", onclick: () => dialog.close() }, t("common.cancel")),
      );
    }
    body.querySelector("button")?.focus();
  }

  dialog.addEventListener("close", () => {
    open.abort();
    if (!search.state?.background) search.stop();
  });
  search.changed.on(draw, open.signal);
  search.start(variant);
}

/**
 * A button that shows a background search, and stops it.
 * @param {AbortSignal} signal
 */
export function backgroundSearch(signal) {
  const text = [h("strong", {}, `${t("search.title")}…`), h("span", {}, t("search.stop"))];
  const button = h("button", { class: "home-resume", onclick: () => search.stop() }, icon("globe"), ...text);
  const draw = () => button.toggleAttribute("hidden", !search.state?.background);
  draw();
  search.changed.on(draw, signal);
  return button;
}
