// How a list that has been uploaded differs from the class. It has no DOM.

/** @import { ListedPupil, NewPupil, PupilEdit, PupilView } from "protocol" */

import { foldCase } from "../../ui/names.js";

export const MAX_DETAIL_LENGTH = 40;

/** @typedef {Pick<PupilView, "pupil" | "name" | "detail" | "left">} Known */
/**
 * A pupil is `changed` if their name or number is, so that they might be somebody else.
 * @typedef {{ kind: "comes", now: NewPupil }
 *   | { kind: "leaves", was: Known }
 *   | { kind: "returns" | "changed" | "detail", was: Known, now: NewPupil }} Difference
 */
/** @typedef {(was: Known, now: NewPupil) => boolean} Test */

/** @type {(pupil: Pick<ListedPupil, "name" | "details">) => NewPupil} */
export const fromList = ({ name, details }) => ({ name, detail: details.join(" · ").slice(0, MAX_DETAIL_LENGTH) });

/** @type {(pupil: NewPupil) => string} A school number follows any class. */
const numberOf = ({ detail }) => /(?:^|\s)0*(\d+)$/.exec(detail)?.[1] ?? "";

/** @type {(name: string) => string} Without what a teacher has added in brackets to tell namesakes apart. */
const bare = (name) => name.normalize().replace(/\s*\(.*\)$/, "");

/** @type {(name: string) => string[]} Without case or accents. */
const wordsOf = (name) =>
  foldCase(bare(name))
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/** @type {(was: string, now: string) => boolean} `IŞIK` is `Işık` and `ALI` is `Ali`, but `Sila` isn't `Sıla`. */
const isSameName = (was, now) =>
  [was, bare(was)].some((it) =>
    ["tr", "en"].some((locale) => it.toLocaleLowerCase(locale) === now.normalize().toLocaleLowerCase(locale)),
  );

/** @param {NewPupil[]} pupils Whether their numbers only count the rows, and so change hands when the list does. */
function countsRows(pupils) {
  const numbers = pupils.map(numberOf).filter(Boolean).map(Number);
  return numbers.length > 1 && Math.max(...numbers) <= 1.5 * numbers.length;
}

/**
 * @param {Known[]} known
 * @param {NewPupil[]} listed
 * @returns {Difference[]} Those who are as they were are left out.
 */
export function differences(known, listed) {
  const hasNumbers = !countsRows(known) && !countsRows(listed);
  const everyone = [...known, ...listed];
  const numbers = new Map(everyone.map((it) => [it, hasNumbers ? numberOf(it) : ""]));
  const words = new Map(everyone.map((it) => [it, wordsOf(it.name)]));
  const spellings = new Map(everyone.map((it) => [it, words.get(it)?.sort().join(" ") || it.name]));

  /** @type {Test} */
  const alike = (was, now) => spellings.get(was) === spellings.get(now);
  /** @type {Test} */
  const named = (was, now) => alike(was, now) && isSameName(was.name, now.name);
  /** @type {Test} */
  const numbered = (was, now) => Boolean(numbers.get(was)) && numbers.get(was) === numbers.get(now);
  /** @type {Test} */
  const renumbered = (was, now) => Boolean(numbers.get(was) && numbers.get(now)) && !numbered(was, now);
  /** @type {Test} A school gives the number of a pupil who has left to another, so the names must be near too. */
  const near = (was, now) =>
    Boolean(words.get(was)?.some((a) => words.get(now)?.some((b) => a.slice(0, 3) === b.slice(0, 3))));

  /** @type {Test[]} The surest first. */
  const tests = [
    (was, now) => alike(was, now) && numbered(was, now),
    (was, now) => !was.left && named(was, now) && was.detail === now.detail,
    (was, now) => !was.left && numbered(was, now) && near(was, now),
    (was, now) => !was.left && named(was, now),
    (was, now) => !was.left && alike(was, now) && !renumbered(was, now),
    (was, now) => alike(was, now) && !renumbered(was, now),
  ];
  const unmatched = new Set(known);
  /** @type {Map<NewPupil, Known>} */
  const matches = new Map();
  for (const test of tests) {
    for (const now of listed.filter((it) => !matches.has(it))) {
      const was = [...unmatched].find((it) => test(it, now));
      if (was && unmatched.delete(was)) matches.set(now, was);
    }
  }

  /** @type {(row: NewPupil) => Difference[]} */
  function compare(row) {
    const was = matches.get(row);
    if (!was) return [{ kind: "comes", now: row }];
    // The teacher's own spelling stays, and so does a detail that this list lacks.
    const now = { name: named(was, row) ? was.name : row.name, detail: row.detail || was.detail };
    if (was.left) return [{ kind: "returns", was, now }];
    if (now.name !== was.name || renumbered(was, row)) return [{ kind: "changed", was, now }];
    return now.detail === was.detail ? [] : [{ kind: "detail", was, now }];
  }
  /** @type {(was: Known) => Difference[]} */
  const missing = (was) => (was.left ? [] : [{ kind: "leaves", was }]);
  return [...listed.flatMap(compare), ...[...unmatched].flatMap(missing)];
}

/**
 * @param {Difference[]} chosen
 * @returns {{ add: NewPupil[], edit: PupilEdit[] }}
 */
export function changesFor(chosen) {
  return {
    add: chosen.flatMap((it) => (it.kind === "comes" ? [it.now] : [])),
    edit: chosen.flatMap((it) => {
      if (it.kind === "comes") return [];
      const { name, detail } = it.kind === "leaves" ? it.was : it.now;
      return [{ pupil: it.was.pupil, name, detail, left: it.kind === "leaves" }];
    }),
  };
}
