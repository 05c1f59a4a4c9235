// Changing the language, in this tab and in the others. The page is built again, and keeps what was typed into it.

import { shellElement } from "../dom.js";
import { LANGUAGES, language, setLanguage } from "../i18n.js";
import { showFailure } from "../net/errors.js";
import { navigated, render } from "../router.js";
import { readStored, writeStored } from "../storage.js";

/** @type {(root: Element) => HTMLInputElement[]} */
const fieldsIn = (root) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input, select, textarea")),
];

/**
 * Notes what the forms in an element hold, and which field has the focus.
 * @param {Element} root
 * @returns {(copy: Element) => boolean} Puts that into a new copy of the element, and says whether it has as many fields.
 */
export function rememberFields(root) {
  const before = fieldsIn(root);
  const focused = document.activeElement;
  return (copy) => {
    const fields = fieldsIn(copy);
    fields.forEach((field, place) => {
      const old = before[place];
      if (old?.type !== field.type) return;
      if (old === focused) field.focus({ preventScroll: true });
      // A control outside a form is a setting, which has been saved already.
      if (!field.form || field.type === "file") return;
      if (["radio", "checkbox"].includes(field.type)) old.checked === field.checked || field.click();
      else if (old.value !== old.defaultValue) field.value = old.value;
    });
    return fields.length >= before.length;
  };
}

async function rebuild() {
  const main = shellElement("main");
  const restore = rememberFields(main);
  await render();
  main.focus({ preventScroll: true });
  if (restore(main)) return;
  // Some pages get their fields only when the server has answered.
  const observer = new MutationObserver(() => restore(main) && done.abort());
  const done = new AbortController();
  const stop = () => done.abort();
  observer.observe(main, { childList: true, subtree: true });
  done.signal.addEventListener("abort", () => observer.disconnect());
  navigated.on(stop, done.signal);
  main.addEventListener("input", stop, { signal: done.signal });
}

/** @param {string} code */
export async function switchLanguage(code) {
  try {
    await setLanguage(code);
  } catch (error) {
    return showFailure(error);
  }
  writeStored("language", code);
  await rebuild();
}

/** Takes up the language that another tab chose. An open dialog would be lost, so it waits for that to close. */
export function followLanguage() {
  const code = LANGUAGES.find((known) => known === readStored("language"));
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", followLanguage);
  else if (code && code !== language) setLanguage(code).then(rebuild, () => {});
}
