// The board: it draws counts, shows moves and reports picks. It knows neither the rules nor the network.

/** @import { BoardView, Hole, Pit, Seat, Steps } from "protocol" */
/** @import { Sides } from "./text.js" */

import { announce } from "../announce.js";
import { h, setAttribute, setText } from "../dom.js";
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { settings } from "../settings.js";
import { Animator } from "./animator.js";
import { arrange, HoleView, pitHole, SEATS, storeHole, watchShapes } from "./holes.js";
import { listen } from "./input.js";
import { AnimationQueue } from "./queue.js";
import { showMove } from "./sowing.js";
import { boardText, holeName, moveText, outcomeText, ruleText } from "./text.js";

/** @typedef {Pick<BoardView, "pits" | "stores">} Counts */
/** @typedef {{ seat: Seat, pits: Pit[], previews?: Steps[] | null }} Offer */

const BETWEEN_MOVES_MS = 260;
const FRAME_MS = 17;
const PULSE = [{ transform: "scale(1.07)", filter: "brightness(1.4)", offset: 0.4 }];
const PULSE_MS = 500;

/** @type {(counts: Counts) => number[]} */
const byHole = ({ pits, stores }) => SEATS.flatMap((seat) => [...pits[seat], stores[seat]]);

let toldOfKeys = matchMedia("(pointer: coarse)").matches;

/** Once in a visit, and not on a phone. A description wouldn't do: Orca may not name what a new page has focused. */
function tellOfKeys() {
  if (toldOfKeys || !settings.keys) return;
  toldOfKeys = true;
  announce(t("board.keys"));
}

export class Board {
  #holes = Array.from({ length: 14 }, (_, hole) => new HoleView(hole));
  #animator = new Animator();
  /** @type {Sides} */
  #sides = { bottom: 0, you: 0, names: [t("player.you"), t("player.opponent")] };
  /** The newest counts, which the animation may not have reached yet. */
  #counts = this.#holes.map(() => 0);
  /** @type {Offer | null} */
  #offer = null;
  /** @type {HoleView | null} */
  #previewed = null;
  #queue = new AnimationQueue({ onChange: () => this.#followQueue(), onError: (error) => console.error(error) });

  /** It takes its size from the nearest `.board-stage` around it. */
  element = h("div", { class: "board", role: "group", "aria-label": t("board.label") });
  /** For each seat, a line about its last move and the rule that applied. The page puts them where it likes. */
  captions = SEATS.map(() => h("p", { class: "board-caption" }));
  /** Emits after the board is read aloud, so that the page can announce more. */
  readAloud = new Emitter();
  /** What to say of a press while no pit is offered. */
  whyIdle = () => t("error.not_allowed");
  /** Whether ← and → go from pit to pit. A page may have its own use for them. */
  hasArrows = false;

