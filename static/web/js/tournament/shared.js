// What the tournament pages share.

/** @import { Refusal } from "protocol" */

import { h } from "../dom.js";
import { hasWords, t } from "../i18n.js";
import { publicLink } from "../net/links.js";
import { messagePage } from "../router.js";

export const LONGEST_NAME = 60;

/** @param {Refusal["code"] | "deleted"} cause */
export function lostPage(cause) {
  const known = hasWords(`tour.lost.${cause}`) ? cause : "tournament_not_found";
  const back = h("a", { class: "ui-button ui-primary", href: "t" }, t("tour.title"));
  return messagePage(t(`tour.lost.${known}`), t(`tour.lost.${known}.text`), back);
}

/** What a pupil types into a browser to reach the field for a code. */
export const typedAddress = async () => (await publicLink("t")).replace(/^https:\/\//, "");

/** @param {string} [value] */
export const nameInput = (value) =>
  h("input", {
    class: "ui-field",
    value,
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    spellcheck: "false",
  });
