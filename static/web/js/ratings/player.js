// A player's page: their record and, for each rule set, their rating, its graph and the games behind it.

/** @import { Profile, RatingView, Results, Variant } from "protocol" */

import { fetchJson, Refused } from "../api.js";
import { fill, h } from "../dom.js";
import { personName } from "../game/players.js";
import { loadTexts, t } from "../i18n.js";
import { playerId } from "../net/identity.js";
import { messagePage, setTitle, throwIfLeft } from "../router.js";
import { ratedGames } from "./games.js";
import { ratingGraph } from "./graph.js";
import { ratingLabel } from "./labels.js";
import { variantInAddress, variantPicker } from "./variant.js";

/** @param {Results} record */
function recordList(record) {
  const kinds = /** @type {const} */ (["wins", "draws", "losses"]);
  const entries = kinds.map((kind) =>
    h("div", {}, h("dt", {}, t(`player.record.${kind}`)), h("dd", {}, String(record[kind]))),
  );
  return h("dl", { class: "ratings-record" }, ...entries);
}

/** @param {RatingView} rating */
function ratingCard({ variant, rating, provisional, record, history }) {
  return h(
    "section",
    { class: "ui-card ui-stack" },
    h("h2", { class: "ratings-head" }, t(`variant.${variant}`), ratingLabel(rating, provisional)),
    provisional && h("p", { class: "ui-note" }, t("player.provisional")),
    ratingGraph(history),
    recordList(record),
  );
}

/**
 * @param {Profile} profile
 * @param {AbortSignal} signal
 */
function ratingsOf({ player, ratings }, signal) {
  if (!ratings.length) return [h("p", { class: "ui-muted" }, t("player.unrated"))];
  const chosen = h("div", { class: "ui-stack" });
  const variants = ratings.map(({ variant }) => variant);
  /** @param {Variant} variant */
  const show = (variant) =>
    fill(chosen, ratingCard(ratings[variants.indexOf(variant)]), ratedGames(player.id, variant, signal));
  const first = variantInAddress(variants) ?? variants[0];
  show(first);
  return [ratings.length > 1 && variantPicker(variants, first, show), chosen];
}

/** @type {(id: string) => Promise<Profile | null>} */
const fetchProfile = (id) =>
  fetchJson(`api/players/${id}`).catch((error) => {
    if (error instanceof Refused && error.refusal.code === "player_not_found") return null;
    throw error;
  });

/** @type {import("../router.js").Page} */
export default async function playerPage({ params: [id], signal }) {
  const [profile] = await Promise.all([fetchProfile(id), loadTexts("ratings"), loadTexts("games")]);
  throwIfLeft(signal);
  if (!profile) return messagePage(t("player.missing"), t("player.missing.text"));
  const own = profile.player.id === playerId();
  const name = personName(profile.player);
  setTitle(name);
  return h(
    "div",
    { class: "ui-page ratings-player" },
    h("h1", {}, h("bdi", {}, name)),
    h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("player.record")), recordList(profile.record)),
    ...ratingsOf(profile, signal),
    own && h("p", { class: "ui-note" }, t("player.own")),
    h(
      "div",
      { class: "ui-row" },
      own && h("a", { class: "ui-button", href: "games" }, t("nav.games")),
      h("a", { class: "ui-button", href: "leaderboard" }, t("nav.leaderboard")),
    ),
  );
}
