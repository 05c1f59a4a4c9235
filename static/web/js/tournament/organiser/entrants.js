// Who is in: adding them, their slips, and changes to one of them.

/** @import { EntrantView } from "protocol" */
/** @import { Desk } from "./session.js" */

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
import { chooseIn, confirmChange } from "./dialogs.js";
import { printSlips } from "./print.js";

/** @param {Desk} desk */
function addOne(desk) {
  const name = nameInput();
  chooseIn(desk, t("tour.add.one"), (_, close) => {
    async function add() {
      await addNames(desk, [name.value], newBatch());
      close();
    }
    const { rounds, settings } = desk.view;
    const about = settings.format === "knockout" ? "tour.add.late.knockout" : "tour.add.late";
    const late = rounds.length > 0 && h("p", { class: "ui-note" }, t(about));
    return [form(t("tour.add"), add, labelled(t("tour.name"), name), late)];
  });
}

/**
 * @param {Desk} desk
 * @param {number} entrant
 */
function edit(desk, entrant) {
  const one = desk.view.entrants.find((other) => other.entrant === entrant);
  if (!one) return;
  const [name, input] = [nameOf(desk.view, entrant), nameInput(one.name)];
  const withdrawn = one.status !== "withdrawn";
  chooseIn(desk, name, (choice, close) => {
    /** @param {() => unknown} action */
    const afterClosing = (action) => () => {
      close();
      action();
    };
    const rename = () => desk.change({ do: "rename", entrant, name: input.value }).then(close);
    const setWithdrawn = () => desk.change({ do: "set_withdrawn", entrant, withdrawn });
    const remove = () => confirmChange(desk, "tour.remove", { name }, { do: "remove", entrant });
    const canWithdraw = one.status !== "eliminated" && desk.view.status !== "finished";
    return [
      h("p", {}, `${t("tour.code.personal")}: `, h("b", { class: "tournament-code" }, codeText(one.code ?? ""))),
      form(t("tour.rename"), rename, labelled(t("tour.name"), input)),
      button(
        t("tour.slips.one"),
        afterClosing(() => printSlips(desk, [one])),
      ),
      canWithdraw && choice(t(withdrawn ? "tour.withdraw" : "tour.return"), setWithdrawn),
      canWithdraw && withdrawn && h("p", { class: "ui-note" }, t("tour.withdraw.about")),
      button(t("tour.remove.yes"), afterClosing(remove), "form-danger"),
    ];
  });
}

/**
 * @param {Desk} desk
 * @param {EntrantView} one
 */
function row(desk, { entrant, status, claimed }) {
  const state = status === "active" ? (claimed ? "online" : "offline") : status;
  const opens = { class: "tournament-entrant", "aria-haspopup": "dialog", onclick: () => edit(desk, entrant) };
  const tag = h("span", { "data-state": state }, t(`tour.entrant.${state}`));
  return h("li", { "data-key": entrant }, h("button", opens, h("bdi", {}, nameOf(desk.view, entrant)), " ", tag));
}

/** @param {Desk} desk */
function joining(desk) {
  const { tournament } = desk.view;
  const ways = h("div", { class: "tournament-joining" });
  Promise.all([publicLink(`t/${tournament}`), typedAddress()]).then(([link, address]) => {
    const code = h("p", { class: "tournament-code" }, codeText(tournament));
    const warning = h("p", { class: "ui-note" }, isLoopback(link) && t("share.loopback"));
    fill(ways, qrCode(link), h("div", {}, h("p", {}, address), code, warning));
  });
  /** @param {boolean} open */
  const setOpen = (open) =>
    desk.change({ do: "configure", settings: { ...desk.view.settings, open } }).then(
      () => toast(t(open ? "tour.open.on" : "tour.open.off")),
      (error) => {
        showFailure(error);
        desk.changed.emit();
      },
    );
  const open = toggle(t("tour.open"), desk.view.settings.open, setOpen);
  desk.keepDrawn(() => Object.assign(open.control ?? {}, { checked: desk.view.settings.open }));
  return h("section", { class: "ui-card ui-stack" }, h("h2", {}, t("tour.joining")), ways, open);
}

/** @param {Desk} desk */
export function entrantsTab(desk) {
  const list = h("section", { class: "ui-stack" });
  desk.keepDrawn(() => {
    const { view } = desk;
    const canAdd = view.status !== "finished";
    patch(
      list,
      h("h2", {}, t("tour.entrants.count", { n: view.entered })),
      h(
        "div",
        { class: "form-buttons" },
        canAdd && button(t("tour.list"), () => addClassList(desk), view.entered ? "" : "ui-primary"),
        canAdd && button(t("tour.add.one"), () => addOne(desk)),
        view.entered > 0 && button(t("tour.slips"), () => printSlips(desk, alphabetical(desk.view))),
      ),
      view.entered > 0
        ? h("ul", { class: "tournament-entrants" }, ...alphabetical(view).map((one) => row(desk, one)))
        : h("p", { class: "ui-muted" }, t("tour.entrants.none")),
    );
  });
  return h("div", { class: "tournament-tab" }, list, joining(desk));
}
