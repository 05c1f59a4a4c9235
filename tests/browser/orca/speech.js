// What Orca says in Firefox, at every speed of the stones. Run: tests/screen-reader

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "../harness/server.js";
import { until } from "../harness/until.js";
import { Firefox } from "./firefox.js";
import { Orca } from "./orca.js";
import { Socket } from "./socket.js";

const SPEEDS = ["slow", "normal", "fast", "instant"];
/** A little over the time in which the board takes two presses of a pit for one. */
const DOUBLE_PRESS_MS = 520;
/** What must be said once and in order. The rest of Orca's speech, such as the names of keys, is not checked. */
const FACTS = new RegExp(
  [
    /(You|Can|Opponent|Peep) (played pit \d|won|resigned)|Draw/,
    /\d+( stones)? captured|last \d+ stones?|a free turn/,
    /Your turn|isn’t your turn|seconds left|like a rematch|Your pits, 1 to 6/,
    /Save your stones|Not this one|Well done|Find the (best pit|next move)|Not that one|Right!|Solved!/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const server = new Server(["--move-seconds", "16", "--limits", "off"]);
const orca = new Orca();
const firefox = new Firefox();
before(async () => {
  await Promise.all([server.start(), orca.start()]);
  await firefox.start(`${server.url}robots.txt`);
});
after(async () => {
  await firefox.stop();
  await Promise.all([orca.stop(), server.remove()]);
});

const has = (selector) => firefox.evaluate((it) => document.querySelector(it) !== null, selector);
const fetchJson = async (path) => (await fetch(server.url + path)).json();
const presentRoom = () => until(() => firefox.evaluate(() => location.pathname.split("/r/")[1]), "a room's page");

function moveFacts({ pit, again, rule, captured, sweep }, name) {
  return [
    `${name} played pit ${pit}`,
    rule === "even" && `${captured} stones captured`,
    rule === "across" && `${captured} captured`,
    again && "a free turn",
    sweep && `last ${sweep.stones} stone${sweep.stones === 1 ? "" : "s"}`,
  ].filter(Boolean);
}

/** What a frame should have said to the player in seat `you`. */
function frameFacts(view, earlier, you, opponent) {
  const name = (seat) => (seat === you ? "You" : opponent);
  const isNew = view.game !== earlier?.game;
  const moved = !isNew && view.ply > earlier.ply;
  const facts = moved ? moveFacts(view.last, name(view.last.seat)) : [];
  if ((isNew || moved) && view.turn === you) facts.push("Your turn");
  if (view.result && !earlier.result) {
    const { winner, reason } = view.result;
    facts.push(winner === null ? "Draw" : `${name(winner)} won`);
    if (reason === "resign") facts.push(`${name(1 - winner)} resigned`);
  }
  return facts;
}

/** A player who acts only once they have heard everything, since a key cuts Orca short. */
class Listener {
  #from = 0;
  #expected = [];
  #lastPit = 0;

  /** A new player, at `path`. */
  static async open(path, speed) {
    await firefox.open(`${server.url}robots.txt`);
    await firefox.clearCookies();
    await firefox.evaluate(() => localStorage.clear());
    await firefox.evaluate((it) => (localStorage["mangala.settings"] = JSON.stringify(it)), { speed });
    const listener = new Listener();
    listener.#from = orca.spoken.length;
    await firefox.open(server.url + path);
    return listener;
  }

  get #heard() {
    // A pit's name says what it would do, in the words of a move, and the page's title says whose turn it is.
    const lines = orca.spoken
      .slice(this.#from)
      .filter((line) => !/^Your pit |^Finished loading|document web/.test(line));
    return lines.flatMap((line) => line.match(FACTS) ?? []);
  }

  /** Waits for these facts, and checks that they and the earlier ones are all that has been said. */
  async hears(...facts) {
    this.#expected.push(...facts);
    await until(() => this.#heard.length >= this.#expected.length).catch(() => {});
    assert.deepEqual(this.#heard, this.#expected);
  }

  /** Waits for something like `words`, which need not be a fact. */
  overhears(words) {
    return until(() => orca.spoken.slice(this.#from).some((line) => words.test(line)), String(words));
  }

  /** Presses a key, and waits for Orca to say something like `answer`. */
  async press(key, answer) {
    const from = orca.spoken.length;
    orca.press(key);
    await until(() => orca.spoken.slice(from).some((line) => answer.test(line)), `${answer} after ${key}`);
  }

  /** Puts the focus on a button, and presses Enter. */
  async activate(selector, answer) {
    await until(() => has(selector), selector);
    const from = orca.spoken.length;
    const moved = await firefox.evaluate((it) => {
      const old = document.activeElement;
      document.querySelector(it).focus();
      return old !== document.activeElement;
    }, selector);
    if (moved)
      await until(() => orca.spoken.slice(from).some((line) => /push button/.test(line)), `${selector}'s name`);
    await this.press("Return", answer);
  }

  /** Orca can miss where a page that has just loaded put the focus. The board says to press Tab then. */
  async takesAdvice() {
    await this.overhears(/press Tab first/);
    await this.press("Tab", /Read the board aloud/);
  }

  async pick(pit) {
    const mode = () => orca.spoken.findLast((line) => /^(Focus|Browse) mode/.test(line));
    await until(() => mode() === "Focus mode", "Orca to let keys through");
    if (pit === this.#lastPit) await sleep(DOUBLE_PRESS_MS);
    this.#lastPit = pit;
    orca.press(pit);
  }

  /** Reading the board comes after whatever was still to be said, so it shows that nothing was. */
  async hearsNoMore(...status) {
    await until(async () => !(await has("[data-sowing]")), "the stones to fall");
    await firefox.evaluate(() => document.querySelector(".board-read").click());
    await this.hears("Your pits, 1 to 6", ...status);
  }
}

/** A listener's seat in a room, whose frames `socket` gets. */
class Game {
  #told = 0;

  constructor(listener, socket, you, opponent) {
    Object.assign(this, { listener, socket, you, opponent });
  }

  /** Waits for a frame that meets `condition`, and then to hear of everything up to it. */
  async reaches(condition = ({ turn, result }) => result || turn === this.you) {
    await until(() => condition(this.socket.view), `a frame with ${condition}`);
    const frames = this.socket.frames.filter(({ status }) => status !== "waiting");
    const facts = frames.map((view, i) => frameFacts(view, frames[i - 1], this.you, this.opponent)).slice(this.#told);
    this.#told = frames.length;
    await this.listener.hears(...facts.flat());
  }

  /** Plays to the end: mostly while stones are still in the air, and sometimes once they have fallen. */
  async playOut() {
    for (let moves = 0; !this.socket.view.result; moves++) {
      const { ply, legal } = this.socket.view;
      if (moves % 5 === 1) await until(async () => !(await has("[data-sowing]")), "the stones to fall");
      await this.listener.pick(legal.at(-1 - (moves % 2)) ?? legal[0]);
      await until(() => this.socket.view.ply > ply, "the key to reach the page");
      await this.reaches();
    }
  }
}

test("a card's field and its error, the path's next step, and a new page's heading", async () => {
  let listener = await Listener.open("c", "normal");
  await listener.overhears(/The code on your card/);
  await listener.pick(1);
  await listener.press("Return", /12 letters and digits/);

  listener = await Listener.open("learn", "normal");
  await listener.overhears(/Your next step/);
  await firefox.evaluate(() => document.querySelector("a[href=puzzles]").click());
  await listener.overhears(/^Puzzles\.\s*$/);
});

for (const speed of SPEEDS) {
  test(`a game against the computer, at ${speed} speed`, async (t) => {
    const listener = await Listener.open("", speed);
    await listener.activate("[data-way=bot]", /Keys 1 to 6/);
    const spectator = await Socket.connect(server, { type: "join", room: await presentRoom() });
    t.after(() => spectator.close());
    const game = new Game(listener, spectator, 0, "Peep");
    await game.reaches();
    await game.playOut();
    await listener.hearsNoMore(frameFacts(spectator.view, {}, 0, game.opponent).at(-1));
  });

  test(`a game against a person, and a rematch, at ${speed} speed`, async (t) => {
    const isHost = SPEEDS.indexOf(speed) % 2 === 1;
    let listener, can;
    if (isHost) {
      listener = await Listener.open("", speed);
      await listener.activate("[data-way=friend]", /./);
      can = await Socket.connect(server, { type: "join", room: await presentRoom() });
    } else {
      can = await Socket.connect(server, { type: "create_room", variant: "mangala" });
      listener = await Listener.open(`r/${can.view.room}`, speed);
    }
    t.after(() => can.close());
    const game = new Game(listener, can, isHost ? 0 : 1, "Can");
    await game.reaches(({ status }) => status === "playing");
    if (!isHost) await listener.takesAdvice();

    // The opponent answers at once, so that moves come in bursts.
    can.onFrame = ({ turn, you, legal }) => turn === you && can.send({ type: "move", pit: legal.at(-1) });
    can.onFrame(can.view);
    await game.reaches();
    await listener.hears("seconds left");
    await game.playOut();

    can.onFrame = () => {};
    can.send({ type: "rematch", agree: true });
    await listener.hears("like a rematch");
    await listener.activate("[data-tool=rematch]", /Board/);
    await game.reaches(({ round }) => round === 2);
    for (let ply = 0; ply < 3; ply++) {
      const { turn, legal } = can.view;
      if (turn === game.you) await listener.pick(legal[0]);
      else {
        await listener.pick(1);
        await listener.hears("isn’t your turn");
        can.send({ type: "move", pit: legal[0] });
      }
      await game.reaches((view) => view.ply > ply);
    }
    await listener.activate("[data-tool=resign]", /Resign this game/);
    await listener.activate("dialog .ui-primary", /resigned/);
    await game.reaches(({ result }) => result);
    await listener.hearsNoMore("Can won");
  });

  test(`a lesson, at ${speed} speed`, async () => {
    const listener = await Listener.open("learn/trap", speed);
    await listener.hears("Save your stones");
    await listener.takesAdvice();
    await listener.pick(2);
    await listener.hears("You played pit 2", "Opponent played pit 1", "9 captured", "Not this one");
    await listener.activate(".learn-actions button", /Board/);
    await listener.hears("Save your stones");
    await listener.pick(5);
    await listener.hears("You played pit 5", "Well done");
    await listener.hearsNoMore();
  });

  test(`a puzzle, at ${speed} speed`, async () => {
    const { sets } = await fetchJson("api/exercises/mangala");
    const path = `mangala/${sets.at(-1).exercises[0]}`;
    const { steps } = await fetchJson(`api/exercises/${path}`);
    const listener = await Listener.open(`puzzles/${path}`, speed);
    const facts = ({ steps }) => moveFacts(steps, steps.seat ? "Opponent" : "You");
    await listener.hears("Find the best pit");
    await listener.takesAdvice();
    const wrong = steps[0].options.find(({ result }) => result === "wrong");
    await listener.pick(wrong.pit);
    const cause = wrong.cause?.kind.endsWith("last_row") ? [`last ${wrong.cause.stones} stones`] : [];
    await listener.hears(...facts(wrong.line[0]), "Not that one", ...cause);
    for (const move of wrong.line.slice(1)) await listener.hears(...facts(move));
    await listener.activate("[data-tool=lead]", /Board/);
    await listener.hears("Find the best pit");
    for (const step of steps) {
      const [right] = step.options;
      await listener.pick(right.pit);
      await listener.hears(
        // The opponent's last moves end this puzzle's game.
        ...(step === steps.at(-1) ? right.line : [right.line[0], ...step.replies]).flatMap(facts),
        ...(step === steps.at(-1) ? ["Solved!"] : ["Right!", "Find the next move"]),
      );
    }
    await listener.hearsNoMore();
  });
}
