// The card on the profile page for keeping one's games: a code for another device, and the private link.

import { explained } from "../device/change.js";
import { leaveNotice } from "../device/notice.js";
import { device } from "../device/this-device.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { doubtIdentity } from "../net/identity.js";
import { publicLink } from "../net/links.js";
import { whenOnline } from "../net/online.js";
import { connection } from "../net/socket.js";
import { randomId } from "../random-id.js";
import { readStored } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { button, FormError, form } from "../ui/form.js";
import { qrCode, shareBox } from "../ui/share.js";
import { markAdvised } from "./advice.js";

const MINUTE_MS = 60_000;

/** @param {AbortSignal} signal */
export function showPrivateLink(signal) {
  return whenOnline(async ({ token }) => {
    const [title, link] = [t("me.private.link"), await publicLink(`me#${token}`)];
    openDialog(title, signal, h("p", {}, t("me.private.about")), qrCode(link), shareBox(link, title));
    markAdvised();
  }, signal);
}

/** @param {AbortSignal} signal */
function showCode(signal) {
  return whenOnline(async () => {
    const { code, expires_in_ms } = await connection.request({ type: "create_transfer_code" });
    const [link, site] = await Promise.all([publicLink(`me#${code}`), publicLink("me")]);
    const body = h(
      "div",
      { class: "ui-stack" },
      h("p", {}, t("code.how", { site: site.replace(/^https?:\/\//, "") })),
      qrCode(link),
      h("p", { class: "device-code", translate: "no" }, code),
      h("p", { class: "ui-note" }, t("code.lasts", { n: Math.round(expires_in_ms / MINUTE_MS) })),
    );
    const dialog = openDialog(t("code.show"), signal, body);
    function again() {
      dialog.close();
      showCode(signal);
    }
    const expire = () => fill(body, h("p", { role: "alert" }, t("code.expired")), button(t("code.again"), again));
    const timer = setTimeout(expire, expires_in_ms);
    dialog.addEventListener("close", () => clearTimeout(timer));
  }, signal);
}

/**
 * The new token is saved before it is sent, so a lost answer can't lock the player out. The next load then finds which
 * of the two works.
 */
async function replaceToken() {
  const { welcome } = connection;
  if (!welcome) throw new FormError(t("net.failed"));
  const token = randomId();
  await device.keepSpare({ token, id: welcome.player.id });
  if (!readStored("others") && !(await device.keepsCookie())) throw new FormError(t("device.blocked"));
  const answer = await connection.request({ type: "replace_token", token }, { once: true });
  if (!answer) throw new FormError(t("replace.lost"));
  leaveNotice(t("replace.done"));
  doubtIdentity();
  await new Promise(() => {});
}

/** @param {AbortSignal} signal */
function replaceDialog(signal) {
  const text = h("p", {}, t("replace.text"));
  openDialog(t("replace.ask"), signal, form(t("replace.yes"), explained(replaceToken), text));
}

/** @param {AbortSignal} signal */
export function keepingCard(signal) {
  return h(
    "div",
    { class: "ui-card ui-stack" },
    h("h2", {}, t("keep.title")),
    h("p", { class: "ui-muted" }, t("keep.about")),
    h(
      "div",
      { class: "form-buttons" },
      button(t("me.private.show"), () => showPrivateLink(signal)),
      button(t("code.show"), () => showCode(signal)),
      button(t("replace.start"), () => replaceDialog(signal)),
    ),
  );
}
