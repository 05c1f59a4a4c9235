// The order and speed of a board's animations. It has no DOM.

/** Each queued move adds this much speed. Under 1, so that a move and the computer's reply are hardly rushed. */
const SPEED_PER_MOVE = 0.6;

export class AnimationQueue {
  /** How many tasks are running or waiting. */
  length = 0;
  /** Resolves when every task added so far has ended. */
  settled = Promise.resolve();
  /** How many tasks at the front run without animation. */
  #skipped = 0;
  #listeners;

  /** @param {{ onChange: () => void, onError: (error: unknown) => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** A multiple of the player's chosen speed, for the running task. */
  get speed() {
    return this.#skipped ? Infinity : Math.max(1, this.length * SPEED_PER_MOVE);
  }

  /** @param {() => unknown} task Runs when those before it have ended, even if they failed. */
  add(task) {
    const { onChange, onError } = this.#listeners;
    this.length += 1;
    onChange();
    this.settled = this.settled
      .then(task)
      .catch(onError)
      .then(() => {
        this.length -= 1;
        this.#skipped = Math.max(0, this.#skipped - 1);
        onChange();
      });
    return this.settled;
  }

  /** Ends the tasks added so far without animation. */
  skip() {
    this.#skipped = this.length;
    this.#listeners.onChange();
  }
}
