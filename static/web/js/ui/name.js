// Changing the player's name, on the profile page or in a game.

import { announce } from "../announce.js";
import { Refused } from "../api.js";
import { h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { refusalText } from "../net/errors.js";
import { connection } from "../net/socket.js";

const MAX_NAME_LENGTH = 40;

/**
 * @param {string} name
 * @returns {Promise<string>} A text that says whether it worked.
 */
async function rename(name) {
  const bad = t("me.name.bad", { n: MAX_NAME_LENGTH });
  if (!name.trim()) return bad;
  try {
    const { player } = await connection.request({ type: "rename", name });
    return t("me.name.saved", { name: player.name });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.refusal.code === "bad_message" ? bad : refusalText(error.refusal);
  }
}

export function nameForm() {
  const input = h("input", {
    id: "name",
    class: "ui-field",
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "nickname",
    spellcheck: "false",
    "aria-describedby": "name-note",
  });
  const note = h("p", { id: "name-note", class: "ui-note" }, t("me.name.about"));
  connection.connected().then(({ player }) => input.setAttribute("value", player.name));

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const outcome = await rename(input.value);
    setText(note, outcome);
    note.classList.add("ui-answer");
    announce(outcome);
  }

  const save = h("button", { class: "ui-button ui-primary" }, t("me.name.save"));
  return h("form", { class: "ui-name-form", onsubmit }, h("label", { for: "name" }, t("me.name")), input, save, note);
}
