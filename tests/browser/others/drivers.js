// Starts Firefox or WebKit under its WebDriver server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { Builder } from "selenium-webdriver";
import { until } from "../harness/until.js";

/** Where tests/install and tests/old-firefox put what Debian lacks. */
const TOOLS = join(import.meta.dirname, "../../../target/tools");

function find(...names) {
  const folders = [...process.env.PATH.split(delimiter), join(TOOLS, "geckodriver/bin")];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Run tests/install.`);
  return found;
}

const firefox = (binary) => (port) => ({
  command: [find("geckodriver"), `--port=${port}`, "--websocket-port=0"],
  capabilities: {
    browserName: "firefox",
    "moz:firefoxOptions": {
      binary: binary ?? find("firefox-esr", "firefox"),
      args: ["--headless"],
      // With no names to look up, it can't call home.
      prefs: { "network.dns.disabled": true, "network.proxy.type": 0, "intl.accept_languages": "en-GB" },
    },
  },
});

const SCREEN = "-screen 0 1400x1000x24";
const webkit = (port) => ({
  command: [find("xvfb-run"), "-a", "-s", SCREEN, find("dbus-run-session"), find("WebKitWebDriver"), `--port=${port}`],
  capabilities: { browserName: "MiniBrowser" },
  // On a busy machine with no graphics card, WebKit has crashed in Mesa's software GL. These give that less to do.
  env: { WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1", WEBKIT_SKIA_CPU_PAINTING_THREADS: "0", LP_NUM_THREADS: "0" },
});

const { OLD_FIREFOX } = process.env;
export const BROWSERS = { firefox: firefox(), webkit, ...(OLD_FIREFOX && { "firefox-91": firefox(OLD_FIREFOX) }) };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** One of `BROWSERS`, with a home folder of its own. */
export class Browser {
  /** What it and its driver have written to standard error. */
  output = "";
  #home = mkdtempSync(join(tmpdir(), "mangala-webdriver-"));
  #server;

  constructor(name) {
    this.name = name;
  }

  /** Returns its WebDriver session. */
  async start() {
    const port = await freePort();
    const { command, capabilities, env: own } = BROWSERS[this.name](port);
    const env = { PATH: process.env.PATH, HOME: this.#home, TMPDIR: this.#home, LANG: "C.UTF-8", ...own };
    // In a process group of its own, so that all that it starts can be stopped together.
    this.#server = spawn(command[0], command.slice(1), { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
    this.#server.stderr.on("data", (text) => (this.output += text));
    process.once("exit", () => this.#kill());

    const url = `http://127.0.0.1:${port}`;
    await until(() => {
      if (!this.#isRunning) throw new Error(`${this.name}'s driver stopped: ${this.output}`);
      return fetch(`${url}/status`).catch(() => null);
    }, `${this.name}'s driver`);
    return new Builder().disableEnvironmentOverrides().usingServer(url).withCapabilities(capabilities).build();
  }

  get #isRunning() {
    return this.#server?.exitCode === null && this.#server.signalCode === null;
  }

  #kill() {
    return this.#isRunning && process.kill(-this.#server.pid);
  }

  async stop() {
    if (this.#kill()) await once(this.#server, "exit");
    this.#server?.stderr.destroy();
    await rm(this.#home, { recursive: true, force: true, maxRetries: 20 });
  }
}

// Another group doesn't hear Ctrl-C.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
