// The entrants tab: adding entrants, printing their slips, and changing one.

/** @import { EntrantView } from "protocol" */
/** @import { OrganiserSession } from "./session.js" */

import { toast } from "../../announce.js";
import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { showFailure } from "../../net/errors.js";
import { isLoopback, publicLink } from "../../net/links.js";
import { toggle } from "../../ui/fields.js";
import { button, form, labelled } from "../../ui/form.js";
import { patch } from "../../ui/patch.js";
import { qrCode } from "../../ui/share.js";
import { nameInput, typedAddress } from "../shared.js";
import { alphabetical, codeText, nameOf } from "../text.js";
import { addClassList, addNames, newBatch } from "./class-list.js";
import { choiceDialog, confirmChange } from "./dialogs.js";
import { printSlips } from "./print.js";

/** @param {OrganiserSession} session */
function addOne(session) {
  const name = nameInput();
  choiceDialog(session, t("tour.add.one"), (_, close) => {
    async function add() {
      await addNames(session, [name.value], newBatch());
      close();
    }
    const { rounds, settings } = session.view;
    const about = settings.format === "knockout" ? "tour.add.late.knockout" : "tour.add.late";
    const late = rounds.length > 0 && h("p", { class: "ui-note" }, t(about));
    return [form(t("tour.add"), add, labelled(t("tour.name"), name), late)];
  });
}

/**
 * @param {OrganiserSession} session
 * @param {number} entrant
 */
function edit(session, entrant) {
  const one = session.view.entrants.find((other) => other.entrant === entrant);
  if (!one) return;
  const [name, input] = [nameOf(session.view, entrant), nameInput(one.name)];
  const withdrawn = one.status !== "withdrawn";
  choiceDialog(
    session,
    name,
    (choice, close) => {
      /** @param {() => unknown} action */
      const afterClosing = (action) => () => {
        close();
        action();
      };
      const rename = () => session.change({ do: "rename", entrant, name: input.value }).then(close);
      const setWithdrawn = () => session.change({ do: "set_withdrawn", entrant, withdrawn });
      const remove = () => confirmChange(session, "tour.remove", { name }, { do: "remove", entrant });
      const canWithdraw = one.status !== "eliminated" && session.view.status !== "finished";
      return [
        h("p", {}, `${t("tour.code.personal")}: `, h("b", { class: "tournament-code" }, codeText(one.code ?? ""))),
        form(t("tour.rename"), rename, labelled(t("tour.name"), input)),
        button(
          t("tour.slips.one"),
          afterClosing(() => printSlips(session, [one])),
        ),
        canWithdraw && choice(t(withdrawn ? "tour.withdraw" : "tour.return"), setWithdrawn),
        canWithdraw && withdrawn && h("p", { class: "ui-note" }, t("tour.withdraw.about")),
        button(t("tour.remove.yes"), afterClosing(remove), "form-danger"),
      ];
    },
    ({ entrants }) => entrants.some((other) => other.entrant === entrant && other.status !== "removed"),
  );
}

/**
 * @param {OrganiserSession} session
 * @param {EntrantView} one
 */
function row(session, { entrant, status, claimed }) {
  const state = status === "active" ? (claimed ? "online" : "offline") : status;
  const opens = { class: "tournament-entrant", "aria-haspopup": "dialog", onclick: () => edit(session, entrant) };
  const tag = h("span", { "data-state": state }, t(`tour.entrant.${state}`));
  return h("li", { "data-key": entrant }, h("button", opens, h("bdi", {}, nameOf(session.view, entrant)), " ", tag));
}

/** @param {OrganiserSession} session */
function joining(session) {
  const { tournament } = session.view;
  const ways = h("div", { class: "tournament-joining" });
  Promise.all([publicLink(`t/${tournament}`), typedAddress()]).then(([link, address]) => {
    const code = h("p", { class: "tournament-code" }, codeText(tournament));
    const warning = h("p", { class: "ui-note" }, isLoopback(link) && t("share.loopback"));
    fill(ways, qrCode(link), h("div", {}, h("p", {}, address), code, warning));
  });
  /** @param {boolean} open */
  const setOpen = (open) =>
    session.change({ do: "configure", settings: { ...session.view.settings, open } }).then(
      () => toast(t(open ? "tour.open.on" : "tour.open.off")),
      (error) => {
        showFailure(error);
        session.changed.emit();
      },
    );
  const open = toggle(t("tour.open"), session.view.settings.open, setOpen);
  session.onUpdate(() => Object.assign(open.control ?? {}, { checked: session.view.settings.open }));
  return h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.joining")), ways, open);
}

/** @param {OrganiserSession} session */
export function entrantsTab(session) {
  const list = h("section", { class: "ui-stack" });
  session.onUpdate(() => {
    const { view } = session;
    const canAdd = view.status !== "finished";
    patch(
      list,
      h("h2", {}, t("tour.entrants.count", { n: view.entered })),
      h(
        "div",
        { class: "form-buttons" },
        canAdd && button(t("tour.list"), () => addClassList(session), view.entered ? "" : "ui-primary"),
        canAdd && button(t("tour.add.one"), () => addOne(session)),
        view.entered > 0 && button(t("tour.slips"), () => printSlips(session, alphabetical(session.view))),
      ),
      view.entered > 0
        ? h("ul", { class: "tournament-entrants" }, ...alphabetical(view).map((one) => row(session, one)))
        : h("p", { class: "ui-muted" }, t("tour.entrants.none")),
    );
  });
  return h("div", { class: "tournament-tab" }, list, joining(session));
}
