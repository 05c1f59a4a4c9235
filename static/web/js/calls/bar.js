// Shows the most pressing call at the foot of every page, and counts the calls in the tab's title.

/** @import { Call } from "./calls.js" */

import { announce, banner, bannerButton, toast } from "../announce.js";
import { h } from "../dom.js";
import { matchHeadline, personName, reasonText, resultText, sidesOf } from "../game/players.js";
import { languageChanged, t } from "../i18n.js";
import { cancelRoom, isAtRoom, roomPath } from "../net/rooms.js";
import { connection, me } from "../net/socket.js";
import { navigated, setTitleCount } from "../router.js";
import { playTune } from "../sound.js";
import { onChangeElsewhere, readStored, writeStored } from "../storage.js";
import { Calls, isUrgent } from "./calls.js";

/** A room's own frame, or another tab, often settles a call at once. */
const SETTLE_MS = 200;

const calls = new Calls({
  me,
  connection,
  storage: { read: () => readStored("calls"), write: (memory) => writeStored("calls", memory) },
  isAt: isAtRoom,
  nameOf: personName,
});
/** The keys of the calls that have been said aloud. */
let said = new Set();
let isListInView = false;
let isDrawDue = false;

/** @param {Call} call */
function callText(call) {
  const { type, ending, you } = call;
  const text = t(`call.${type}`, { name: call.name });
  if (!ending?.result) return text;
  const { result, stores, match } = ending;
  const sides = sidesOf(ending, you);
  if (match?.over) return `${text} ${matchHeadline(ending, match, sides)}.`;
  return `${text} ${result.reason === "stones" ? `${resultText(sides, result, stores)}.` : reasonText(sides, result, null)}`;
}

/** @param {Call} call */
function controls({ type, room }) {
  /** @type {(label: string) => HTMLElement} */
  const go = (label) => h("a", { class: "ui-button ui-primary", href: roomPath(room) }, label);
  if (type === "declined" || type === "unanswered" || type === "damaged") return [];
  if (type === "turn" || type === "clock") return [go(t("room.return"))];
  if (type !== "challenge") return [go(t(type === "ended" || type === "rematch" ? "call.see" : "call.play"))];
  return [go(t("rematch.accept")), bannerButton(t("action.decline"), () => cancelRoom(room))];
}

function draw() {
  const { list } = calls;
  const fresh = list.filter(({ key }) => !said.has(key));
  said = new Set(list.map(({ key }) => key));
  // At a live game, nothing leads away from it or takes room from its board. The bar has the call afterwards.
  const isPlaying = me.rooms.some(({ live, room }) => live && isAtRoom(room));
  if (!isPlaying) for (const call of fresh) announce(callText(call));
  else if (fresh.length) toast(`${callText(fresh[0])} ${t("call.later")}`);
  if (fresh.some((call) => isUrgent(call) && call.type !== "clock")) playTune("say");
  setTitleCount(list.filter(({ type }) => type !== "clock").length);

  const call = list.find(({ room }) => !isListInView || !me.rooms.some((it) => it.room === room));
  if (!call || isPlaying) return banner("call");
  banner("call", { key: call.key, text: callText(call), controls: controls(call), dismiss: () => calls.dismiss(call) });
}

function drawSoon() {
  if (isDrawDue) return;
  isDrawDue = true;
  setTimeout(() => {
    isDrawDue = false;
    draw();
  }, SETTLE_MS);
}

/** @param {boolean} inView Whether the home page's list of rooms is on screen. The bar doesn't repeat it. */
export function setListInView(inView) {
  isListInView = inView;
  drawSoon();
}

export function startCalls() {
  calls.changed.on(drawSoon);
  drawSoon();
  languageChanged.on(draw);
  navigated.on(() => {
    // The call that was followed goes at once.
    if (me.rooms.some(({ room }) => isAtRoom(room))) draw();
    calls.refresh();
  });
  onChangeElsewhere("calls", () => calls.refresh());
}
