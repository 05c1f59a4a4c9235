// What the teacher can choose among in an uploaded file. It has no DOM.

/** @import { ClassList, ListedPupil } from "protocol" */

import { foldCase, repeated } from "../ui/names.js";

/**
 * Each list, followed by the classes that its class column names, if there are several.
 * @param {ClassList[]} lists
 * @returns {ClassList[]}
 */
export function choicesIn(lists) {
  const { compare } = new Intl.Collator("tr", { numeric: true });
  return lists.flatMap((list) => {
    const classes = [...new Set(list.pupils.flatMap((pupil) => pupil.class ?? []))].sort(compare);
    if (classes.length < 2) return [{ ...list, name: list.name ?? classes[0] ?? null }];
    const pupilsOf = (/** @type {string} */ name) => list.pupils.filter((pupil) => pupil.class === name);
    return [list, ...classes.map((name) => ({ ...list, name, pupils: pupilsOf(name), skipped: [] }))];
  });
}

/**
 * Pupils with the same name get a detail that differs added, such as their class or number.
 * @param {ListedPupil[]} pupils
 * @param {number} longest
 */
export function distinctNames(pupils, longest) {
  const shared = repeated(pupils.map(({ name }) => name));
  return pupils.map(({ name, details }) => {
    const namesakes = shared(name) ? pupils.filter((other) => foldCase(other.name) === foldCase(name)) : [];
    const own = details.find((detail, i) => namesakes.filter((other) => other.details[i] === detail).length === 1);
    const longer = own ? `${name} (${own})` : name;
    return longer.length > longest ? name : longer;
  });
}
