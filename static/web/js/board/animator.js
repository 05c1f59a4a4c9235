// Runs a board's animations, which can be sped up or finished early.

import { settings } from "../settings.js";

const RATES = { slow: 0.55, normal: 1, fast: 1.9, instant: Infinity };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Animator {
  /** @type {Set<Animation>} */
  #running = new Set();
  #speed = 1;

  get #rate() {
    return reducedMotion.matches || document.hidden ? Infinity : RATES[settings.speed] * this.#speed;
  }

  get instant() {
    return this.#rate === Infinity;
  }

  /** @param {number} speed A multiple of the player's chosen speed; `Infinity` finishes everything now. */
  setSpeed(speed) {
    this.#speed = speed;
    for (const animation of this.#running) {
      if (this.instant) animation.finish();
      else animation.updatePlaybackRate(this.#rate);
    }
  }

  /**
   * @param {Element | null} element
   * @param {Keyframe[]} keyframes
   * @param {number} duration
   */
  async animate(element, keyframes, duration) {
    if (this.instant) return;
    const animation = new Animation(new KeyframeEffect(element, keyframes, duration));
    animation.playbackRate = this.#rate;
    animation.play();
    this.#running.add(animation);
    await animation.finished.catch(() => {});
    this.#running.delete(animation);
  }

  /** @param {number} duration */
  pause(duration) {
    return this.animate(null, [], duration);
  }
}
