import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./until.js";

const MANUAL = join(import.meta.dirname, "../../../docs/hosts/operations.md");
const CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mangala.test";

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts a real nginx with the manual's configuration and a self-signed certificate. Returns the site's address there. */
export async function behindNginx(t, upstream) {
  const [home, port] = [mkdtempSync(join(tmpdir(), "mangala-nginx-")), await freePort()];
  const keys = ["-out", "fullchain.pem", "-keyout", "privkey.pem"];
  execFileSync("openssl", [...CERTIFICATE.split(" "), ...keys], { cwd: home, stdio: "pipe" });
  const site = /```nginx\n([^`]+)/
    .exec(readFileSync(MANUAL, "utf8"))[1]
    .replace(/server [\d.:]+;/, `server 127.0.0.1:${upstream};`)
    .replace(/listen \d+/, `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/school.example", home);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(home, "nginx.conf"),
    `daemon off; master_process off; pid pid; error_log stderr; events {}
    http { access_log off; ${folders.join(" ")} ${site} }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", home, "-c", "nginx.conf", "-e", "stderr"], { env });
  let log = "";
  nginx.stderr.on("data", (text) => (log += text));
  // Unreferenced and ended on exit, since a hook that fails skips those after it.
  const stop = () => {
    nginx.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true });
  };
  for (const handle of [nginx, ...nginx.stdio]) handle.unref();
  process.once("exit", stop);
  t.after(stop);
  await until(() => {
    if (nginx.exitCode !== null) throw new Error(`nginx stopped: ${log}`);
    return existsSync(join(home, "pid"));
  }, "nginx");
  return `https://127.0.0.1:${port}/games/mangala/`;
}
