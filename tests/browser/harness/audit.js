// Checks that every page must pass.

import assert from "node:assert/strict";
import axe from "axe-core";
import { SIZES } from "./chromium.js";
import { screenshot } from "./site.js";

const TARGET_PX = 44;
const FONT_PX = 16;
/** The smallest phone, both ways up, and a browser set to 200% text. */
const TIGHT = {
  narrow: { width: 320, height: 568 },
  low: { width: 568, height: 320 },
  "large text": { ...SIZES.phone, font: 2 * FONT_PX },
};

/** The page is accessible and fits every screen. `picture` names a screenshot to leave. */
export async function audit(player, { picture, oneScreen } = {}) {
  if (picture) await screenshot(player, picture);
  await assertAccessible(player);
  await assertFits(player, { oneScreen });
}

/** axe-core finds nothing, in either theme. */
export async function assertAccessible({ page }) {
  // Evaluated through the debugger, which the Content-Security-Policy doesn't bind.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  // A theme changes only colours.
  for (const [colorScheme, runOnly] of [
    ["dark", ["color-contrast", "link-in-text-block"]],
    ["light", tags],
  ]) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async (only) => {
      const { violations } = await window.axe.run({ runOnly: only, resultTypes: ["violations"], preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    }, runOnly);
    assert.deepEqual(found, [], `${page.url()}, ${colorScheme}`);
  }
}

/**
 * At each size nothing scrolls sideways and every control is big enough to touch. With `oneScreen`, nothing scrolls at
 * all, except on the `TIGHT` screens.
 */
export async function assertFits({ page }, { oneScreen = false } = {}) {
  const original = page.viewportSize();
  const devtools = await page.context().newCDPSession(page);
  const setFont = (standard) => devtools.send("Page.setFontSizes", { fontSizes: { standard } });
  for (const [size, { font = FONT_PX, ...viewport }] of Object.entries({ ...SIZES, ...TIGHT })) {
    await setFont(font);
    await page.setViewportSize(viewport);
    const faults = await page.evaluate(
      async ([least, whole, isLarge]) => {
        const root = document.documentElement;
        // A board takes its new size in the next frame. A test's fake clock would not wait for a real one.
        await new Promise((resolve) => {
          const frame = new ResizeObserver(() => resolve(frame.disconnect()));
          frame.observe(root);
        });
        const controls = document.querySelectorAll(
          "button, a:not(p a, li p a), input:not(.ui-toggle input), .ui-toggle",
        );
        const small = [...controls].filter((control) => {
          const { width, height } = control.getBoundingClientRect();
          return width > 0 && !control.closest("[aria-hidden=true]") && Math.min(width, height) < least - 0.5;
        });
        const isWide = (element) => element.scrollWidth > element.clientWidth;
        return [
          ...small.map((control) => `too small: ${control.outerHTML.slice(0, 120)}`),
          [root, ...document.querySelectorAll("dialog")].some(isWide) && "scrolls sideways",
          isLarge && [...document.querySelectorAll(".game-name")].some(isWide) && "a name is cut short",
          whole && root.scrollHeight > innerHeight && `scrolls down by ${root.scrollHeight - innerHeight}`,
        ].filter(Boolean);
      },
      [TARGET_PX, oneScreen && size in SIZES, font > FONT_PX],
    );
    assert.deepEqual(faults, [], `${page.url()}, ${size}`);
  }
  await setFont(FONT_PX);
  await devtools.detach();
  await page.setViewportSize(original);
}

/** Neither the bar nor a hint lies over the header, the board or its buttons, and none of their words is cut off. */
export async function assertNothingCovered({ page }) {
  const faults = await page.evaluate(async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    function overlap(...elements) {
      const [a, b] = elements.map((element) => element.getBoundingClientRect());
      return a.top < b.bottom - 1 && b.top < a.bottom - 1 && a.left < b.right && b.left < a.right;
    }
    const covered = all(".ui-header, .board, .game-toolbar").filter((it) =>
      all(".ui-bar, .game-hint").some((cover) => overlap(it, cover)),
    );
    const cut = all("#bar *").filter((it) => it.scrollWidth > it.clientWidth + 1);
    return [...covered, ...cut].map((it) => it.outerHTML.slice(0, 80));
  });
  assert.deepEqual(faults, []);
}

/** On the narrowest screen: how many lines some words of an element take, and whether the element is cut short. */
export async function atNarrowest({ page }, selector, words) {
  const original = page.viewportSize();
  await page.setViewportSize(TIGHT.narrow);
  const measure = (element, part) => {
    const range = document.createRange();
    const start = element.textContent.indexOf(part);
    range.setStart(element.firstChild, start);
    range.setEnd(element.firstChild, start + part.length);
    const lines = new Set([...range.getClientRects()].map(({ top }) => top)).size;
    return { lines, isCut: element.scrollWidth > element.clientWidth };
  };
  const found = await page.locator(selector).first().evaluate(measure, words);
  await page.setViewportSize(original);
  return found;
}
