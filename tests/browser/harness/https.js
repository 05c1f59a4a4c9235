// The manual's proxies, for real.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import https from "node:https";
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
  await run(t, home, ["nginx", "-p", home, "-c", "nginx.conf", "-e", "stderr"], () => existsSync(join(home, "pid")));
  return `https://127.0.0.1:${port}/games/mangala/`;
}

/** Starts a real Caddy with the manual's file. Returns the site's address there, once its own authority vouches for it. */
export async function behindCaddy(t, upstream) {
  const [home, port] = [mkdtempSync(join(tmpdir(), "mangala-caddy-")), await freePort()];
  const site = /```caddyfile\n([^`]+)/
    .exec(readFileSync(MANUAL, "utf8"))[1]
    .replace("mangala.school.example", `localhost:${port}`)
    .replace(":8080", `:${upstream}`);
  const options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"];
  writeFileSync(join(home, "Caddyfile"), ["{", ...options, "default_bind 127.0.0.1", "}", site].join("\n"));
  const url = `https://localhost:${port}/`;
  const root = join(home, ".local/share/caddy/pki/authorities/local/root.crt");
  const isTrusted = () =>
    new Promise((resolve) => {
      const request = https.get(`${url}healthz`, { ca: readFileSync(root), family: 4, agent: false });
      request.on("response", (response) => resolve(response.resume().statusCode === 200));
      request.on("error", () => resolve(false));
    });
  await run(t, home, ["caddy", "run", "--config", join(home, "Caddyfile")], () => existsSync(root) && isTrusted());
  return url;
}

async function run(t, home, [program, ...flags], isReady) {
  const proxy = spawn(program, flags, { env: { PATH: `${process.env.PATH}:/usr/sbin`, HOME: home } });
  let log = "";
  proxy.stderr.on("data", (text) => (log += text));
  // Unreferenced and ended on exit, since a hook that fails skips those after it.
  const stop = () => {
    proxy.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  for (const handle of [proxy, ...proxy.stdio]) handle.unref();
  process.once("exit", stop);
  t.after(stop);
  await until(() => {
    if (proxy.exitCode !== null) throw new Error(`${program} stopped: ${log}`);
    return isReady();
  }, program);
}
