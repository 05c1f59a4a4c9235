// Tells an entrant of a bye or a wooden board, which opens no room, on whichever page they are.

/** @import { BoardPairing, TournamentView } from "protocol" */

import { announce, banner } from "../announce.js";
import { h } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { BASE, navigated } from "../router.js";
import { boardText, roundName } from "./text.js";

/** @type {Map<string, { text: string, isSeen: boolean }>} By tournament. */
const notices = new Map();

function draw() {
  const here = location.pathname.slice(BASE.pathname.length);
  // The tournament's page says the same.
  for (const [tournament, notice] of notices) notice.isSeen ||= here === `t/${tournament}`;
  const [tournament, notice] = [...notices].find(([, { isSeen }]) => !isSeen) ?? [];
  if (!notice) return banner("round");
  const dismiss = () => {
    notice.isSeen = true;
    draw();
  };
  const controls = [h("a", { class: "ui-button", href: `t/${tournament}` }, t("tour.you.open"))];
  if (banner("round", { text: notice.text, controls, dismiss })) announce(notice.text);
}

/** @type {(tournament: string, news: { view: TournamentView, board: BoardPairing } | null) => Promise<void>} */
export async function showRound(tournament, news) {
  await loadTexts("tournament");
  const text = news && `${roundName(news.view, news.view.rounds.length)}: ${boardText(news.view, news.board)}`;
  if (!text) notices.delete(tournament);
  else if (text !== notices.get(tournament)?.text) notices.set(tournament, { text, isSeen: false });
  draw();
}

navigated.on(draw);
