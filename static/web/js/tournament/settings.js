// The organiser's choices, for a new tournament and for changing one.

/** @import { TournamentSettings } from "protocol" */

import { h, setText } from "../dom.js";
import { t } from "../i18n.js";
import { CHOICES } from "../settings.js";
import { segmented } from "../ui/fields.js";
import { FormError, form, labelled, select } from "../ui/form.js";

const FORMATS = /** @type {const} */ (["swiss", "round_robin", "knockout"]);
const CLOCKS = [10, 15, 20, 30, 60, 120];
const MAX_ROUNDS = 15;

/** @type {Omit<TournamentSettings, "name">} These fit one school lesson. */
export const OFFERED = { format: "swiss", variant: "mangala", sets: 1, move_seconds: 20, rounds: null, open: true };

/**
 * @param {TournamentSettings} initial
 * @param {number} played The rounds that have started. Once one has, the format, rule set and sets are fixed.
 * @param {string} submit
 * @param {(settings: TournamentSettings) => Promise<unknown>} save
 */
export function settingsForm(initial, played, submit, save) {
  const chosen = { ...initial };
  const name = h("input", {
    class: "ui-field",
    value: initial.name,
    required: true,
    maxlength: 80,
    autocomplete: "off",
  });
  const clocks = [...new Set([...CLOCKS, initial.move_seconds])].sort((a, b) => a - b);
  const clock = select(
    clocks.map((n) => [n, t("tour.clock.seconds", { n })]),
    initial.move_seconds,
  );
  const counts = Array.from({ length: MAX_ROUNDS }, (_, i) => i + 1).filter((n) => n >= played);
  const rounds = select(
    [0, ...counts].map((n) => [n, n ? String(n) : t("tour.rounds.auto")]),
    initial.rounds ?? 0,
  );
  const roundsField = labelled(t("tour.rounds"), rounds);
  const [aboutFormat, aboutRules] = [0, 1].map(() => h("p", { class: "ui-note", "aria-live": "polite" }));

  /** @param {Partial<TournamentSettings>} change */
  function choose(change) {
    Object.assign(chosen, change);
    roundsField.hidden = chosen.format !== "swiss";
    setText(aboutFormat, t(`tour.format.${chosen.format}.about`));
    setText(aboutRules, t(`variant.${chosen.variant}.about`));
  }
  choose({});

  const fixedOnceStarted = [
    segmented({
      legend: t("tour.format"),
      values: FORMATS,
      value: chosen.format,
      label: (format) => t(`tour.format.${format}`),
      onChange: (format) => choose({ format }),
    }),
    aboutFormat,
    segmented({
      legend: t("home.rules"),
      values: CHOICES.variant,
      value: chosen.variant,
      label: (variant) => t(`variant.${variant}`),
      onChange: (variant) => choose({ variant }),
    }),
    aboutRules,
    segmented({
      legend: t("tour.sets.each"),
      values: ["1", "3", "5"],
      value: String(chosen.sets),
      label: (n) => t("tour.sets.count", { n }),
      onChange: (sets) => choose({ sets: Number(sets) }),
    }),
  ];

  function send() {
    if (!name.value.trim()) throw new FormError(t("error.name_required"));
    const count = chosen.format === "swiss" ? Number(rounds.value) || null : null;
    return save({ ...chosen, name: name.value, move_seconds: Number(clock.value), rounds: count });
  }
  const pair = h("div", { class: "form-pair" }, labelled(t("tour.clock"), clock), roundsField);
  return form(submit, send, labelled(t("tour.settings.name"), name), ...(played ? [] : fixedOnceStarted), pair);
}
