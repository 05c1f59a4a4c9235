// The device's players as buttons, and the ways to add one.

/** @import { Member, Roster } from "./roster.js" */

import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { button } from "../ui/form.js";
import { codeDialog } from "./arrive.js";

/**
 * @param {Roster} roster
 * @param {(member: Member) => void} onChoose
 */
export function playerList({ members, current, hasLostOthers }, onChoose) {
  /** @param {Member} member */
  function row(member) {
    const { name, alias } = member.player;
    // Two pupils may have typed the same name.
    const names = h("span", {}, h("bdi", {}, name), alias !== name && h("small", {}, ` ${alias}`));
    if (member === current) {
      return h("li", { class: "device-playing" }, names, h("span", { class: "ui-tag" }, t("device.now")));
    }
    return h("li", {}, h("button", { class: "ui-button", onclick: () => onChoose(member) }, names));
  }
  const others = members.filter((member) => member !== current);
  others.sort((a, b) => a.player.name.localeCompare(b.player.name, language));
  const rows = [...(current ? [current] : []), ...others].map(row);
  return [
    rows.length > 0 && h("ul", { class: "device-list" }, ...rows),
    hasLostOthers && h("p", { class: "ui-note" }, t("device.lost_others")),
  ];
}

/**
 * @param {() => void} onAdd
 * @param {AbortSignal} signal
 */
export const waysIn = (onAdd, signal) => [
  button(t("device.add"), onAdd),
  button(t("code.enter"), () => codeDialog(signal)),
];
