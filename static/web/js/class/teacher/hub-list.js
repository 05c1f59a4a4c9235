// The classes that this device remembers, on the tournaments' first page. It needs lang/tournament/.

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { savedClasses } from "./saved-classes.js";

export function yourClasses() {
  const rows = savedClasses().map((saved) =>
    h("li", {}, h("a", { class: "list-row", href: `c/${saved.class}` }, h("bdi", {}, saved.name))),
  );
  const list = h("ul", { class: "list" }, ...rows);
  return rows.length > 0 && h("section", { class: "ui-stack" }, h("h2", {}, t("tour.classes")), list);
}
