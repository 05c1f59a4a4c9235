// The player's settings, stored on this device.

import { Emitter } from "./emitter.js";
import { onChangeElsewhere, readStored, writeStored } from "./storage.js";

/** Each setting's values, the default first. */
export const CHOICES = /** @type {const} */ ({
  variant: ["mangala", "kalah", "kalah-strict"],
  // No page sets it now. It says where its player starts on the ladder.
  level: ["easy", "medium", "hard", "master"],
  theme: ["auto", "light", "dark"],
  speed: ["normal", "slow", "fast", "instant"],
  sound: [true, false],
  phrases: [true, false],
  keys: [true, false],
  seating: ["beside", "facing"],
});

/** @typedef {{ -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] }} Settings */

function load() {
  const stored = Object(readStored("settings"));
  const valid = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.some((value) => value === stored[name]) ? stored[name] : values[0],
  ]);
  return /** @type {Settings} */ (Object.fromEntries(valid));
}

/** @type {Readonly<Settings>} */
export const settings = load();
export const settingsChanged = new Emitter();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  writeStored("settings", Object.assign(settings, changes));
  settingsChanged.emit();
}

export function reloadSettings() {
  Object.assign(settings, load());
  settingsChanged.emit();
}

onChangeElsewhere("settings", reloadSettings);
