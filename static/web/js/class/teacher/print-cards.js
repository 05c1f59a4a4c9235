// The pupils' cards on paper.

/** @import { ClassSession } from "./session.js" */

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { attempt } from "../../net/errors.js";
import { publicLink } from "../../net/links.js";
import { repeated } from "../../ui/names.js";
import { print, qrPictures } from "../../ui/print.js";
import { withoutNumber } from "../namesakes.js";
import { byName } from "../text.js";

/** @type {(session: ClassSession, ids: string[], signal: AbortSignal) => Promise<void>} */
export function printCards(session, ids, signal) {
  const pupils = byName(session.pupils.filter(({ pupil }) => ids.includes(pupil)));
  const isShared = repeated(session.pupils.map(({ name }) => withoutNumber(name)));
  async function paper() {
    const site = await publicLink("c");
    const pictures = await qrPictures(pupils.map(({ code }) => `${site}#${code}`));
    const cards = pupils.map(({ name, detail, code }, place) => {
      // The detail tells the teacher which namesake gets the card.
      const top = ["Mangala", session.view.settings.name, isShared(withoutNumber(name)) && detail];
      const text = h(
        "div",
        {},
        h("p", {}, top.filter(Boolean).join(" · ")),
        h("h2", {}, name),
        h("p", {}, t("teacher.card.how"), " ", h("b", {}, site.replace(/^https:\/\//, ""))),
        h("p", { class: "tournament-code" }, code.toUpperCase()),
        h("p", {}, t("teacher.card.keep")),
      );
      return h("div", { class: "print-slip" }, pictures[place], text);
    });
    return [h("div", { class: "print-slips" }, ...cards)];
  }
  // Hundreds of QR codes take a while.
  return attempt(() => print(paper, signal));
}
