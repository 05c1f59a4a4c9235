// One entrant's dialogs: adding, changing, withdrawing and removing them.

/** @import { EntrantView, TournamentView } from "protocol" */
/** @import { Choice } from "./dialogs.js" */
/** @import { OrganiserSession } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { randomId } from "../../random-id.js";
import { toggle } from "../../ui/fields.js";
import { button, FormError, form, labelled } from "../../ui/form.js";
import { isOnList, nameInput } from "../shared.js";
import { codeText, nameOf } from "../text.js";
import { boardOf, canReplay, entrantOf, hasDetails, wasAbsent } from "../view.js";
import { enrol } from "./class-list.js";
import { choiceDialog, confirmChange } from "./dialogs.js";
import { printSlips } from "./print.js";
import { detailFields } from "./schools.js";

/**
 * The school and the category stay folded away until the tournament has one.
 * @param {TournamentView} view
 * @param {HTMLElement} fields
 */
const folded = (view, fields) =>
  h("details", { class: "form-details", open: hasDetails(view) }, h("summary", {}, t("tour.details")), fields);

/** @param {OrganiserSession} session */
export function addEntrant(session) {
  const [name, details] = [nameInput(), detailFields(session.view)];
  let isNamesake = false;
  const namesake = toggle(t("tour.add.namesake"), isNamesake, (on) => (isNamesake = on));
  namesake.hidden = true;
  choiceDialog(session, t("tour.add.one"), (_, close) => {
    async function add() {
      if (isOnList(session.view, name.value) && !isNamesake) {
        namesake.hidden = false;
        throw new FormError(t("tour.add.listed", { name: name.value }));
      }
      await enrol(session, [{ name: name.value, ...details.read() }], randomId());
      close();
    }
    const { rounds, settings, for_classes } = session.view;
    const late = settings.format === "knockout" ? "tour.add.late.knockout" : "tour.add.late";
    const notes = [rounds.length > 0 && t(late), for_classes && t("tour.add.guest")];
    const fields = [labelled(t("tour.name"), name), folded(session.view, details.element), namesake];
    return [form(t("tour.add"), add, ...fields, ...notes.map((text) => h("p", { class: "ui-note" }, text)))];
  });
}

/**
 * @param {OrganiserSession} session
 * @param {number} entrant
 */
export const removeEntrant = (session, entrant) =>
  confirmChange(session, "tour.remove", { name: nameOf(session.view, entrant) }, { do: "remove", entrant });

/** @type {(view: TournamentView) => string} What a withdrawal does to the results. */
export const withdrawalText = ({ settings: { format }, by_the_book }) =>
  t(`tour.withdraw.${by_the_book || format === "knockout" ? format : "swiss"}`);

/**
 * @param {OrganiserSession} session
 * @param {number} entrant
 */
function withdraw(session, entrant) {
  const values = { name: nameOf(session.view, entrant), effect: withdrawalText(session.view) };
  return confirmChange(session, "tour.withdraw", values, { do: "set_withdrawn", entrant, withdrawn: true });
}

/**
 * Taking a withdrawal back, with or without the match that it forfeited.
 * @param {OrganiserSession} session
 * @param {number} entrant
 * @param {Choice} choice
 */
function waysBack(session, entrant, choice) {
  const { view } = session;
  const bringBack = () => session.change({ do: "set_withdrawn", entrant, withdrawn: false });
  const board = boardOf(view, entrant);
  if (!board || !wasAbsent(board, entrant) || !canReplay(view, board, entrant) || view.ended_early) {
    return [choice(t("tour.return"), bringBack, "ui-primary")];
  }
  const replay = () => bringBack().then(() => session.setResult(view.rounds.length, board, null));
  return [choice(t("tour.return.replay"), replay, "ui-primary"), choice(t("tour.return.forfeit"), bringBack)];
}

/**
 * @param {OrganiserSession} session
 * @param {EntrantView} one
 * @param {() => void} close
 */
function editForm(session, one, close) {
  const { entrant, pupil } = one;
  const [name, details] = [nameInput(one.name), detailFields(session.view, one)];
  async function save() {
    if (!pupil && name.value !== one.name) await session.change({ do: "rename", entrant, name: name.value });
    await session.change({ do: "set_details", entrant, ...details.read() });
    close();
  }
  if (pupil) return form(t("tour.save"), save, h("p", { class: "ui-note" }, t("tour.pupil.about")), details.element);
  return form(t("tour.save"), save, labelled(t("tour.name"), name), folded(session.view, details.element));
}

/**
 * @param {OrganiserSession} session
 * @param {number} entrant
 */
export function editEntrant(session, entrant) {
  const one = entrantOf(session.view, entrant);
  if (!one) return;
  const { code, status } = one;
  choiceDialog(
    session,
    nameOf(session.view, entrant),
    (choice, close) => {
      /** @param {() => unknown} action */
      const afterClosing = (action) => () => {
        close();
        action();
      };
      const canWithdraw = status === "active" && session.view.status !== "finished";
      return [
        code && h("p", {}, `${t("tour.code.personal")}: `, h("b", { class: "tournament-code" }, codeText(code))),
        ...(status === "withdrawn" ? waysBack(session, entrant, choice) : []),
        editForm(session, one, close),
        code &&
          button(
            t("tour.slips.one"),
            afterClosing(() => printSlips(session, [one])),
          ),
        canWithdraw &&
          button(
            t("tour.withdraw.yes"),
            afterClosing(() => withdraw(session, entrant)),
          ),
        button(
          t("tour.remove.yes"),
          afterClosing(() => removeEntrant(session, entrant)),
          "form-danger",
        ),
      ];
    },
    (view) => (entrantOf(view, entrant)?.status ?? "removed") !== "removed",
  );
}
