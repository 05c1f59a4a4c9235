// The card on a pupil's profile page: their class, and taking back "this player is me".

import { toast } from "../announce.js";
import { h, shellElement } from "../dom.js";
import { t } from "../i18n.js";
import { whenOnline } from "../net/online.js";
import { connection, me } from "../net/socket.js";
import { confirmWith } from "../ui/confirm.js";
import { button } from "../ui/form.js";
import { patch } from "../ui/patch.js";

/** @param {AbortSignal} signal */
async function unlink(signal) {
  if (!(await confirmWith("pupil.unlink", { name: me.pupil?.name ?? "" }, signal))) return;
  await whenOnline(async () => {
    await connection.request({ type: "unlink_card" });
    toast(t("pupil.unlinked"));
    shellElement("main").focus({ preventScroll: true });
  }, signal);
}

/** @param {AbortSignal} signal */
export function classCard(signal) {
  const card = h("section", { class: "ui-card ui-stack" });
  function draw() {
    const { pupil } = me;
    card.hidden = !pupil;
    if (!pupil) return;
    patch(
      card,
      h("h2", {}, `${pupil.name} · ${pupil.class_name}`),
      h("p", { class: "ui-muted" }, t(pupil.by_card ? "pupil.by_card" : "pupil.linked")),
      h(
        "div",
        { class: "form-buttons" },
        h("a", { class: "ui-button", href: "class" }, t("pupil.class")),
        !pupil.by_card && button(t("pupil.unlink.yes"), () => unlink(signal)),
      ),
    );
  }
  draw();
  me.changed.on(draw, signal);
  return card;
}
