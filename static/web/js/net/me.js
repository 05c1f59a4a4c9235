// What concerns the player: the latest `me` frame. It has no DOM.

/** @import { Membership, MyRoom, NameKind, Person } from "protocol" */
/** @import { Connection, Timers } from "./connection.js" */

import { isTemporary } from "../api.js";
import { Emitter } from "../emitter.js";

const RETRY_MS = 2000;

/** @typedef {MyRoom & { deadline: number | null }} Concern `deadline` is when its clock runs out, by `now`. */

/** @type {(room: MyRoom) => boolean} Whether it is against a bot, or on one device. */
export const isAlone = ({ opponent, status }) => (opponent ? opponent.bot !== null : status !== "waiting");

export class Me {
  /** @type {Person | null} */
  player = null;
  /** @type {NameKind} */
  nameIs = "alias";
  /** Whether the site's host keeps them from strangers. */
  barred = false;
  /** @type {Membership | null} */
  pupil = null;
  /** @type {Concern[]} Newest first. */
  rooms = [];
  /** Whether the present socket has brought a frame. */
  isCurrent = false;
  changed = new Emitter();

  /** @param {{ connection: Connection, timers: Timers, now: () => number }} options */
  constructor({ connection, timers, now }) {
    const follow = () =>
      connection
        .request({ type: "follow_me" }, { once: true })
        .catch(({ refusal }) => isTemporary(refusal) && timers.setTimeout(follow, RETRY_MS));
    connection.stateChanged.on(() => {
      this.isCurrent = false;
    });
    connection.onConnected(follow);
    connection.messages.on((frame) => {
      if (frame.type !== "me") return;
      // An earlier client showed a typed name to everyone. If this fails, the next socket tries again.
      if (!this.isCurrent && frame.name_is === "public") {
        connection.request({ type: "set_private_name", name: frame.player.name }, { once: true }).catch(() => {});
      }
      this.player = frame.player;
      this.nameIs = frame.name_is;
      this.barred = frame.barred;
      this.pupil = frame.pupil ?? null;
      this.rooms = frame.rooms.map((it) => ({ ...it, deadline: it.clock_ms === null ? null : now() + it.clock_ms }));
      this.isCurrent = true;
      this.changed.emit();
    });
  }

  /** @returns {Promise<unknown>} Resolves once the present socket has brought a frame. */
  current() {
    const done = new AbortController();
    return new Promise((resolve) => (this.isCurrent ? resolve(null) : this.changed.on(resolve, done.signal))).finally(
      () => done.abort(),
    );
  }

  /** The game against a person whose clock of seconds is running. */
  get liveGame() {
    return this.rooms.find(({ live }) => live);
  }
}
