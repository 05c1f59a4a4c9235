// Who gets a certificate, and for what. It has no DOM.

/** @import { TournamentView } from "protocol" */

import { withoutNumber } from "../class/namesakes.js";
import { participants } from "./view.js";

/** The last rank that makes a winner. */
export const LAST_MEDAL = 3;

/** @typedef {{ rank: number, category: string | null }} Place */
/** @typedef {{ name: string, school?: string, isSchool: boolean, places: Place[] }} Award No places means taking part. */

/** @type {(rank?: number | null, category?: string | null) => Place[]} */
const medal = (rank, category = null) => (rank && rank <= LAST_MEDAL ? [{ rank, category }] : []);

/**
 * Best first. A pupil has one award, with all the places that they won; a school has one for each place.
 * @param {TournamentView} view
 * @returns {Record<"winners" | "everyone" | "schools", Award[]>}
 */
export function awardsOf(view) {
  const came = participants(view);
  const everyone = view.entrants
    .filter(({ entrant, status }) => came.has(entrant) && status !== "removed")
    .map(({ name, pupil, school, rank, category, category_rank }) => {
      const places = [...medal(rank), ...medal(category_rank, category)];
      return { name: pupil ? withoutNumber(name) : name, school, isSchool: false, places };
    });
  const schools = view.schools.flatMap(({ school, rank, category }) =>
    medal(rank, category).map((place) => ({ name: school, isSchool: true, places: [place] })),
  );
  return { winners: everyone.filter(({ places }) => places.length), everyone, schools };
}
