import { announce } from "../../announce.js";
import { h } from "../../dom.js";
import { loadTexts, t } from "../../i18n.js";
import { messagePage } from "../../router.js";

/** For a class that no key opens. With no key at all, the address was copied or bookmarked while its key was hidden. */
export async function lostClassPage() {
  const cause = history.state?.key ? "teacher.lost" : "teacher.keyless";
  await loadTexts("teacher");
  announce(t(cause));
  const back = h("a", { class: "ui-button ui-primary", href: "t" }, t("tour.title"));
  return messagePage(t(cause), t(`${cause}.text`), back);
}
