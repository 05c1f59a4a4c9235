// The settings' controls, for the profile page and for the dialog in a game.

import { h } from "../dom.js";
import { LANGUAGES, language, languageName, t } from "../i18n.js";
import { CHOICES, changeSettings, settings, settingsChanged } from "../settings.js";
import { segmented, settingToggle } from "./fields.js";
import { switchLanguage } from "./language.js";

/** @import { Settings } from "../settings.js" */

/**
 * A setting's radio buttons, which follow a change in another tab.
 * @template {"theme" | "speed" | "variant"} Name
 * @param {Name} name
 * @param {Omit<Parameters<typeof segmented<Settings[Name]>>[0], "value" | "onChange">} field
 * @param {AbortSignal} signal
 */
function settingChoice(name, field, signal) {
  const element = segmented({
    ...field,
    value: settings[name],
    onChange: (value) => changeSettings({ [name]: value }),
  });
  settingsChanged.on(() => {
    for (const input of element.querySelectorAll("input")) input.checked = input.value === settings[name];
  }, signal);
  return element;
}

/**
 * @template {"theme" | "speed"} Name
 * @param {Name} name
 * @param {Settings[Name][]} values
 * @param {AbortSignal} signal
 */
const choice = (name, values, signal) =>
  settingChoice(
    name,
    { legend: t(`settings.${name}`), values, label: (value) => t(`settings.${name}.${value}`) },
    signal,
  );

/** @param {AbortSignal} signal */
export function rulesChoice(signal) {
  const label = (/** @type {string} */ variant) => t(`variant.${variant}`);
  return settingChoice(
    "variant",
    { legend: t("home.rules"), hideLegend: true, values: CHOICES.variant, label },
    signal,
  );
}

/** @param {AbortSignal} signal */
export function preferences(signal) {
  const legend = t("settings.language");
  return h(
    "div",
    { class: "ui-stack" },
    choice("speed", ["slow", "normal", "fast", "instant"], signal),
    choice("theme", ["auto", "light", "dark"], signal),
    segmented({ legend, values: LANGUAGES, value: language, label: languageName, onChange: switchLanguage }),
    h("div", {}, settingToggle("sound", signal), settingToggle("phrases", signal), settingToggle("keys", signal)),
  );
}
