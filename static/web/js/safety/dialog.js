// Blocking and reporting another player.

/** @import { Person, ReportCause } from "protocol" */

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { fill, h, loadStyle, setText } from "../dom.js";
import { personName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { attempt } from "../net/errors.js";
import { connection } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { button, errorLine, FormError, form } from "../ui/form.js";
import { Blocks } from "./blocks.js";

/** @type {ReportCause[]} */
const CAUSES = ["name", "cheating", "stalling"];

/**
 * Sends a request now, or fails with the reason in the player's words.
 * @param {() => Promise<unknown>} request
 * @param {string} tooMany What to say at its limit.
 */
async function send(request, tooMany) {
  if (!connection.welcome) throw new FormError(t("net.failed"));
  await request().catch((error) => {
    const code = error instanceof Refused && error.refusal.code;
    if (code === "player_not_found") throw new FormError(t("block.gone"));
    throw code === "rate_limited" ? new FormError(tooMany) : error;
  });
}

/** @type {(player: Person, signal: AbortSignal) => HTMLElement} */
function blocking(player, signal) {
  const blocks = new Blocks(connection, signal);
  const [about, errors] = [h("p"), errorLine()];
  const toggle = button("", () =>
    errors.attempt(async () => {
      const on = !blocks.has(player);
      await send(() => blocks.set(player, on), t("block.too_many"));
      announce(on ? t("block.done") : t("block.undone", { name: personName(player) }));
    }),
  );
  function draw() {
    const on = blocks.has(player);
    setText(about, t(on ? "block.done" : "block.about"));
    setText(toggle, t(on ? "block.off" : "block.on"));
    toggle.classList.toggle("ui-primary", !on);
  }
  blocks.changed.on(draw, signal);
  draw();
  return h("div", { class: "ui-stack" }, about, errors.element, toggle);
}

/** @param {Person} player */
function reporting(player) {
  const inputs = CAUSES.map((value) => h("input", { type: "radio", name: "cause", value }));
  const choices = CAUSES.map((cause, n) =>
    h("label", { class: "safety-cause" }, inputs[n], t(`report.cause.${cause}`)),
  );

  async function report() {
    const cause = CAUSES.find((_, n) => inputs[n].checked);
    if (!cause) throw new FormError(t("report.choose"));
    await send(() => connection.request({ type: "report", player: player.id, cause }), t("report.too_many"));
    const thanks = h("p", { tabindex: -1, autofocus: true }, t("report.sent"));
    fill(section, thanks);
    thanks.focus();
  }
  const fields = h("fieldset", {}, h("legend", {}, t("report.legend")), ...choices);
  const section = h("div", { class: "safety-report" }, form(t("report.send"), report, fields));
  return section;
}

/**
 * A second tap while it loads opens nothing.
 * @param {Person} player
 * @param {AbortSignal} signal
 */
export async function safetyDialog(player, signal) {
  const loaded = await attempt(() => Promise.all([loadTexts("safety"), loadStyle("form"), loadStyle("safety")]));
  if (!loaded || document.querySelector("dialog[open]")) return;
  const closed = new AbortController();
  // The container takes the focus, so that a held Enter blocks nobody.
  const body = h(
    "div",
    { class: "ui-stack", tabindex: -1, autofocus: true },
    blocking(player, closed.signal),
    reporting(player),
  );
  const dialog = openDialog(personName(player), signal, body);
  dialog.addEventListener("close", () => closed.abort());
  return dialog;
}
