// Reads and changes the device's players, in the cookie and in storage together. It has no DOM.

/** @import { DeviceChange, DeviceView, SavedPlayer } from "protocol" */
/** @import { Plan } from "./roster.js" */

import { readStored, writeStored } from "../storage.js";
import { Roster } from "./roster.js";
import { arrange, setForgetting, storedPlayers } from "./shelves.js";

/** The server's limit for one question. */
const MAX_TOKENS = 45;

export class Device {
  #post;

  /** @param {typeof import("../net/identity.js").postDevice} post */
  constructor(post) {
    this.#post = post;
  }

  /** @type {(change: DeviceChange) => Promise<DeviceView>} */
  #cookie(change) {
    return this.#post("cookie", change);
  }

  /** On a device that forgets, only the cookie counts: a browser may bring a closed tab back with its storage. */
  async read() {
    // Storage is written last, so it is read first. Else a token that another tab has just dropped would pass for a spare.
    const saved = storedPlayers();
    const cookie = await this.#cookie(readStored("forget") ? { forget: true } : {});
    if (cookie.forget && !readStored("forget")) setForgetting(true);
    const stored = cookie.forget ? { playing: null, others: [] } : saved;
    const present = stored.playing ?? cookie.playing;
    const all = [...(present ? [present] : []), ...cookie.players, ...stored.others];
    const tokens = [...new Map(all.map((it) => [it.token, it])).values()].slice(0, MAX_TOKENS);
    return new Roster(tokens, tokens.length ? await this.#post("players", tokens) : [], present);
  }

  /**
   * The cookie comes first, so that a failure changes nothing.
   * @param {Plan} plan
   */
  async apply(plan) {
    await this.#cookie({ play: plan.playing ?? undefined, keep: plan.others, remove: plan.remove });
    arrange(plan);
  }

  /**
   * Saves the token that is about to replace the present player's, in place of any earlier spare.
   * @param {SavedPlayer} spare
   */
  async keepSpare(spare) {
    const { others } = storedPlayers();
    const earlier = others.filter(({ id }) => id === spare.id);
    await this.#cookie({ keep: [spare], remove: earlier.map(({ token }) => token) });
    writeStored("others", [...others.filter(({ id }) => id !== spare.id), spare]);
  }

  /** @param {boolean} forget */
  async setForgetting(forget) {
    const { playing, others } = storedPlayers();
    await this.#cookie({ forget, play: playing ?? undefined, keep: others });
    setForgetting(forget);
  }

  /** Whether the browser keeps the cookie, once it has been given a player. */
  async keepsCookie() {
    return (await this.#cookie({})).players.length > 0;
  }
}
