// The host's key and what it opens. It has no DOM.

/** @import { AdminAction, AdminPlayer, AdminView, DesktopView, Health, Operator, SavedBackup } from "protocol" */

import { Refused } from "../api.js";
import { Emitter } from "../emitter.js";

/** @type {(text: string) => string | undefined} The id in the address of a player's page, or an id by itself. */
export const playerIdIn = (text) => /(?:^|\/p\/)([\w-]+)\/?(?:[?#].*)?$/.exec(text.trim())?.[1];

/**
 * What is wrong with the site, the worst first.
 * @param {Health} health
 */
export function problemsOf({ storage, date, damaged_rooms, failed_jobs }) {
  /** @type {[problem: string, count: number][]} */
  const counts = [
    ["storage", Number(!storage)],
    ["date", Number(!date)],
    ["damaged_rooms", damaged_rooms],
    ["failed_jobs", failed_jobs],
  ];
  return counts.filter(([, count]) => count);
}

export class Host {
  /** @type {AdminView | null} */
  view = null;
  /** @type {AdminPlayer | null} The player who was looked up. */
  found = null;
  /** @type {string | null} `null` once the server has refused it. */
  key;
  changed = new Emitter();
  #fetchJson;

  /**
   * @param {string} key
   * @param {typeof import("../api.js").fetchJson} fetchJson
   */
  constructor(key, fetchJson) {
    this.key = key;
    this.#fetchJson = fetchJson;
  }

  async refresh() {
    await this.#show(await this.#ask("api/admin"));
  }

  /**
   * @param {AdminAction} action
   * @returns {Promise<boolean>} Whether it changed anything.
   */
  async act(action) {
    const before = JSON.stringify(this.view?.actions);
    await this.#show(await this.#ask("api/admin/actions", { method: "POST", body: JSON.stringify(action) }));
    return before !== JSON.stringify(this.view?.actions);
  }

  /** @param {string} id */
  async find(id) {
    this.found = null;
    try {
      this.found = await this.#ask(`api/admin/players/${id}`);
    } finally {
      this.changed.emit();
    }
  }

  async replaceKey() {
    this.key = (await this.#ask("api/admin/key", { method: "POST" })).key;
    this.changed.emit();
  }

  /** @returns {Promise<DesktopView>} */
  desktop() {
    return this.#ask("api/admin/desktop");
  }

  /** @param {Operator} operator */
  async nameOperator(operator) {
    await this.#ask("api/admin/desktop/operator", { method: "POST", body: JSON.stringify(operator) });
  }

  /** @returns {Promise<SavedBackup>} */
  backUp() {
    return this.#ask("api/admin/desktop/backup", { method: "POST" });
  }

  async stop() {
    await this.#ask("api/admin/desktop/stop", { method: "POST" });
  }

  /** @param {AdminView} view */
  async #show(view) {
    this.view = view;
    if (this.found) await this.find(this.found.id).catch(() => {});
    else this.changed.emit();
  }

  /**
   * The key goes in a header, which no log and no referrer shows.
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async #ask(path, options) {
    const { key } = this;
    // A mangled link may hold characters that a header can't.
    const headers = { Authorization: `Bearer ${encodeURIComponent(key ?? "")}` };
    try {
      return await this.#fetchJson(path, { ...options, headers, cache: "no-store" });
    } catch (error) {
      if (error instanceof Refused && error.refusal.cause === "wrong_key" && key === this.key) {
        Object.assign(this, { key: null, view: null, found: null });
        this.changed.emit();
      }
      throw error;
    }
  }
}
