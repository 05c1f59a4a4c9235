/**
 * A typed list of listeners.
 * @template [Value=void]
 */
export class Emitter {
  /** @type {Set<(value: Value) => void>} */
  #listeners = new Set();

  /**
   * @param {(value: Value) => void} listener
   * @param {AbortSignal} [signal] Ends the listening.
   */
  on(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {Value} value */
  emit(value) {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener(value);
  }
}

/**
 * A signal for a dialog or a screen, which aborts with `parent` or once its subject has gone.
 * @param {() => unknown} isThere It is asked now, and after each change.
 * @param {Pick<Emitter<unknown>, "on">[]} changes
 * @param {AbortSignal} parent
 */
export function signalWhile(isThere, changes, parent) {
  const subject = new AbortController();
  const { signal } = subject;
  const check = () => (!parent.aborted && isThere()) || subject.abort();
  for (const changed of changes) changed.on(check, signal);
  parent.addEventListener("abort", check, { signal });
  check();
  return signal;
}
