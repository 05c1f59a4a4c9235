import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { until } from "./until.js";

const BINARY = resolve(process.env.MANGALA_BIN ?? join(import.meta.dirname, "../../../target/debug/mangala"));

/** The pit that Hard would play in a room's frame. */
export function bestPit({ variant, pits, stores, turn }) {
  const position = [turn, 1 - turn].map((seat) => [...pits[seat], stores[seat]]).join("/");
  return Number(execFileSync(BINARY, ["best", "--level", "hard", "--variant", variant, "--position", position]));
}

/** The real binary, on a port and in a data folder of its own. */
export class Server {
  host = "127.0.0.1";
  port = 0;
  dataDir = mkdtempSync(join(tmpdir(), "mangala-browser-"));
  #process;
  #flags;
  #env;

  constructor(flags = [], env = {}) {
    this.#flags = flags;
    this.#env = { ...process.env, ...env };
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** After `kill`, it comes back on the same port with the same data. */
  async start() {
    if (!existsSync(BINARY)) throw new Error(`There is no ${BINARY}. Run cargo build, or set MANGALA_BIN.`);
    const flags = ["--listen", `${this.host}:${this.port}`, "--data-dir", this.dataDir, ...this.#flags];
    this.#process = spawn(BINARY, flags, { env: this.#env, stdio: ["ignore", "pipe", "pipe"] });
    this.output = "";
    for (const stream of [this.#process.stdout, this.#process.stderr])
      stream.on("data", (text) => (this.output += text));
    const [, port] = await until(() => {
      if (this.#process.exitCode !== null) throw new Error(`the server stopped: ${this.output}`);
      return /http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\D/.exec(this.output);
    }, "the server's address");
    this.port = Number(port);
    return this;
  }

  /** The link to the host's page. */
  adminLink(...flags) {
    const site = ["--data-dir", this.dataDir, "--listen", `${this.host}:${this.port}`];
    return execFileSync(BINARY, ["admin-link", ...site, ...flags], { encoding: "utf8" }).trim();
  }

  async kill(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
