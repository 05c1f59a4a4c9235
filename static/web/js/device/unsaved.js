// Warns a player whose browser keeps neither storage nor cookies, since a reload would make them somebody else.

import { announce, banner } from "../announce.js";
import { loadTexts, t } from "../i18n.js";
import { me } from "../net/socket.js";
import { device } from "./this-device.js";

let isSettled = false;

export async function warnIfUnsaved() {
  if (isSettled) return;
  const answers = await Promise.all([device.keepsCookie(), loadTexts(), loadTexts("profile")]).catch(() => null);
  // After a failure, the next connection asks again.
  if (!answers || isSettled) return;
  isSettled = true;
  if (answers[0]) return;
  const text = t("device.unsaved");
  banner("unsaved", { text, dismiss: () => banner("unsaved") });
  announce(text);
  addEventListener("beforeunload", (event) => {
    if (!me.rooms.length) return;
    event.preventDefault();
    // Before version 119, Chrome asks only if this is set.
    event.returnValue = true;
  });
}
