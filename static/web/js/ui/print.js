// Printing something that is laid out apart from the page, and is hidden on screen.

import { fetchQrCode } from "../api.js";
import { h, loadStyle } from "../dom.js";
import { showFailure } from "../net/errors.js";
import { copyRootClasses } from "../shell.js";
import { qrPicture } from "./share.js";

/** Browsers refuse a page that has very many requests waiting. */
const CODES_AT_ONCE = 30;

/**
 * @param {() => Promise<import("../dom.js").Child[]>} build
 * @param {AbortSignal} signal
 */
export async function print(build, signal) {
  try {
    const [content] = await Promise.all([build(), loadStyle("print")]);
    if (signal.aborted) return;
    document.querySelector(".print")?.remove();
    const paper = document.body.appendChild(
      h("div", { class: "print", "data-root-class": "print-has-paper" }, ...content),
    );
    // A phone says that printing is over before it has read the page, so this stays until the page is used again.
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => paper.remove(), { once: true, signal });
    signal.addEventListener("abort", () => paper.remove());
    copyRootClasses();
    window.print();
  } catch (error) {
    showFailure(error);
  }
}

/** @param {string[]} links */
export async function qrPictures(links) {
  const codes = [];
  for (let start = 0; start < links.length; start += CODES_AT_ONCE) {
    codes.push(...(await Promise.all(links.slice(start, start + CODES_AT_ONCE).map(fetchQrCode))));
  }
  return codes.map(qrPicture);
}
