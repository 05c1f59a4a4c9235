// In a game between strangers, each player's rating beside their name, and what the game did to it.

import { announce } from "../announce.js";
import { SEATS } from "../board/holes.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { changeLabel, ratingLabel, ratingText } from "../ratings/labels.js";

/** @type {import("./game-screen.js").Part} */
export function ratings({ layout }) {
  const tags = SEATS.map(() => h("span", { class: "game-rating-tag" }));
  return {
    shown({ view, before }) {
      if (!view.rated && !view.repeat) return;
      for (const seat of SEATS) {
        const { rating = null, provisional = false, rating_change: change } = view.players[seat] ?? {};
        layout.seats[seat].name.after(tags[seat]);
        fill(
          tags[seat],
          rating !== null && ratingLabel(rating, provisional),
          change !== undefined && changeLabel(change),
        );
        if (seat === view.you && rating !== null && change !== undefined && before?.status === "playing") {
          announce(t("rating.now", { rating: ratingText(rating, provisional) }));
        }
      }
    },
  };
}
