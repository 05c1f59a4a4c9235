// The tokens that a device holds, and whose they are. It has no DOM.

/** @import { Person, SavedPlayer, TokenOwner } from "protocol" */

/** @typedef {SavedPlayer & { player: Person }} Member */
/** @typedef {{ playing: SavedPlayer | null, others: SavedPlayer[], remove: string[] }} Plan */

/** @type {(saved: SavedPlayer) => SavedPlayer} */
const bare = ({ token, id }) => ({ token, id });

export class Roster {
  #tokens;
  #present;

  /**
   * @param {SavedPlayer[]} tokens A player has two while one is being replaced.
   * @param {TokenOwner[]} owners One for each token.
   * @param {SavedPlayer | null} present Who was playing.
   */
  constructor(tokens, owners, present) {
    this.#tokens = tokens;
    this.#present = present;
    /** @type {Member[]} The players whose tokens work. */
    this.members = owners.flatMap((owner, place) =>
      owner.status === "known" ? [{ token: tokens[place].token, id: owner.player.id, player: owner.player }] : [],
    );
    /** The one who was playing, with whichever of their tokens works. */
    this.current = this.members.find(({ id, token }) => id === present?.id || token === present?.token) ?? null;
    /** Why the one who was playing can't go on. */
    this.loss = this.current ? undefined : owners[tokens.findIndex(({ token }) => token === present?.token)]?.status;
    /** Whether any other player has been deleted, or has shut this device out. */
    this.hasLostOthers = tokens.some(
      ({ id }, place) => owners[place].status !== "unknown" && id !== present?.id && !this.#has(id),
    );
  }

  /** @param {string} id */
  #has(id) {
    return this.members.some((member) => member.id === id);
  }

  /**
   * What the device holds once `playing` plays. A spare token stays while the present one works, since the request
   * to replace that one may still be on its way.
   * @param {SavedPlayer | null} playing
   * @param {string} [leaving] The id of a player who is taken off the device.
   * @returns {Plan}
   */
  plan(playing, leaving) {
    const rest = this.#tokens.filter(({ token }) => token !== playing?.token);
    const keepsSpare = playing?.token === this.#present?.token;
    const others = rest.filter(({ id }) => this.#has(id) && id !== leaving && (id !== playing?.id || keepsSpare));
    const remove = rest.filter((saved) => !others.includes(saved)).map(({ token }) => token);
    return { playing: playing && bare(playing), others: others.map(bare), remove };
  }
}
