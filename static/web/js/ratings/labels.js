// A rating and its change, as they are seen and as they are read aloud.

import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @type {(rating: number, provisional: boolean) => string} */
export const ratingText = (rating, provisional) => (provisional ? t("rating.provisional", { rating }) : `${rating}`);

/** @type {(rating: number, provisional: boolean) => HTMLElement} */
export function ratingLabel(rating, provisional) {
  const label = t("rating.label", { rating: ratingText(rating, provisional) });
  return h("span", { role: "img", title: label, "aria-label": label }, `${rating}${provisional ? "?" : ""}`);
}

/** @param {number} change */
export function changeLabel(change) {
  if (!change) return h("span", { class: "game-change" }, "±0");
  return h(
    "span",
    { class: change > 0 ? "game-change game-up" : "game-change game-down" },
    `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
  );
}