  /**
   * @param {object} options
   * @param {AbortSignal} options.signal
   * @param {(pit: Pit, seat: Seat) => void} [options.onPick] A pick disables the pits until the next `offer`.
   */
  constructor({ signal, onPick }) {
    const read = () => {
      announce(boardText(this.#sides, this.#counts));
      this.readAloud.emit();
    };
    if (onPick) this.#takeKeys();
    this.element.append(h("button", { class: "ui-button board-read", onclick: read }, t("board.read")));
    watchShapes(this.#holes, this.element.appendChild(h("i", { class: "board-stone-size" })));
    const handlers = {
      read,
      pick: (/** @type {HoleView} */ hole) => this.#pick(hole, onPick),
      showPreview: (/** @type {HoleView | null} */ hole) => this.#showPreview(hole),
      holeForKey: (/** @type {Pit} */ pit) => this.#holes[pitHole(this.#offer?.seat ?? this.#sides.bottom, pit)],
      hasArrows: () => this.hasArrows,
    };
    listen(
      this.#holes.filter((hole) => hole.pit),
      handlers,
      signal,
    );
    document.addEventListener("visibilitychange", () => this.finishAnimations(), { signal });
    signal.addEventListener("abort", () => this.finishAnimations());
    this.setSides(this.#sides);
  }

  /** @param {Sides} sides */
  setSides(sides) {
    const turned = sides.bottom !== this.#sides.bottom || !this.#holes[0].element.parentNode;
    this.#sides = sides;
    if (turned) {
      this.finishAnimations();
      for (const { element, seat } of this.#holes) element.dataset.side = seat === sides.bottom ? "near" : "far";
      const first = pitHole(sides.bottom, 1);
      this.element.append(...[...this.#holes.slice(first), ...this.#holes.slice(0, first)].map((hole) => hole.element));
    }
    this.#label();
  }

  /**
   * Jumps to a position.
   * @param {Counts} counts
   * @param {Steps | null} [last] The move that led to it, which is marked.
   */
  show(counts, last = null) {
    const settle = () => {
      arrange(this.#holes, byHole(counts));
      for (const caption of this.captions) setText(caption, "");
      this.#markMove(last);
      if (last) this.#explain(last);
    };
    this.#setCounts(counts);
    if (this.#queue.length) {
      this.#queue.add(settle);
      this.finishAnimations();
    } else settle();
    return this.#queue.settled;
  }

  /**
   * Announces a move now, and sows it after those before it. Resolves when it has been shown.
   * @param {Steps} steps
   * @param {Counts} after
   */
  play(steps, after) {
    announce(moveText(this.#sides, steps));
    this.#setCounts(after);
    const follows = this.#queue.length > 0;
    return this.#queue.add(async () => {
      if (follows) await this.#animator.pause(BETWEEN_MOVES_MS);
      this.#markMove(steps);
      for (const caption of this.captions) caption.classList.remove("board-rule");
      setText(this.captions[steps.seat], t("move.caption", { pit: steps.pit }));
      // The marks get a frame to themselves, since a slow phone can't also lift the stones in it.
      await this.#animator.pause(FRAME_MS);
      await showMove(this.#animator, this.#holes, steps, () => this.#explain(steps));
      arrange(this.#holes, byHole(after));
    });
  }

  /**
   * Says which pits may be picked, with what each would do if previews are on. It also lowers a picked pit's stones.
   * @param {Offer | null} offer
   */
  offer(offer) {
    this.#offer = offer;
    if (offer) this.#mark("board-held", []);
    this.#label();
    this.#showPreview(this.#previewed);
  }

  /**
   * Highlights holes, for a lesson or a hint, until the next call.
   * @param {Hole[]} holes
   */
  highlight(holes) {
    this.#mark("board-highlighted", holes);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Finishes every move that is being shown or waiting to be. */
  finishAnimations() {
    this.#queue.skip();
  }

  /** Resolves when the board has caught up. */
  settled() {
    return this.#queue.settled;
  }

  /** A screen reader keeps digits and letters for itself, except in a widget such as a toolbar. */
  #takeKeys() {
    this.element.setAttribute("role", "toolbar");
    this.element.tabIndex = -1;
    this.element.dataset.firstFocus = "";
    this.element.addEventListener("focusin", tellOfKeys);
    this.hasArrows = true;
  }

  #followQueue() {
    this.#animator.setSpeed(this.#queue.speed);
    this.element.toggleAttribute("data-sowing", this.#queue.length > 0);
    this.#showPreview(this.#previewed);
  }

  /** @param {Counts} counts */
  #setCounts(counts) {
    this.#counts = byHole(counts);
    this.#label();
  }

  /** @param {HoleView} hole */
  #offered({ seat, pit }) {
    return seat === this.#offer?.seat && this.#offer.pits.includes(pit ?? 0);
  }

  /** @param {HoleView | null} hole */
  #previewOf(hole) {
    return hole && this.#offered(hole) ? this.#offer?.previews?.find(({ pit }) => pit === hole.pit) : undefined;
  }

  /**
   * @param {HoleView} hole
   * @param {((pit: Pit, seat: Seat) => void) | undefined} onPick
   */
  #pick(hole, onPick) {
    this.finishAnimations();
    if (!hole.pit || !this.#offered(hole)) {
      this.#rejectPick(hole);
      return false;
    }
    // The stones rise at once, but fall only when the move is confirmed: a move that was seen is never undone.
    this.#previewed = null;
    this.#offer = null;
    // The other pits are redrawn after the frame that shows the tap.
    requestAnimationFrame(() => setTimeout(() => this.#offer || this.offer(null)));
    if (this.#queue.length) this.#queue.settled.then(() => this.#offer || this.#mark("board-held", [hole.hole]));
    else this.#mark("board-held", [hole.hole]);
    onPick?.(hole.pit, hole.seat);
    return true;
  }

  /**
   * Says why a press did nothing, and points out the pits that can be played.
   * @param {HoleView} hole
   */
  #rejectPick(hole) {
    if (!this.#offer) return announce(this.whyIdle());
    announce(t(hole.seat === this.#offer.seat ? "error.illegal_move" : "board.own"));
    for (const view of this.#holes) if (this.#offered(view)) this.#animator.animate(view.bowl, PULSE, PULSE_MS);
  }

  /** @param {HoleView | null} hole */
  #showPreview(hole) {
    this.#previewed = hole;
    const steps = this.#queue.length ? undefined : this.#previewOf(hole);
    const playable = this.#queue.length ? [] : this.#holes.filter((view) => this.#offered(view));
    this.#mark(
      "board-playable",
      playable.map((view) => view.hole),
    );
    this.#mark("board-on-path", steps?.path ?? []);
    this.#mark("board-landing", steps?.path.slice(-1) ?? []);
    this.#mark("board-will-take", steps?.taken ?? []);
    this.element.querySelector(".board-preview")?.remove();
    if (steps && (steps.again || steps.captured)) {
      const text = steps.again ? t("board.again") : `+${steps.captured}`;
      this.#holes[storeHole(steps.seat)].element.append(h("span", { class: "board-preview" }, text));
    }
    return Boolean(steps);
  }

  /** @param {Steps | null} steps */
  #markMove(steps) {
    this.#mark("board-held", []);
    this.#mark("board-played", steps ? [pitHole(steps.seat, steps.pit)] : []);
    this.#mark("board-sown", steps?.path ?? []);
    this.#mark("board-emptied", []);
  }

  /** @param {Steps} steps */
  #explain(steps) {
    this.#mark("board-emptied", steps.taken);
    const rule = ruleText(steps);
    this.captions[steps.seat].classList.toggle("board-rule", Boolean(rule));
    setText(this.captions[steps.seat], t(rule ? "move.caption.rule" : "move.caption", { pit: steps.pit, rule }));
  }

  /**
   * @param {string} name
   * @param {Hole[]} holes
   */
  #mark(name, holes) {
    for (const { element, hole } of this.#holes) element.classList.toggle(name, holes.includes(hole));
  }

  #label() {
    for (const view of this.#holes) {
      const { element, hole, seat, pit } = view;
      const count = t("hole.count", { hole: holeName(this.#sides, hole), n: this.#counts[hole] });
      const preview = this.#previewOf(view);
      setAttribute(element, "aria-label", preview ? `${count}. ${outcomeText(this.#sides, preview)}` : count);
      if (!pit) continue;
      // Unlike `disabled`, this keeps the keyboard focus from one turn to the next.
      setAttribute(element, "aria-disabled", String(!this.#offered(view)));
      setAttribute(element, "tabindex", seat === (this.#offer?.seat ?? this.#sides.bottom) ? "0" : "-1");
    }
  }
}
