import { startCalls } from "./calls/bar.js";
import { loadTexts } from "./i18n.js";
import { watchConnection } from "./net/errors.js";
import { me, startConnection } from "./net/socket.js";
import { startPush } from "./push/start.js";
import { startRouter } from "./router.js";
import { startShell } from "./shell.js";
import { readStored } from "./storage.js";
import { watchTaps } from "./taps.js";

const RETRY_MS = 3000;

// Without its texts the page can't even say what is wrong, so it tries again.
const retry = () => new Promise(() => setTimeout(() => location.reload(), RETRY_MS));

async function start() {
  if (!window.HTMLDialogElement) await import("./ui/dialog-polyfill.js").then((it) => it.addDialogs()).catch(retry);
  const identified = startConnection().catch(retry);
  await loadTexts().catch(retry);
  watchConnection();
  startCalls();
  watchTaps();
  startShell();
  await identified;
  startRouter();
  startPush();
  me.changed.on(() => me.pupil && import("./class/pupil.js").then((it) => it.startPupil()).catch(() => {}));
  if (readStored("search", "sessionStorage")) import("./net/matchmaking.js").then((it) => it.resumeSearch());
  if (readStored("entered")) import("./tournament/auto-join.js").then((it) => it.resume());
}

if (!document.documentElement.hasAttribute("data-too-old")) start();
