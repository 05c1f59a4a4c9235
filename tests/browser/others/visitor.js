// A person at Firefox or WebKit, who uses the real mouse and keyboard.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { error } from "selenium-webdriver";
import { until } from "../harness/until.js";

const WEB = join(import.meta.dirname, "../../../static/web");
const OUTPUT = join(import.meta.dirname, "../output");

/** The page changed under a search or a click, which has then not happened. */
const MISSES = [
  error.StaleElementReferenceError,
  error.ElementClickInterceptedError,
  error.ElementNotInteractableError,
];

function ignoreMiss(failure) {
  if (MISSES.some((kind) => failure instanceof kind)) return false;
  throw failure;
}

/** Runs first in every page. WebDriver has no way to read the console that all these browsers share. */
function keepComplaints() {
  const keep = (text) => {
    // Firefox reports the loads that leaving cuts short, and a size that takes two frames to settle.
    if (window.isLeaving || text.startsWith("ResizeObserver loop")) return;
    sessionStorage.complaints = `${sessionStorage.complaints ?? ""}${location.pathname}: ${text}\n`;
  };
  addEventListener("error", ({ message, target }) => keep(message ?? `no ${target.src ?? target.href}`), true);
  addEventListener("unhandledrejection", ({ reason }) => keep(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (it) => keep(`${it.violatedDirective} blocked ${it.blockedURI}`));
  for (const level of ["error", "warn"]) console[level] = (...parts) => keep(parts.join(" "));
}

/** A copy of the client that keeps its complaints, for `MANGALA_WEB_DIR`. */
export function watchedClient(t) {
  const folder = mkdtempSync(join(tmpdir(), "mangala-web-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(WEB, folder, { recursive: true });
  const early = join(folder, "js/early.js");
  writeFileSync(early, `(${keepComplaints})();\n${readFileSync(early)}`);
  return folder;
}

/** Runs in the page: the first element that can be seen and whose text or label begins so. */
function findShown(selector, text) {
  return [...document.querySelectorAll(selector)].find(
    (element) =>
      element.getClientRects().length &&
      [element.textContent, element.getAttribute("aria-label")].some((words) => words?.trim().startsWith(text)),
  );
}

export class Visitor {
  constructor(driver, url, name) {
    this.driver = driver;
    this.url = url;
    this.name = name;
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  /** Neither browser's window goes much below 450 px. */
  resize({ width, height }) {
    return this.driver.manage().window().setRect({ width, height });
  }

  async open(path = "") {
    await this.run(() => (window.isLeaving = true));
    await this.driver.get(new URL(path, this.url).href);
    await this.find("main h1");
  }

  /** Waits for an element, and returns it. */
  find(selector, text = "") {
    return until(() => this.run(findShown, selector, text).catch(ignoreMiss), `${selector} ${text}`);
  }

  has(selector) {
    return this.run((wanted) => document.querySelector(wanted) !== null, selector);
  }

  loses(selector) {
    return until(async () => !(await this.has(selector)), `${selector} to go`);
  }

  sees(text) {
    return until(() => this.run((it) => document.querySelector("main").textContent.includes(it), text), `"${text}"`);
  }

  /** Clicks once, if the element is there. */
  async tryClick(selector, text = "") {
    try {
      const element = await this.run(findShown, selector, text);
      await element?.click();
      return Boolean(element);
    } catch (failure) {
      return ignoreMiss(failure);
    }
  }

  click(selector, text = "") {
    return until(() => this.tryClick(selector, text), `a click on ${selector} ${text}`);
  }

  /** Clicks the button or link whose name begins so; in the dialog, if one is open. */
  async press(name) {
    await this.click((await this.has("dialog[open]")) ? "dialog :is(a, button)" : "a, button", name);
  }

  keys(...keys) {
    const actions = this.driver.actions();
    return actions.sendKeys(...keys).perform();
  }

  /** The number beside each hole. */
  counts() {
    return this.run(() =>
      [...document.querySelectorAll(".board-hole")]
        .sort((a, b) => a.dataset.hole - b.dataset.hole)
        .map((hole) => Number(hole.querySelector(".board-count").textContent)),
    );
  }

  /** Checks that the page fits and that any board fills its stage, and saves a picture in tests/browser/output. */
  async look(name) {
    const fits = () => {
      const root = document.documentElement;
      const board = document.querySelector(".board");
      if (root.scrollWidth > root.clientWidth || document.querySelector("dialog")?.getAnimations().length) return false;
      if (!board?.getClientRects().length) return true;
      const [own, stage] = [board, board.parentElement].map((element) => element.getBoundingClientRect());
      return own.height <= stage.height && (own.width > 0.9 * stage.width || own.height > 0.6 * stage.height);
    };
    await until(() => this.run(fits), `${name} to fit`).finally(() => this.screenshot(name));
  }

  async screenshot(name) {
    mkdirSync(OUTPUT, { recursive: true });
    writeFileSync(join(OUTPUT, `${this.name}-${name}.png`), await this.driver.takeScreenshot(), "base64");
  }

  async assertNoComplaints() {
    const complaints = await this.run(() => {
      const kept = sessionStorage.complaints ?? "";
      sessionStorage.removeItem("complaints");
      return kept;
    });
    assert.equal(complaints, "", "the console is clean");
  }
}
