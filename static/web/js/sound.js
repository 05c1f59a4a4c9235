// Quiet sounds, synthesised, so that there is nothing to download.

import { settings } from "./settings.js";

/** @type {Record<string, [hertz: number, start: number, seconds: number][]>} */
const TUNES = {
  again: [
    [659, 0, 0.2],
    [880, 0.09, 0.3],
  ],
  capture: [
    [392, 0, 0.15],
    [523, 0.07, 0.15],
    [659, 0.14, 0.3],
  ],
  start: [
    [523, 0, 0.3],
    [784, 0.14, 0.5],
  ],
  say: [[740, 0, 0.15]],
  low: [
    [880, 0, 0.12],
    [880, 0.2, 0.12],
  ],
  win: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.36, 0.7],
  ],
  end: [
    [523, 0, 0.4],
    [392, 0.2, 0.7],
  ],
};

/** @type {AudioContext | undefined} */
let audio;
/** Knocks that are closer than this blur into one, and cost a slow phone its frames. */
const MIN_DROP_GAP_MS = 90;
let droppedAt = -Infinity;

// Browsers allow sound only after the player has touched the page.
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, () => {
    if (!settings.sound || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/**
 * @param {number} hertz
 * @param {number} delay
 * @param {number} seconds
 * @param {number} volume
 */
function playTone(hertz, delay, seconds, volume) {
  if (!settings.sound || audio?.state !== "running") return;
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.002);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {"again" | "capture" | "start" | "say" | "low" | "win" | "end"} name */
export function playTune(name) {
  for (const [hertz, delay, seconds] of TUNES[name]) playTone(hertz, delay, seconds, 0.06);
}

/**
 * A stone falling: a knock on the wood, and a click if other stones lie there.
 * @param {boolean} onStones
 */
export function playDrop(onStones) {
  if (performance.now() - droppedAt < MIN_DROP_GAP_MS) return;
  droppedAt = performance.now();
  const pitch = 0.9 + Math.random() * 0.2;
  playTone(310 * pitch, 0, 0.08, 0.13);
  playTone(840 * pitch, 0, 0.04, 0.06);
  if (onStones) playTone(2700 * pitch, 0.012, 0.03, 0.04);
}
