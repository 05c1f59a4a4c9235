//! A real nginx on loopback, set up as the manual says, but without TLS.

use std::fs::{self, File};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Client, Reply, request};

const MANUAL: &str = include_str!("../../docs/hosts/operations.md");

pub struct Nginx {
    pub address: SocketAddr,
    process: Child,
    home: TempDir,
}

impl Nginx {
    /// Where the site is. Nothing else is served.
    pub const PREFIX: &str = "/games/mangala";

    /// Takes the upstreams in turn, and passes over one that is down.
    pub fn start(upstreams: &[SocketAddr]) -> Nginx {
        Nginx::start_with(upstreams, "")
    }

    /// `directives` go into the `http` block.
    pub fn start_with(upstreams: &[SocketAddr], directives: &str) -> Nginx {
        Nginx::run(|address| whole_config(&site(address, upstreams), directives))
    }

    /// With no prefix, so that its `address` can stand in for a server's.
    pub fn start_at_root(upstreams: &[SocketAddr]) -> Nginx {
        Nginx::run(|address| whole_config(&site(address, upstreams).replace(Nginx::PREFIX, ""), ""))
    }

    fn run(config: impl Fn(SocketAddr) -> String) -> Nginx {
        let home = TempDir::new().unwrap();
        // nginx can't choose a port, and another test may take the one chosen for it.
        for _ in 0..3 {
            let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
            fs::write(home.path().join("nginx.conf"), config(address)).unwrap();
            if let Some(process) = spawn(home.path()) {
                return Nginx { address, process, home };
            }
        }
        panic!("no nginx: {}", fs::read_to_string(home.path().join("log")).unwrap())
    }

    pub fn socket_url(&self) -> String {
        format!("ws://{}{}/ws", self.address, Nginx::PREFIX)
    }

    /// Connects and says hello with these extra fields.
    pub async fn hello(&self, fields: Value) -> Client {
        Client::try_connect(&self.socket_url()).await.expect("cannot connect").greet(fields).await
    }

    /// `path` is the site's own, without the prefix.
    pub async fn get(&self, path: &str) -> Reply {
        request(self.address, "GET", &format!("{}{path}", Nginx::PREFIX), &[], b"").await
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            eprintln!("nginx's log:\n{}", self.log());
        }
    }
}

fn site(address: SocketAddr, upstreams: &[SocketAddr]) -> String {
    let config = MANUAL.split("```nginx\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let (upstream, listen) = ("server 127.0.0.1:8080;", "listen 443 ssl;");
    assert!(config.contains(upstream) && config.contains(listen), "the manual's addresses have changed");
    let servers: String = upstreams.iter().map(|upstream| format!("server {upstream} max_fails=0;")).collect();
    let plain: Vec<&str> = config.lines().filter(|line| !line.trim().starts_with("ssl_")).collect();
    plain.join("\n").replace(upstream, &servers).replace(listen, &format!("listen {address} backlog=4096;"))
}

/// One process, which writes only to its own folder.
fn whole_config(site: &str, directives: &str) -> String {
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
    format!(
        "daemon off; master_process off; pid pid; error_log stderr; events {{ worker_connections 16384; }}
        http {{ access_log off; {} {directives}\n{site}\n}}",
        folders.concat()
    )
}

fn spawn(home: &Path) -> Option<Child> {
    // Debian keeps it off an ordinary user's PATH.
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or_default());
    let mut command = Command::new("nginx");
    command.env("PATH", path).arg("-p").arg(home).args(["-c", "nginx.conf", "-e", "stderr"]);
    let mut process = command.stderr(File::create(home.join("log")).unwrap()).spawn().expect("nginx is not installed");
    // It writes its pid once it is listening.
    while process.try_wait().unwrap().is_none() {
        if home.join("pid").exists() {
            return Some(process);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    None
}
