// Sharing a link: the system's share sheet, the clipboard, and a QR code.

import { announce } from "../announce.js";
import { fetchQrCode } from "../api.js";
import { fill, h, svg } from "../dom.js";
import { language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { isLoopback, publicLink } from "../net/links.js";
import { whenOnline } from "../net/online.js";
import { openDialog } from "./dialog.js";

/** The blank margin that scanners need, in modules. */
const QUIET_ZONE = 4;

/**
 * @param {string} link
 * @param {HTMLInputElement} field
 */
async function copy(link, field) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    // There is no clipboard API on plain HTTP.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {import("protocol").QrCode} code */
export function qrPicture({ size, path }) {
  const side = size + 2 * QUIET_ZONE;
  return svg("svg", { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` }, svg("path", { d: path }));
}

/** @param {string} link */
export function qrCode(link) {
  const frame = h("div", { class: "ui-qr", role: "img", "aria-label": t("share.qr") });
  fetchQrCode(link).then(
    (code) => fill(frame, qrPicture(code)),
    () => frame.remove(),
  );
  return frame;
}

/**
 * @param {string} link
 * @param {string} label What the link is.
 * @param {string} [message] Goes with it to the share sheet. Without one, it is only for copying.
 */
export function shareBox(link, label, message) {
  const field = h("input", { class: "ui-field ui-link", readonly: true, value: link, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const note = h("p", { class: "ui-note" }, isLoopback(link) && t("share.loopback"));

  // A chat app writes the link's preview in the language of `?lang=`. The displayed link stays short.
  const sent = message && language !== "en" ? link.replace(/#|$/, `?lang=${language}$&`) : link;

  async function onCopy() {
    const copied = await copy(sent, field);
    const text = t(copied ? "share.copied" : "share.by_hand");
    if (copied) fill(copyButton, icon("check"), t("share.done"));
    else fill(note, text);
    announce(text);
  }
  // Closing the sheet without choosing rejects, which is not an error.
  const onShare = () => navigator.share({ text: message, url: sent }).catch(() => {});

  const canShare = Boolean(message) && "share" in navigator;
  const copyButton = h("button", { class: canShare ? "ui-button" : "ui-button ui-primary", onclick: onCopy });
  fill(copyButton, icon("copy"), t("share.copy"));
  const share =
    canShare && h("button", { class: "ui-button ui-primary", onclick: onShare }, icon("share"), t("share.share"));
  return h("div", { class: "ui-share" }, field, h("div", { class: "ui-row" }, share, copyButton), note);
}

/**
 * A dialog with a page's link and its QR code.
 * @param {{ title: string, path: string, label: string, message?: string }} link The last two are for `shareBox`.
 * @param {AbortSignal} signal
 */
export function shareDialog({ title, path, label, message }, signal) {
  return whenOnline(async () => {
    const link = await publicLink(path);
    openDialog(title, signal, qrCode(link), shareBox(link, label, message));
  }, signal);
}
