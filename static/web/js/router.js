// Shows the page for the current address in <main>. Every path here is relative to the site's base.

import { announce } from "./announce.js";
import { fetchLobby, Refused } from "./api.js";
import { fill, h, loadStyle, shellElement } from "./dom.js";
import { Emitter } from "./emitter.js";
import { t } from "./i18n.js";
import { adopted } from "./storage.js";

/**
 * @typedef {object} Visit
 * @property {string[]} params The segments of the path at each `*` of the route's pattern.
 * @property {AbortSignal} signal Aborted when the player leaves the page.
 */
/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Page */

// The base is written relative to the first address, so it is made absolute before the address changes.
export const BASE = new URL(document.baseURI);
shellElement("base").setAttribute("href", BASE.href);

const main = shellElement("main");
export const navigated = new Emitter();
/** @type {[pattern: string, module: string, styles: string[]][]} The server writes these from src/routes.rs. */
const routes = JSON.parse(shellElement("#routes").textContent);
let visit = new AbortController();
let started = false;
/** The page's own title, without the site's name or the count of calls. */
export let pageTitle = "";
let titleCount = 0;

/** @param {URL | Location} url */
function match(url) {
  if (url.origin !== BASE.origin || !url.pathname.startsWith(BASE.pathname)) return null;
  const path = url.pathname.slice(BASE.pathname.length).replace(/\/$/, "");
  for (const [pattern, module, styles] of routes) {
    const found = path.match(`^${pattern.replaceAll("*", "([^/]+)")}$`);
    if (found) return { module, styles, params: found.slice(1) };
  }
  return null;
}

export function setTitle(title = "") {
  pageTitle = title;
  document.title = (titleCount ? `(${titleCount}) ` : "") + (title ? `${title} · Mangala` : t("app.title"));
}

/** @param {number} count How many calls wait for the player. */
export function setTitleCount(count) {
  if (count === titleCount) return;
  titleCount = count;
  setTitle(pageTitle);
}

/**
 * A page that only says why there is nothing to show.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} [action]
 */
export function messagePage(title, text, action = h("a", { class: "ui-button ui-primary", href: "." }, t("nav.home"))) {
  setTitle(title);
  return h("div", { class: "ui-page ui-message" }, h("h1", {}, title), h("p", {}, text), action);
}

/** @param {string} [title] */
export const loadingPage = (title = t("common.loading")) =>
  h("div", { class: "ui-page ui-message ui-loading" }, h("h1", {}, title));

/** A page from before a change of player gives way to the home page: it may be their invitation or organiser's link. */
function claimEntry() {
  const since = Number(adopted);
  if (history.state?.since < since) history.replaceState({ since }, "", BASE);
  else history.replaceState({ ...history.state, since }, "");
}

/** Builds the page of the present address, anew if it is showing. */
export async function render() {
  claimEntry();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.body.classList.add("ui-navigating");
  const page = await build(signal);
  if (signal.aborted || !page) return;
  document.body.classList.remove("ui-navigating");
  fill(main, page);
  started = true;
  navigated.emit();
}

/**
 * Handles a failed import. After a new release, the server no longer has the files of the page that is open.
 * @param {unknown} error
 * @returns {Promise<never>}
 */
export async function reloadForNewRelease(error) {
  if (!started || !navigator.onLine) throw error;
  // While the server is down, a reload would leave only the browser's error page, which never reconnects.
  await fetchLobby();
  location.reload();
  return new Promise(() => {});
}

/** @param {AbortSignal} signal Stops the building of a page that the player has already left. */
export function throwIfLeft(signal) {
  if (signal.aborted) throw new Error("the page was left");
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const route = match(location);
  if (!route) return messagePage(t("missing.title"), t("missing.page"));
  try {
    const loading = Promise.all([import(`./${route.module}`), ...route.styles.map(loadStyle)]);
    /** @type {Page} */
    const page = (await loading.catch(reloadForNewRelease))[0].default;
    return signal.aborted ? null : await page({ params: route.params, signal });
  } catch (error) {
    if (signal.aborted) return null;
    if (error instanceof Refused && error.refusal.cause === "damaged") {
      return messagePage(t("room.damaged"), t("cause.damaged"));
    }
    console.warn(error);
    // Only a reload helps, since a browser never fetches a failed module again.
    const retry = h("button", { class: "ui-button ui-primary", onclick: () => location.reload() }, t("common.retry"));
    return messagePage(t("failed.title"), t("failed.text"), retry);
  }
}

async function showCurrentPage() {
  await render();
  restorePlace();
  // A screen reader would say only "main content".
  const heading = main.querySelector("h1")?.textContent;
  if (heading && document.activeElement === main) announce(heading);
}

/** Goes to where the player left this page. The browser tries that too early, before the page is built. */
export function restorePlace() {
  const { scroll = 0, link } = history.state ?? {};
  /** @type {HTMLElement} */
  const start = main.querySelector("[data-first-focus]") ?? main;
  ([...main.querySelectorAll("a")].find(({ href }) => href === link) ?? start).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

/**
 * @param {string} path
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(path, { replace = false } = {}) {
  const url = new URL(path, BASE);
  history.replaceState({ ...history.state, scroll: scrollY, link: url.href }, "");
  history[replace || url.href === location.href ? "replaceState" : "pushState"](null, "", url);
  return showCurrentPage();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || link.target || elsewhere || event.defaultPrevented || !match(new URL(link.href))) return;
  event.preventDefault();
  navigate(link.href);
}

export async function startRouter() {
  // A link may pick up punctuation from a sentence. The server drops it from a path, but never sees a fragment.
  const hash = location.hash.replace(/([.,;:!)\]]|%20)+$/, "");
  if (hash !== location.hash) history.replaceState(null, "", location.pathname + location.search + hash);
  addEventListener("click", followLink);
  addEventListener("popstate", showCurrentPage);
  await render();
  /** @type {HTMLElement | null} */ (main.querySelector("[data-first-focus]"))?.focus({ preventScroll: true });
}
