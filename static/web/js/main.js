import { loadTexts } from "./i18n.js";
import { watchConnection } from "./net/errors.js";
import { startMatchmaking } from "./net/matchmaking.js";
import { startConnection } from "./net/socket.js";
import { startPush } from "./push/start.js";
import { startRouter } from "./router.js";
import { startShell } from "./shell.js";
import { readStored } from "./storage.js";
import { watchTaps } from "./taps.js";

const RETRY_MS = 3000;

startConnection();
// Without its texts the page can't even say what is wrong, so it tries again.
await loadTexts().catch(() => new Promise(() => setTimeout(() => location.reload(), RETRY_MS)));
watchConnection();
startMatchmaking();
watchTaps();
startShell();
startRouter();
startPush();
if (readStored("entered")) import("./tournament/auto-join.js").then(({ resume }) => resume());
