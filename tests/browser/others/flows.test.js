// The main flows in Firefox and WebKit. Whoever else takes part is in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { error, Key } from "selenium-webdriver";
import { boardOf } from "../harness/player.js";
import { loseAGame, startSite } from "../harness/site.js";
import { until } from "../harness/until.js";
import { BROWSERS, Browser } from "./drivers.js";
import { Visitor, watchedClient } from "./visitor.js";

const UPRIGHT = { width: 450, height: 850 };
const LAPTOP = { width: 1280, height: 850 };
const PLAYABLE = ".board-pit[aria-disabled=false]";
const PLIES = 4;
const HUNG_MS = 240_000;
const MAX_TRIES = 5;

/** Clicks a pit until the board takes it, since it ignores what may be the second half of a double tap. */
function move(visitor, isMade, pit = PLAYABLE) {
  return until(async () => (await isMade()) || (await visitor.tryClick(pit).then(isMade)), "a move to be made");
}

/** Plays the opening against a player in Chromium, and waits until both see the same board. */
async function playOpening(visitor, other) {
  await other.shows(({ status }) => status === "playing");
  while (other.view.ply < PLIES) {
    const { ply, turn, you } = other.view;
    await (turn === you ? other.move() : move(visitor, () => other.view.ply > ply));
  }
  const agree = async () => String(await visitor.counts()) === String(boardOf(other.view).counts);
  await until(agree, "the same board on both");
}

async function resign(visitor) {
  await visitor.press("Resign");
  await visitor.find("dialog[open]");
  await visitor.press("Resign");
  await visitor.find(".game[data-status=finished]");
}

const FLOWS = {
  async "a fault on a page is noticed"(visitor) {
    await visitor.open();
    await visitor.run(() => document.body.append(Object.assign(new Image(), { src: "no-such.png" })));
    await until(() => visitor.run(() => sessionStorage.complaints));
    await assert.rejects(visitor.assertNoComplaints(), /no-such\.png/);
  },

  async "an invite"(visitor, site) {
    await visitor.open();
    await visitor.look("home");
    await visitor.click("[data-way=friend]");
    const link = await (await visitor.find(".ui-field.ui-link")).getProperty("value");
    await visitor.find(".ui-qr svg");
    await visitor.look("invite");
    const guest = await site.player({ path: link });
    await playOpening(visitor, guest);
    await visitor.look("game");
    await visitor.resize(LAPTOP);
    await visitor.loses(".board-upright");
    await visitor.look("game-laptop");
    await visitor.resize(UPRIGHT);
    await visitor.find(".board-upright");
    await resign(visitor);
    await guest.sees("You won");
  },

  async "a search"(visitor, site) {
    await visitor.open();
    await visitor.click("[data-way=random]");
    await visitor.find("dialog[open]");
    await visitor.look("search");
    const stranger = await site.player();
    await stranger.page.locator("[data-way=random]").click();
    await playOpening(visitor, stranger);
    await stranger.resign();
    await visitor.find(".game-change");
    await visitor.look("rated");
  },

  async "the computer, a dialog by keyboard, and the game's replay and review"(visitor) {
    await visitor.open();
    await visitor.click("[data-way=bot]");
    const ply = () => visitor.run(() => Number(document.querySelector(".game")?.dataset.ply));
    await move(visitor, async () => (await ply()) >= PLIES);
    await visitor.find(PLAYABLE);

    await visitor.press("Options");
    await visitor.find("dialog[open]");
    await visitor.look("options");
    await visitor.keys(Key.TAB, Key.TAB);
    assert.ok(await visitor.run(() => document.activeElement.matches("dialog[open] *")));
    await visitor.keys(Key.ESCAPE);
    await visitor.loses("dialog");
    await resign(visitor);

    await visitor.open("games");
    const replay = await (await visitor.find("a.list-row[href^='g/']")).getProperty("href");
    await visitor.look("games");
    await visitor.open(replay);
    await visitor.click("[data-tool=last]");
    await visitor.find(".board-played");
    await visitor.look("replay");
    await visitor.open(replay.replace("/g/", "/review/"));
    await visitor.find(".coach-graph");
    await visitor.look("review");
  },

  async "a lesson"(visitor) {
    await visitor.open("learn");
    await visitor.click("a[href='learn/free-turn']");
    await visitor.find(".learn-coach[data-tone=task]");
    const isRight = () => visitor.has(".learn-coach[data-tone=right]");
    await move(visitor, isRight, `${PLAYABLE}[data-pit="4"]`);
    await visitor.look("lesson");
  },

  async "a tournament"(visitor, site) {
    await visitor.open("t/new");
    await visitor.look("new-tournament");
    // WebKit once left a gap in each, which closed under the mouse and moved the button away.
    const gaps = () =>
      [...document.querySelectorAll("fieldset")].map((set) =>
        Math.round(set.getBoundingClientRect().bottom - set.lastElementChild.getBoundingClientRect().bottom),
      );
    assert.deepEqual(await visitor.run(gaps), [0, 0, 0]);
    await visitor.run(() => (document.querySelector("main select").value = "120"));
    await visitor.press("Create the tournament");
    await visitor.find(".tournament-organiser .ui-qr svg");
    const organiser = await visitor.driver.getCurrentUrl();
    const [path] = /t\/[^/]+(?=\/organise)/.exec(organiser);
    await visitor.look("organiser");

    const pupil = await site.player({ path });
    await pupil.page.getByLabel("Your name").fill("Zeynep");
    await pupil.press("Join$");
    await pupil.sees("Keep this page open");
    await visitor.open(`t#${path.slice(2)}`);
    await (await visitor.find("main input:not(.tournament-code)")).sendKeys("Can", Key.ENTER);
    await visitor.sees("Keep this page open");
    const teacher = await site.player({ path: organiser });
    await teacher.press("Start round 1");
    await teacher.press("Play on devices");
    await playOpening(visitor, pupil);
    await visitor.look("tournament-board");
    await pupil.resign();
    await visitor.find(".game[data-status=finished]");

    await visitor.open(path);
    await visitor.find(".tournament-standings");
    await visitor.look("standings");

    await visitor.resize(LAPTOP);
    await visitor.open(`${path}/live`);
    await visitor.find(".projector-podium");
    await visitor.look("projector");
    await visitor.resize(UPRIGHT);
  },

  async "the other pages"(visitor, site) {
    const pages = {
      analysis: ["analysis", ".coach-value"],
      puzzles: ["puzzles", ".coach-theme"],
      puzzle: ["puzzles/mangala/daily", PLAYABLE],
      leaderboard: ["leaderboard", ".ui-segmented"],
      profile: ["me", ".ui-name-form"],
      guide: ["guide/en/mangala", ".guide-diagram"],
      host: [site.server.adminLink(), ".admin-health"],
    };
    for (const [name, [path, selector]] of Object.entries(pages)) {
      await visitor.open(path);
      await visitor.find(selector);
      await visitor.look(name);
    }
  },

  // It comes last, since the device is a pupil's from then on.
  async "a class, and a pupil's card, review and practice"(visitor, site) {
    await visitor.open("c/new");
    await visitor.press("Choose the class list");
    await (await visitor.find("textarea")).sendKeys("Ali Kaya", Key.ENTER, "Ece Demir");
    await visitor.press("Read");
    await visitor.press("Make the class");
    await visitor.find(".teacher-pupil");
    await visitor.look("class");
    await visitor.click(".teacher-pupil", "Ali Kaya");
    const code = await (await visitor.find("dialog .tournament-code")).getText();
    await visitor.click("dialog .ui-close");
    const atHome = await site.player({ path: `c#${code}` });
    await visitor.click(".teacher-tabs label", "Homework");
    await visitor.press("Set homework");
    await visitor.click("dialog .form-tick");
    await visitor.look("homework");
    await visitor.press("Save");
    await visitor.sees("done by 0 of 2");
    await visitor.sees("1 here now");
    await visitor.click(".teacher-tabs label", "Progress");
    await visitor.find(".teacher-table td", "0 of 1");
    await visitor.look("class-grid");

    const { game } = await loseAGame(atHome);
    await visitor.open("c");
    await (await visitor.find("main input")).sendKeys(code, Key.ENTER);
    await visitor.sees("Continue as Ali Kaya");
    await visitor.look("card");
    await visitor.run(() => (window.isLeaving = true));
    await visitor.press("Continue");
    await visitor.find("[data-way=bot]");
    await visitor.sees("Lesson: Sowing stones");
    await visitor.look("pupil-home");
    await visitor.click(".class-who");
    await visitor.sees("Ece Demir");
    await visitor.look("pupil-class");

    await visitor.open(`review/${game}`);
    await visitor.find('.coach[data-left="0"]');
    await visitor.look("review-mistake");
    await visitor.press("Show me");
    await visitor.sees("What can follow");
    const follow = () => visitor.tryClick(".coach-review [data-tool=lead]").then(() => visitor.has(".coach-review"));
    await until(async () => !(await follow()), "the review to lead to practice");
    await visitor.sees("You went wrong here");
    await visitor.look("practice");
    await move(visitor, () => visitor.has(".board-played"));
    await visitor.open("learn");
    await visitor.find(".learn-next");
    await visitor.look("path");
    await visitor.click("[data-rung='2']");
    await visitor.find(PLAYABLE);
    await visitor.press("Hint");
    await visitor.find(".board-highlighted");
    await visitor.look("hint");
  },
};

