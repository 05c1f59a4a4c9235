// Orca and what it needs, on the display and the bus that tests/screen-reader has made.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { until } from "../harness/until.js";

const LOG = join(import.meta.dirname, "../output/orca.log");
const BUS_LAUNCHER = "/usr/libexec/at-spi-bus-launcher";

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export class Orca {
  #processes = [];
  #log;
  #unread = "";
  #spoken = [];

  async start() {
    write(LOG, "");
    this.#log = openSync(LOG);
    write(
      join(homedir(), ".config/speech-dispatcher/speechd.conf"),
      'AudioOutputMethod "alsa"\nAudioALSADevice "null"\n',
    );
    // Orca's own --debug-file is written in blocks, so its newest lines couldn't be read. Its reading of each new page
    // from the top is in no log, and takes the focus from link to link.
    write(
      join(homedir(), ".local/share/orca/orca-customizations.py"),
      `import orca.debug, orca.settings
orca.settings.sayAllOnLoad = False
orca.debug.debugLevel = orca.debug.LEVEL_INFO
orca.debug.debugFile = open(${JSON.stringify(LOG)}, "a", buffering=1)
`,
    );
    this.#run("openbox");
    this.#run(BUS_LAUNCHER, "--launch-immediately");
    this.#run("speech-dispatcher", "--run-single", "--timeout", "0");
    this.#run("orca");
    await until(() => this.spoken.includes("Screen reader on."), "Orca to start, which it won't if another is running");
    return this;
  }

  #run(command, ...flags) {
    this.#processes.push(spawn(command, flags, { stdio: "ignore" }));
  }

  /** Everything that Orca has given its voice to say. */
  get spoken() {
    const lines = (this.#unread + readFileSync(this.#log, "utf8")).split("\n");
    this.#unread = lines.pop();
    this.#spoken.push(...lines.flatMap((line) => /SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+)?\{/.exec(line)?.[1] ?? []));
    return this.#spoken;
  }

  /** Presses a key as a keyboard would, so that Orca gets it first. */
  press(key) {
    execFileSync("xdotool", ["key", String(key)]);
  }

  async stop() {
    for (const child of this.#processes.toReversed()) {
      // Killed outright, the launcher would leave its dbus-daemon running.
      if (child.kill(child.spawnfile === BUS_LAUNCHER ? "SIGTERM" : "SIGKILL")) await once(child, "exit");
    }
  }
}
