// The page for a pupil's card: `c#CODE` from its QR code, or a field to type the code in.

/** @import { CardView } from "protocol" */

import { announce, toast } from "../announce.js";
import { isBlank, ownerOfCard } from "../device/arrive.js";
import { explained, liveGameWarning, loadDeviceUi, playAs, reopenAs } from "../device/change.js";
import { things } from "../device/shelves.js";
import { fill, h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { playerId } from "../net/identity.js";
import { connection, me } from "../net/socket.js";
import { navigate, setTitle } from "../router.js";
import { button, codeInput, errorLine, FormError, form, labelled } from "../ui/form.js";
import { foldCase } from "../ui/names.js";
import { cardCode } from "./card-code.js";

/** Whether the present player has saved a teacher's link, which must be neither lost nor given to a pupil. */
const isTeacher = () => ["classes", "organised"].some((key) => Object(things()[key]).length);

/** Whether the present player can leave the device without losing anything, as a card's holder can. */
const givesWay = async () => (me.pupil?.by_card ? !isTeacher() : isBlank());

/** @param {CardView} card A player who is a pupil already is the same child only in another class, under the same name. */
function couldBeTheirs({ can_link, name, class_name }) {
  const { pupil } = me;
  const isSameChild = !pupil || (foldCase(pupil.name) === foldCase(name) && pupil.class_name !== class_name);
  return can_link && isSameChild && !isTeacher();
}

/** @param {string} name */
async function goHome(name) {
  await navigate(".", { replace: true });
  toast(t("device.playing", { name }));
}

/**
 * Asked where the device has a player of its own.
 * @param {CardView} card
 * @param {string} code
 * @param {() => void} cancel
 */
function question(card, code, cancel) {
  const { element, attempt } = errorLine();
  const values = { name: card.name, player: me.player?.name ?? "" };
  const use = explained(async () => {
    const leaving = (await givesWay()) ? playerId() : undefined;
    await playAs(await ownerOfCard(code), { path: "", leaving });
  });
  const link = explained(async () => {
    await connection.request({ type: "link_card", code });
    await reopenAs(card.name);
  });
  const choices = couldBeTheirs(card)
    ? [
        h("p", {}, t("card.link.ask", values)),
        button(t("card.link.yes"), () => attempt(link)),
        h("p", { class: "ui-note" }, t("card.link.yes.about")),
        button(t("card.link.no"), () => attempt(use)),
        h("p", { class: "ui-note" }, t("card.link.no.about", values)),
      ]
    : [h("p", {}, t("card.switch", values)), button(t("home.continue"), () => attempt(use), "ui-primary")];
  return [
    h("h2", { tabindex: -1, autofocus: true }, `${card.name} · ${card.class_name}`),
    me.liveGame && h("p", {}, liveGameWarning()),
    ...choices,
    element,
    button(t("common.cancel"), cancel),
  ];
}

/** @type {import("../router.js").Page} */
export default async function cardPage({ signal }) {
  await Promise.all([loadTexts("class"), loadDeviceUi()]);
  setTitle(t("card.title"));
  const given = location.hash.slice(1);
  const input = codeInput("device-code", given);
  input.toggleAttribute("data-first-focus", !given);

  async function enter() {
    // If this device's last token has stopped working, the page reloads first, and needs the code again.
    await me.current();
    if (signal.aborted) return;
    history.replaceState(history.state, "", location.pathname);
    const code = cardCode(input.value);
    if (!code) throw new FormError(t("card.malformed"));
    const { card } = await connection.request({ type: "read_card", code });
    const isFree = !me.liveGame && (await givesWay());
    if (signal.aborted) return;
    if (card.player === playerId()) return goHome(card.name);
    if (isFree) return playAs(await ownerOfCard(code), { path: "", leaving: playerId() });
    fill(body, ...question(card, code, askAgain));
    body.querySelector("h2")?.focus();
    announce(body.querySelector("p")?.textContent ?? "");
  }

  function askAgain() {
    input.value = "";
    fill(body, typing);
    input.focus();
  }

  const typing = form(t("home.continue"), explained(enter), labelled(t("card.code"), input));
  const body = h("div", { class: "ui-card ui-stack" }, typing);
  if (given) setTimeout(() => typing.querySelector("button")?.click());
  const about = h("p", { class: "ui-note" }, t("card.about"));
  return h("div", { class: "ui-page device-chooser" }, h("h1", {}, t("card.title")), body, about);
}
