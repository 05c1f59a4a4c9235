// A Firefox window, which loads pages and runs scripts over WebDriver BiDi. Its keys come from the display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { until } from "../harness/until.js";

export class Firefox {
  #process;
  #socket;
  #context;
  #answers = [];

  /** It starts at a page, since a blank one would leave the focus in the address bar. */
  async start(url) {
    const flags = ["--profile", mkdtempSync(join(homedir(), "firefox-")), "--remote-debugging-port", "0"];
    this.#process = spawn(process.env.FIREFOX, [...flags, url], { stdio: ["ignore", "ignore", "pipe"] });
    let output = "";
    this.#process.stderr.on("data", (text) => (output += text));
    const [address] = await until(() => /ws:\S+(?=\n)/.exec(output), "Firefox to start");
    this.#socket = new WebSocket(`${address}/session`);
    this.#socket.onmessage = ({ data }) => this.#answers[JSON.parse(data).id]?.(JSON.parse(data));
    await once(this.#socket, "open");
    await this.#ask("session.new", { capabilities: {} });
    this.#context = (await this.#ask("browsingContext.getTree", {})).contexts[0].context;
    return this;
  }

  async #ask(method, params) {
    this.#socket.send(JSON.stringify({ id: this.#answers.length, method, params }));
    const answer = await new Promise((resolve) => this.#answers.push(resolve));
    if (answer.type === "error") throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }

  open(url) {
    return this.#ask("browsingContext.navigate", { context: this.#context, url, wait: "complete" });
  }

  clearCookies() {
    return this.#ask("storage.deleteCookies", {});
  }

  /** Runs `script` in the page, and returns its result if that is a plain value. */
  async evaluate(script, argument) {
    const expression = `(${script})(${JSON.stringify(argument)})`;
    const target = { context: this.#context };
    const { result, exceptionDetails } = await this.#ask("script.evaluate", { expression, target, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }

  async stop() {
    this.#socket?.close();
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}
