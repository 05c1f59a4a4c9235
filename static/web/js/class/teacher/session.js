// A class as its teacher's page holds it: the latest view, and the ways to change it. It has no DOM.

/** @import { ClassChange, ClassLink, ClassView, NewPupil, PupilEdit } from "protocol" */
/** @import { Connection } from "../../net/connection.js" */

import { Refused } from "../../api.js";
import { Emitter } from "../../emitter.js";
import { randomId } from "../../random-id.js";
import { numberNamesakes } from "../namesakes.js";

/** This many of the longest names fit in a message. */
const BATCH = 30;
/** Those who have left count too. */
export const MOST_PUPILS = 400;

/** @type {(error: unknown) => boolean} */
const isWrongLink = (error) => error instanceof Refused && error.refusal.code === "class_not_found";

export class ClassSession {
  changed = new Emitter();
  /** The class was deleted, or its link was replaced by someone else. */
  lost = new Emitter();
  /** @type {Emitter<string>} What to keep as the key. While it is being replaced, this is both, as `OLD.NEW`. */
  keyChanged = new Emitter();
  #connection;
  #isReplacing = false;

  /**
   * @param {Connection} connection
   * @param {string} id
   * @param {string[]} keys They are tried in turn.
   * @returns {Promise<ClassSession | null>} `null` if none of them opens it.
   */
  static async open(connection, id, keys) {
    for (const key of new Set(keys.flatMap((it) => it.split(".")).filter(Boolean))) {
      try {
        const { view } = await connection.request({ type: "get_class", class: id, key });
        return new ClassSession(connection, { class: view.class, key }, view);
      } catch (error) {
        if (!isWrongLink(error)) throw error;
      }
    }
    return null;
  }

  /**
   * @param {Connection} connection
   * @param {ClassLink} link
   * @param {ClassView} view
   */
  constructor(connection, link, view) {
    this.#connection = connection;
    this.link = link;
    this.view = view;
  }

  /** Those who haven't left. */
  get pupils() {
    return this.view.pupils.filter(({ left }) => !left);
  }

  /** @param {string} id */
  pupil(id) {
    return this.view.pupils.find(({ pupil }) => pupil === id);
  }

  /** @type {(draw: () => void, signal: AbortSignal) => void} Calls back now, and after each change. */
  onUpdate(draw, signal) {
    draw();
    this.changed.on(draw, signal);
  }

  /** @param {ClassView} view */
  #update(view) {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.view = view;
    this.changed.emit();
  }

  async refresh() {
    const { link } = this;
    try {
      const answer = await this.#connection.request({ type: "get_class", ...link }, { once: true });
      if (answer) this.#update(answer.view);
    } catch (error) {
      if (isWrongLink(error) && !this.#isReplacing && link === this.link) this.lost.emit();
    }
  }

  /** @param {ClassChange} change It is sent again after a reconnection, which the server makes harmless. */
  async change(change) {
    this.#update((await this.#connection.request({ type: "change_class", ...this.link, change })).view);
  }

  /** @param {{ add?: NewPupil[], edit?: PupilEdit[] }} changes */
  async changePupils(changes) {
    const { add, edit } = numberNamesakes(this.view.pupils, { add: [], edit: [], ...changes });
    const all = [...edit, ...add];
    while (all.length) {
      const some = all.splice(0, BATCH);
      await this.change({
        do: "change_pupils",
        add: add.filter((it) => some.includes(it)),
        edit: edit.filter((it) => some.includes(it)),
        batch: randomId(),
      });
    }
  }

  /** Both keys are kept until the server has answered, so that closing the page meanwhile can't lose the class. */
  async replaceKey() {
    const key = randomId();
    this.#isReplacing = true;
    this.keyChanged.emit(`${this.link.key}.${key}`);
    try {
      await this.change({ do: "replace_key", key }).catch(async (error) => {
        // Only the answer may have been lost, and then the old key no longer works.
        if (!(await ClassSession.open(this.#connection, this.link.class, [key]))) throw error;
      });
      this.link = { ...this.link, key };
      this.keyChanged.emit(key);
    } finally {
      this.#isReplacing = false;
    }
  }

  /** One that has gone already is as good, since the request may have been sent twice. */
  async delete() {
    await this.#connection.request({ type: "delete_class", ...this.link }).catch((error) => {
      if (!isWrongLink(error)) throw error;
    });
  }
}
