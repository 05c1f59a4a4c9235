// What surrounds every page: the header and the theme.

import { fill, h, shellElement } from "./dom.js";
import { languageChanged, t } from "./i18n.js";
import { icon } from "./icons.js";
import { navigated } from "./router.js";
import { changeSettings, settings, settingsChanged } from "./settings.js";
import { onChangeElsewhere } from "./storage.js";

/** @type {[path: string, label: string, icon: import("./icons.js").IconName][]} */
const LINKS = [
  ["learn", "nav.learn", "learn"],
  ["games", "nav.games", "history"],
  ["me", "nav.me", "person"],
];

const header = shellElement(".ui-header");
const mute = h("button", { class: "ui-nav-item", onclick: () => changeSettings({ sound: !settings.sound }) });

function drawHeader() {
  const logo = h("img", { src: new URL("../icons/icon.svg", import.meta.url).href, alt: "" });
  const links = LINKS.map(([href, label, name]) =>
    h("a", { class: "ui-nav-item", href, title: t(label) }, icon(name), h("span", {}, t(label))),
  );
  fill(header, h("a", { class: "ui-brand", href: "." }, logo, "Mangala"), h("nav", {}, ...links), mute);
  applySettings();
}

function markCurrentLink() {
  for (const link of header.querySelectorAll("a")) {
    if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function applySettings() {
  fill(mute, icon(settings.sound ? "sound" : "muted"));
  mute.title = t("settings.sound");
  mute.setAttribute("aria-label", mute.title);
  mute.setAttribute("aria-pressed", String(settings.sound));
  Object.assign(document.documentElement.dataset, { theme: settings.theme, seating: settings.seating });
  shellElement("meta[name=theme-color]").setAttribute("content", getComputedStyle(document.body).backgroundColor);
}

/** An element's `data-root-class` is on the root for as long as it is on the page. Older browsers have no `:has()`. */
export function copyRootClasses() {
  const marked = [...document.querySelectorAll("[data-root-class]")];
  const classes = marked.map((element) => element.getAttribute("data-root-class")).join(" ");
  if (document.documentElement.className !== classes) document.documentElement.className = classes;
}

export function startShell() {
  new MutationObserver(copyRootClasses).observe(document.body, { childList: true, subtree: true });
  drawHeader();
  languageChanged.on(drawHeader);
  onChangeElsewhere("language", () =>
    import("./ui/language.js").then(
      (it) => it.followLanguage(),
      () => {},
    ),
  );
  navigated.on(markCurrentLink);
  settingsChanged.on(applySettings);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applySettings);
}
