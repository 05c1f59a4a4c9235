// Entrants' schools and categories, and the rules between schools.

/** @import { EntrantView, SchoolRules, TournamentView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { toast } from "../../announce.js";
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { toggle } from "../../ui/fields.js";
import { button, FormError, form, labelled, select } from "../../ui/form.js";
import { alphabetical } from "../text.js";
import { entrantOf, hasDetails, valuesOf } from "../view.js";
import { choiceDialog, tickList } from "./dialogs.js";

export const DETAILS = /** @type {const} */ (["school", "category"]);
export const MAX_LENGTH = { school: 60, category: 30 };
const MAX_COUNTED = 10;

/**
 * A field for each, which suggests those already in use.
 * @param {TournamentView} view
 * @param {EntrantView} [one]
 */
export function detailFields(view, one) {
  const inputs = DETAILS.map((detail) =>
    h("input", {
      class: "ui-field",
      value: one?.[detail],
      maxlength: MAX_LENGTH[detail],
      list: `known-${detail}`,
      autocomplete: "off",
    }),
  );
  const fields = DETAILS.flatMap((detail, i) => [
    labelled(t(`tour.${detail}`), inputs[i]),
    h("datalist", { id: `known-${detail}` }, ...valuesOf(view, detail).map((value) => h("option", { value }))),
  ]);
  function read() {
    const [school, category] = inputs.map(({ value }) => value.trim() || undefined);
    return { school, category };
  }
  return { element: h("div", { class: "ui-stack" }, ...fields), read };
}

/** @param {OrganiserSession} session */
function setForMany(session) {
  const [details, ticks] = [detailFields(session.view), tickList(session.view, alphabetical(session.view))];
  const shortcuts = h(
    "div",
    { class: "form-buttons" },
    ...DETAILS.map((detail) => button(t(`tour.details.tick.${detail}`), () => ticks.tick((one) => !one[detail]))),
  );
  choiceDialog(session, t("tour.details.set"), (_, close) => {
    async function save() {
      const [{ school, category }, chosen] = [details.read(), ticks.ticked()];
      if (!school && !category) throw new FormError(t("tour.details.blank"));
      if (!chosen.length) throw new FormError(t("tour.details.nobody"));
      for (const entrant of chosen) {
        const one = entrantOf(session.view, entrant);
        if (!one || one.status === "removed") continue;
        const wanted = { school: school ?? one.school, category: category ?? one.category };
        await session.change({ do: "set_details", entrant, ...wanted });
      }
      close();
      session.afterwards(() => toast(t("tour.details.done", { n: chosen.length })));
    }
    const about = h("p", { class: "ui-note" }, t("tour.details.set.about"));
    return [form(t("tour.save"), save, details.element, about, shortcuts, ticks.element)];
  });
}

/** @param {OrganiserSession} session */
function rules(session) {
  /** @param {Partial<SchoolRules>} change */
  const set = (change) =>
    session.setChoice({ do: "set_school_rules", rules: { ...session.view.school_rules, ...change } });
  const counts = Array.from({ length: MAX_COUNTED }, (_, i) => i + 1);
  const counted = select(
    counts.map((n) => [n, t("tour.schools.best", { n })]),
    0,
  );
  counted.addEventListener("change", () => set({ counted: Number(counted.value) }));
  const apart = toggle(t("tour.schools.apart"), false, (keep_apart) => set({ keep_apart }));
  const element = h("div", { class: "ui-stack" }, labelled(t("tour.schools.counted"), counted), apart);
  session.onUpdate(() => {
    const { school_rules, settings, schools } = session.view;
    element.hidden = !schools.length;
    apart.hidden = settings.format !== "swiss";
    counted.value = String(school_rules.counted);
    Object.assign(apart.control ?? {}, { checked: school_rules.keep_apart });
  });
  return element;
}

/** @param {OrganiserSession} session */
export function schoolsCard(session) {
  const set = button(t("tour.details.set"), () => setForMany(session));
  const body = h(
    "div",
    { class: "ui-stack" },
    h("p", { class: "ui-note" }, t("tour.schools.about")),
    set,
    rules(session),
  );
  const card = h(
    "details",
    { class: "ui-card form-details tournament-schools" },
    h("summary", {}, t("tour.schools.title")),
    body,
  );
  let had = false;
  session.onUpdate(() => {
    set.hidden = !session.view.entered;
    card.open ||= !had && hasDetails(session.view);
    had = hasDetails(session.view);
  });
  return card;
}
