// The player's typed name and their alias, on the profile page or in a game. It needs lang/safety/.

/** @import { ClientMessage } from "protocol" */

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { h, setText } from "../dom.js";
import { language, t } from "../i18n.js";
import { failureText } from "../net/errors.js";
import { connection, me } from "../net/socket.js";
import { button } from "./form.js";

const MAX_NAME_LENGTH = 40;

const badName = () => t("name.bad", { n: MAX_NAME_LENGTH });

/** @param {unknown} error */
function whyNot(error) {
  if (!(error instanceof Refused) || error.refusal.code !== "bad_message") return failureText(error);
  return error.refusal.cause === "reserved_name" ? t("name.reserved") : badName();
}

/**
 * The field's default value is the saved name, so any other value is being typed.
 * @param {AbortSignal} signal
 * @param {{ full?: boolean }} [options] With `full`, it has buttons to draw another alias and to remove the name.
 */
export function nameForm(signal, { full } = {}) {
  const input = h("input", {
    id: "name",
    class: "ui-field",
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "nickname",
    spellcheck: "false",
    "aria-describedby": "name-answer name-about",
  });
  const answer = h("p", { id: "name-answer", class: "ui-note ui-answer" });
  const alias = h("strong");
  const draw = button(t("name.draw"), () => change({ type: "draw_alias", language }, "name.drawn"));
  const clear = button(t("name.clear"), () => change({ type: "clear_name" }, "name.cleared"));

  function follow() {
    const saved = me.nameIs === "alias" ? "" : (me.player?.name ?? "");
    if (saved !== input.defaultValue) {
      if (input.value === input.defaultValue) input.value = saved;
      input.defaultValue = saved;
      say("");
    }
    setText(alias, me.player?.alias ?? "…");
    if (!saved && clear === document.activeElement) draw.focus();
    clear.hidden = !saved;
  }

  /** @param {string} text */
  function say(text) {
    setText(answer, text);
    if (text) announce(text);
  }

  /**
   * @param {Extract<ClientMessage, { type: "set_private_name" | "clear_name" | "draw_alias" }>} request
   * @param {string} done The key of what to say afterwards.
   */
  async function change(request, done) {
    const typed = input.value;
    say(connection.welcome ? "" : t("net.waiting"));
    try {
      const { player } = await connection.request(request);
      if (request.type === "draw_alias") return say(t(done, { name: player.alias }));
      const saved = request.type === "clear_name" ? "" : player.name;
      if (input.value === typed) input.value = saved;
      input.defaultValue = saved;
      say(t(done, { name: player.name }));
    } catch (error) {
      say(whyNot(error));
    }
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const name = input.value;
    if (!name.trim()) say(badName());
    // Without a connection the saved name may be out of date, and sending it would undo another device's change.
    else if (name === input.defaultValue) say(t("name.saved", { name }));
    else change({ type: "set_private_name", name }, "name.saved");
  }

  follow();
  me.changed.on(follow, signal);
  return h(
    "form",
    { class: "ui-name-form", onsubmit },
    h("label", { for: "name" }, t("name.label")),
    input,
    h("button", { class: "ui-button ui-primary" }, t("name.save")),
    h("p", { id: "name-about", class: "ui-note" }, `${t("name.about")} ${t("name.alias")} `, alias, "."),
    full && h("div", { class: "form-buttons" }, draw, clear),
    answer,
  );
}
