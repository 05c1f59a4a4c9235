// Entering the pupils of a class list.

/** @import { ListedPupil, NewEntrant, TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { toast } from "../../announce.js";
import { t } from "../../i18n.js";
import { attempt } from "../../net/errors.js";
import { FormError } from "../../ui/form.js";
import { foldCase, MAX_NAME_LENGTH } from "../../ui/names.js";
import { askForList, loadUpload } from "../../upload/dialog.js";
import { distinctNames } from "../../upload/lists.js";
import { DETAILS, MAX_LENGTH } from "./schools.js";

/** This many entrants fit in one message, however long their names, schools and categories. */
const ENTRANTS_PER_MESSAGE = 20;

/**
 * @param {OrganiserSession} session
 * @param {NewEntrant[]} entrants
 * @param {string} batch A retry uses the same value, so that nobody is added twice.
 */
export async function enrol(session, entrants, batch) {
  for (let start = 0; start < entrants.length; start += ENTRANTS_PER_MESSAGE) {
    const some = entrants.slice(start, start + ENTRANTS_PER_MESSAGE);
    await session.change({ do: "enrol", entrants: some, batch: `${batch}-${start}` });
  }
  session.afterwards(() => toast(t("tour.add.done", { n: entrants.length })));
}

/**
 * It throws for a school or a category that the server would refuse, so that no list is left half added.
 * @param {ListedPupil} pupil
 * @returns {NewEntrant}
 */
function toEntrant(pupil) {
  for (const detail of DETAILS) {
    const [text, most] = [pupil[detail] ?? "", MAX_LENGTH[detail]];
    if ([...text].length > most) throw new FormError(t(`tour.list.long.${detail}`, { name: pupil.name, text, most }));
  }
  return { name: pupil.name, school: pupil.school ?? undefined, category: pupil.category ?? undefined };
}

/**
 * A namesake from another school is someone else.
 * @param {TournamentView} view
 */
function isEnteredIn({ entrants }) {
  const entered = entrants.map(({ name, school = "" }) => [name, school].map(foldCase));
  return (/** @type {ListedPupil} */ pupil) => {
    const [name, school] = [pupil.name, pupil.school ?? ""].map(foldCase);
    return entered.some((other) => other[0] === name && (!school || !other[1] || other[1] === school));
  };
}

/** @param {OrganiserSession} session */
export async function addClassList(session) {
  if (!(await attempt(loadUpload))) return;
  askForList(
    {
      title: t("tour.list"),
      submit: (n) => t("tour.list.add", { n }),
      prepare: (pupils) => distinctNames(pupils, MAX_NAME_LENGTH).map((name, i) => ({ ...pupils[i], name })),
      isIn: isEnteredIn(session.view),
      onChosen: (pupils, { batch }) => enrol(session, pupils.map(toEntrant), batch),
    },
    session.signal,
  );
}
