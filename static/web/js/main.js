import { loadWords } from "./i18n.js";
import { watchConnection } from "./net/errors.js";
import { startMatchmaking } from "./net/matchmaking.js";
import { startConnection } from "./net/socket.js";
import { startRouter } from "./router.js";
import { startShell } from "./shell.js";
import { recall } from "./storage.js";

const RETRY_MS = 3000;

startConnection();
// Without its words the page can't even say what is wrong, so it tries again.
await loadWords().catch(() => new Promise(() => setTimeout(() => location.reload(), RETRY_MS)));
watchConnection();
startMatchmaking();
startShell();
startRouter();
if (recall("entered")) import("./tournament/auto-join.js").then(({ resume }) => resume());
