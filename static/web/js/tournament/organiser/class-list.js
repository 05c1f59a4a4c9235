// Entering the pupils of a class list.

/** @import { OrganiserSession } from "./session.js" */

import { toast } from "../../announce.js";
import { t } from "../../i18n.js";
import { attempt } from "../../net/errors.js";
import { foldCase } from "../../ui/names.js";
import { askForList, loadUpload } from "../../upload/dialog.js";
import { distinctNames } from "../../upload/lists.js";
import { MAX_NAME_LENGTH } from "../shared.js";

/** This many names of any length fit in one message. */
const NAMES_PER_MESSAGE = 50;

export const newBatch = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {OrganiserSession} session
 * @param {string[]} names
 * @param {string} batch A retry uses the same value, so that nobody is added twice.
 */
export async function addNames(session, names, batch) {
  for (let start = 0; start < names.length; start += NAMES_PER_MESSAGE) {
    const some = names.slice(start, start + NAMES_PER_MESSAGE);
    await session.change({ do: "add_entrants", names: some, batch: `${batch}-${start}` });
  }
  session.afterwards(() => toast(t("tour.add.done", { n: names.length })));
}

/** @param {OrganiserSession} session */
export async function addClassList(session) {
  if (!(await attempt(loadUpload))) return;
  const entered = new Set(session.view.entrants.map(({ name }) => foldCase(name)));
  askForList(
    {
      title: t("tour.list"),
      submit: (n) => t("tour.list.add", { n }),
      prepare: (pupils) => distinctNames(pupils, MAX_NAME_LENGTH).map((name, i) => ({ ...pupils[i], name })),
      isIn: ({ name }) => entered.has(foldCase(name)),
      onChosen: (pupils, { batch }) =>
        addNames(
          session,
          pupils.map(({ name }) => name),
          batch,
        ),
    },
    session.signal,
  );
}