class Hung extends Error {}

/** Whether the browser or its driver has failed. That is no verdict on a page, so the flow gets a new one. */
const isLost = (failure) =>
  failure instanceof Hung || (failure instanceof error.WebDriverError && !(failure instanceof error.JavascriptError));

function unlessHung(work) {
  const late = sleep(HUNG_MS, null, { ref: false }).then(() => Promise.reject(new Hung("the browser hung")));
  return Promise.race([work, late]);
}

async function arrive(t, browser) {
  t.after(() => browser.stop());
  const driver = await browser.start();
  const flags = ["--move-seconds", "600", "--seek-seconds", "600"];
  const site = await startSite(t, flags, { MANGALA_WEB_DIR: watchedClient(t) });
  const visitor = new Visitor(driver, site.server.url, browser.name);
  await visitor.resize(UPRIGHT);
  return { visitor, site };
}

async function play(title, { visitor, site }) {
  try {
    await FLOWS[title](visitor, site);
  } catch (failure) {
    // If the browser has died, this says so.
    await visitor.screenshot(`failed ${title}`);
    await visitor.assertNoComplaints();
    throw failure;
  }
  await visitor.assertNoComplaints();
}

for (const name of Object.keys(BROWSERS)) {
  test(name, async (t) => {
    let browser = new Browser(name);
    let session;
    for (const title of Object.keys(FLOWS)) {
      await t.test(title, async () => {
        for (let tries = 1; ; tries++) {
          try {
            session ??= arrive(t, browser);
            return await unlessHung(session.then((started) => play(title, started)));
          } catch (failure) {
            if (!isLost(failure) || tries === MAX_TRIES) throw failure;
            t.diagnostic(`${name} was lost in "${title}": ${failure} ${browser.output.slice(-500)}`);
            await browser.stop();
            [browser, session] = [new Browser(name), null];
          }
        }
      });
    }
  });
}
