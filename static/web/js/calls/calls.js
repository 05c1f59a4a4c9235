// What the player should be told of their rooms while they are on another page. It has no DOM.

/** @import { MyRoom, Person, RoomView, Seat } from "protocol" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Concern, Me } from "../net/me.js" */

import { isTemporary } from "../api.js";
import { Emitter } from "../emitter.js";
import { isAlone } from "../net/me.js";

/** The most pressing first. Someone is waiting on each before `move`, which is in a slow game. */
const TYPES = /** @type {const} */ ([
  "turn",
  "clock",
  "guest",
  "accepted",
  "rematch",
  "challenge",
  "move",
  "started",
  "ended",
  "declined",
  "unanswered",
  "damaged",
]);
const MAX_REMEMBERED = 30;

/**
 * @typedef {object} Call
 * @property {(typeof TYPES)[number]} type
 * @property {string} key The same call has the same key in every tab.
 * @property {string} room
 * @property {string} name The other player's.
 * @property {Seat} you
 * @property {Pick<RoomView, "kind" | "players" | "result" | "stores" | "match">} [ending]
 */
/** @typedef {Pick<MyRoom, "room" | "you" | "game"> & { name: string }} Watched A room whose end would be news. */
/** @typedef {{ player?: string, watched: Watched[], news: Call[], dismissed: string[] }} Memory Shared by all tabs. */

/** @type {(call: Call) => boolean} */
export const isUrgent = ({ type }) => TYPES.indexOf(type) < TYPES.indexOf("move");

/** @type {(room: MyRoom) => boolean} Whether it can come to an end without the player. */
const isWatched = (room) =>
  room.status === "waiting"
    ? room.you === 0 && (room.challenge || room.days !== null)
    : room.live || (room.status === "playing" && !isAlone(room));

/** @type {(type: Call["type"], room: Watched) => Call} */
const callOf = (type, { room, game, name, you }) => ({ type, key: `${type} ${room} ${game ?? name}`, room, name, you });

export class Calls {
  changed = new Emitter();
  #options;
  /** @type {Memory} This tab's own copy, for where storage fails. */
  #memory = { watched: [], news: [], dismissed: [] };

  /**
   * @param {object} options
   * @param {Me} options.me
   * @param {Connection} options.connection
   * @param {{ read(): unknown, write(memory: Memory): void }} options.storage
   * @param {(room: string) => boolean} options.isAt Whether the page shows this room.
   * @param {(person: Person | null) => string} options.nameOf
   */
  constructor(options) {
    this.#options = options;
    options.me.changed.on(() => this.#compare());
  }

  /** @returns {Call[]} The most pressing first. During a live game, only those on which someone is waiting. */
  get list() {
    const { me, isAt } = this.#options;
    const { news, dismissed } = this.#memory;
    const asking = me.rooms.flatMap(this.#callsFrom);
    return [...asking, ...news.filter(({ room }) => !asking.some((call) => call.room === room))]
      .filter((call) => !isAt(call.room) && !dismissed.includes(call.key) && (isUrgent(call) || !me.liveGame))
      .sort((a, b) => TYPES.indexOf(a.type) - TYPES.indexOf(b.type));
  }

  /** @param {Call} call */
  dismiss({ key, room }) {
    this.#change(({ news, dismissed }) => ({
      news: news.filter((call) => call.room !== room),
      dismissed: [key, ...dismissed].slice(0, MAX_REMEMBERED),
    }));
  }

  /** For when the player has gone to another page, or another tab has written. */
  refresh() {
    this.#change(() => ({}));
  }

  /** @type {(room: MyRoom) => Watched} */
  #summary = ({ room, you, game, opponent }) => ({ room, you, game, name: this.#options.nameOf(opponent) });

  /** @type {(room: Concern) => Call[]} */
  #callsFrom = (room) => {
    const need = room.needs_you;
    if (room.live) return [callOf(need === "move" ? "turn" : "clock", this.#summary(room))];
    if (!need || isAlone(room)) return [];
    return [callOf(need === "guest" && room.challenge ? "accepted" : need, this.#summary(room))];
  };

  /** @param {(memory: Memory) => Partial<Memory>} change */
  #change(change) {
    const { me, storage, isAt } = this.#options;
    if (!me.player) return;
    const player = me.player.id;
    const stored = Object(storage.read() ?? this.#memory);
    const isOurs = stored.player === player && [stored.watched, stored.news, stored.dismissed].every(Array.isArray);
    /** @type {Memory} */
    const before = isOurs ? stored : { player, watched: [], news: [], dismissed: [] };
    const after = { ...before, ...change(before) };
    this.#memory = { ...after, news: after.news.filter(({ room }) => !isAt(room)).slice(0, MAX_REMEMBERED) };
    if (JSON.stringify(this.#memory) !== JSON.stringify(before)) storage.write(this.#memory);
    this.changed.emit();
  }

  #compare() {
    const { me, isAt } = this.#options;
    const open = me.rooms.filter(isWatched).map(this.#summary);
    const keys = me.rooms.flatMap(this.#callsFrom).map(({ key }) => key);
    this.#change(({ watched, news, dismissed }) => {
      const gone = watched.filter(({ room }) => !isAt(room) && !open.some((it) => it.room === room));
      // One stays watched until its end is known, so a failed question is asked again at the next frame.
      for (const room of gone) this.#learnEnd(room);
      const started = me.rooms
        .filter(({ room, days, game }) => days && game && watched.some((it) => it.room === room && !it.game))
        .map((room) => callOf("started", this.#summary(room)));
      return {
        watched: [...open, ...gone],
        news: [...started, ...news],
        // Once a move has been made, the next is a new call.
        dismissed: dismissed.filter((key) => keys.includes(key) || !/^(turn|move) /.test(key)),
      };
    });
  }

  /** @param {Watched} gone */
  async #learnEnd(gone) {
    /** @type {Call[]} */
    let told = [];
    try {
      const view = await this.#look(gone.room);
      if (!view?.result) return;
      const { kind, game, result, stores, match } = view;
      // A stranger may have a typed name, which is not kept.
      const { nameOf } = this.#options;
      const players = /** @type {RoomView["players"]} */ (
        view.players.map((person) => person && { ...person, name: nameOf(person) })
      );
      const name = nameOf(players[gone.you ? 0 : 1]);
      told = [{ ...callOf("ended", { ...gone, game, name }), ending: { kind, players, result, stores, match } }];
    } catch (error) {
      const { refusal } = Object(error);
      if (!refusal || isTemporary(refusal)) return;
      if (refusal.cause === "declined") told = [callOf("declined", gone)];
      if (refusal.cause === "expired" && gone.name) told = [callOf("unanswered", gone)];
      if (refusal.cause === "damaged" && gone.name) told = [callOf("damaged", gone)];
    }
    /** @type {(it: { room: string }) => boolean} */
    const isOther = ({ room }) => room !== gone.room;
    this.#change(({ watched, news }) =>
      watched.every(isOther) ? {} : { watched: watched.filter(isOther), news: [...told, ...news.filter(isOther)] },
    );
  }

  /**
   * Only the room itself can say how its match ended, or, by a refusal, why it is gone.
   * @param {string} room
   */
  async #look(room) {
    const { connection, isAt } = this.#options;
    const view = await connection.request({ type: "join", room }, { once: true });
    if (!isAt(room)) connection.send({ type: "leave", room });
    return view;
  }
}
