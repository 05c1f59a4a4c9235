// Telling apart pupils with one name. The number is part of the name, so that every page and card agrees. It has no DOM.

/** @import { NewPupil, PupilEdit } from "protocol" */

import { foldCase, MAX_NAME_LENGTH } from "../ui/names.js";

/** @type {(name: string) => string} */
export const withoutNumber = (name) => name.replace(/ \(\d+\)$/, "");

/**
 * A name that another pupil has gets the first free number: `Can Er (2)`.
 * @param {{ pupil: string, name: string }[]} known
 * @param {{ add: NewPupil[], edit: PupilEdit[] }} changes
 */
export function numberNamesakes(known, { add, edit }) {
  const renamed = edit.filter(({ pupil, name }) => !known.some((it) => it.pupil === pupil && it.name === name));
  const staying = known.filter(({ pupil }) => !renamed.some((it) => it.pupil === pupil));
  const taken = new Set(staying.map(({ name }) => foldCase(name)));

  /** @type {<Pupil extends NewPupil>(pupil: Pupil) => Pupil} */
  function unique(pupil) {
    let { name } = pupil;
    for (let n = 2; taken.has(foldCase(name)); n++) {
      const number = ` (${n})`;
      name = [...withoutNumber(pupil.name)].slice(0, MAX_NAME_LENGTH - number.length).join("") + number;
    }
    taken.add(foldCase(name));
    return { ...pupil, name };
  }
  return { edit: edit.map((it) => (renamed.includes(it) ? unique(it) : it)), add: add.map(unique) };
}
