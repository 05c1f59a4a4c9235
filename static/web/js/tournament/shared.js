// What the tournament pages share.

/** @import { Refusal, TournamentView } from "protocol" */

import { h } from "../dom.js";
import { hasText, t } from "../i18n.js";
import { publicLink } from "../net/links.js";
import { messagePage } from "../router.js";
import { foldCase, MAX_NAME_LENGTH } from "../ui/names.js";

/** @param {Refusal["code"] | "deleted"} cause */
export function unavailablePage(cause) {
  const known = hasText(`tour.lost.${cause}`) ? cause : "tournament_not_found";
  const back = h("a", { class: "ui-button ui-primary", href: "t" }, t("tour.title"));
  return messagePage(t(`tour.lost.${known}`), t(`tour.lost.${known}.text`), back);
}

/** What a pupil types into a browser to reach the field for a code. */
export const typedAddress = async () => (await publicLink("t")).replace(/^https:\/\//, "");

/** @type {(view: TournamentView, name: string) => boolean} */
export const isOnList = ({ entrants }, name) =>
  entrants.some((one) => one.name && foldCase(one.name) === foldCase(name));

/** @param {string} [value] */
export const nameInput = (value) =>
  h("input", {
    class: "ui-field",
    value,
    required: true,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    spellcheck: "false",
  });

/**
 * A narrow column's heading, which is spoken in full.
 * @param {string} name
 */
export const columnHeading = (name) =>
  h(
    "th",
    { scope: "col" },
    h("span", { "aria-hidden": "true", title: t(`tour.${name}`) }, t(`tour.${name}.short`)),
    h("span", { class: "ui-visually-hidden" }, t(`tour.${name}`)),
  );
