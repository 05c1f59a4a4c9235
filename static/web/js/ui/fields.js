import { h } from "../dom.js";
import { t } from "../i18n.js";
import { changeSettings, settings, settingsChanged } from "../settings.js";

let groups = 0;

/**
 * A row of radio buttons.
 * @template {string} Value
 * @param {object} field
 * @param {string} field.legend
 * @param {boolean} [field.hideLegend]
 * @param {readonly Value[]} field.values
 * @param {Value} field.value
 * @param {(value: Value) => string} field.label
 * @param {(value: Value) => void} field.onChange
 */
export function segmented({ legend, hideLegend, values, value: chosen, label, onChange }) {
  const name = `choice-${groups++}`;
  const options = values.map((value) => {
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onChange(value),
    });
    return h("label", {}, input, h("span", {}, label(value)));
  });
  return h(
    "fieldset",
    {},
    h("legend", { class: hideLegend && "ui-visually-hidden" }, legend),
    h("div", { class: "ui-segmented" }, ...options),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} onChange
 */
export function toggle(label, checked, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "ui-toggle" }, h("span", {}, label), input);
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
