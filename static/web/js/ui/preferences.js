// The settings' controls, for the profile page and for the dialog in a game.

import { h } from "../dom.js";
import { LANGUAGES, language, languageName, setLanguage, t } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { changeSettings, settings, settingsChanged } from "../settings.js";
import { segmented, toggle } from "./fields.js";

/** @import { Settings } from "../settings.js" */

/**
 * @template {"theme" | "speed"} Name
 * @param {Name} name
 * @param {Settings[Name][]} values
 */
function choice(name, values) {
  return segmented({
    legend: t(`settings.${name}`),
    values,
    value: settings[name],
    label: (value) => t(`settings.${name}.${value}`),
    onChange: (value) => changeSettings({ [name]: value }),
  });
}

/**
 * @param {"sound" | "phrases" | "keys"} name
 * @param {AbortSignal} signal
 */
export function settingToggle(name, signal) {
  const element = toggle(t(`settings.${name}`), settings[name], (on) => changeSettings({ [name]: on }));
  settingsChanged.on(() => Object.assign(element.control ?? {}, { checked: settings[name] }), signal);
  return element;
}

/** @param {string} code */
export async function switchLanguage(code) {
  await setLanguage(code).catch(showFailure);
}

/** @param {AbortSignal} signal */
export function preferences(signal) {
  const legend = t("settings.language");
  return h(
    "div",
    { class: "ui-stack" },
    choice("speed", ["slow", "normal", "fast", "instant"]),
    choice("theme", ["auto", "light", "dark"]),
    segmented({ legend, values: LANGUAGES, value: language, label: languageName, onChange: switchLanguage }),
    h("div", {}, settingToggle("sound", signal), settingToggle("phrases", signal), settingToggle("keys", signal)),
  );
}
