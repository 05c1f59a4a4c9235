//! The serving flags. Each is also an environment variable.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use axum::http::Uri;
use clap::{Args, ValueEnum, value_parser};
use ipnet::IpNet;

use crate::model::push::named_host;

/// How many of the copies that `--backup-every` makes are kept.
pub const BACKUPS_KEPT: usize = 5;

#[derive(Args, Clone)]
pub struct Config {
    /// Where to listen; 0.0.0.0:8080 opens the server to the network
    #[arg(long, env = "MANGALA_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    #[arg(default_value_if("desktop", "true", "0.0.0.0:8080"))]
    pub listen: SocketAddr,

    /// As a double-click on Windows does: let the network in, and open the host's page in a browser
    #[arg(long, env = "MANGALA_DESKTOP")]
    pub desktop: bool,

    /// The address in links and QR codes, where it isn't the page's own
    #[arg(long, env = "MANGALA_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<String>,

    /// Who runs the site, for the privacy notice, such as a school's name and address
    #[arg(long, env = "MANGALA_OPERATOR", value_name = "TEXT")]
    pub operator: Option<String>,

    /// How to reach them about personal data, such as an e-mail address
    #[arg(long, env = "MANGALA_CONTACT", value_name = "TEXT")]
    pub contact: Option<String>,

    #[command(flatten)]
    pub data_dir: DataDir,

    /// PostgreSQL in place of SQLite; nodes that share it are one site
    #[arg(long, env = "MANGALA_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,

    /// Keep a few checked copies of the database, made this often, such as 6h or 1d [default: never]
    #[arg(long, env = "MANGALA_BACKUP_EVERY", value_name = "TIME", value_parser = period)]
    pub backup_every: Option<Duration>,

    /// Where those copies go [default: backups, in the data folder]
    #[arg(long, env = "MANGALA_BACKUP_DIR", value_name = "DIR", requires = "backup_every")]
    pub backup_dir: Option<PathBuf>,

    /// The move clock
    #[arg(long, env = "MANGALA_MOVE_SECONDS", value_name = "N", default_value_t = 60)]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    pub move_seconds: u32,

    /// How long a search for an opponent lasts
    #[arg(long, env = "MANGALA_SEEK_SECONDS", value_name = "N", default_value_t = 15)]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    pub seek_seconds: u32,

    /// `off` lifts rate and count limits, for load tests; size limits stay
    #[arg(long, env = "MANGALA_LIMITS", default_value = "on")]
    pub limits: Switch,

    /// Proxies whose X-Forwarded-For is believed: addresses or networks, with commas between
    #[arg(long, env = "MANGALA_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,

    /// `off` stops Web Push, which tells a player's browser of a guest, a challenge or a slow game's move
    #[arg(long, env = "MANGALA_PUSH", default_value = "on")]
    pub push: Switch,

    /// Push services to allow besides the browser makers': hosts, with any port, and commas between
    #[arg(long, env = "MANGALA_PUSH_HOST", value_name = "HOST", value_delimiter = ',', value_parser = named_host)]
    pub push_host: Vec<String>,

    /// Threads that serve sockets [default: half the cores]
    #[arg(long, env = "MANGALA_SOCKET_THREADS", value_name = "N")]
    pub socket_threads: Option<NonZeroUsize>,

    /// Where to serve Prometheus metrics, at /metrics [default: nowhere]
    #[arg(long, env = "MANGALA_METRICS_LISTEN", value_name = "ADDR", value_parser = address)]
    pub metrics_listen: Option<SocketAddr>,

    /// How log lines are written to standard error
    #[arg(long, env = "MANGALA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// The least that is logged: error, warn, info or debug
    #[arg(long, env = "MANGALA_LOG_LEVEL", value_name = "LEVEL", default_value = "info", value_parser = log_level)]
    pub log_level: tracing::Level,
}

#[derive(Args, Clone)]
pub struct DataDir {
    /// Holds the database and anything cached [default: the platform's data folder]
    #[arg(long, env = "MANGALA_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Config {
    /// The other half is left to the database's writer and the bots.
    pub fn socket_threads(&self) -> usize {
        self.socket_threads.map_or_else(|| (cores() / 2).max(1), usize::from)
    }
}

impl DataDir {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let platform = || Some(directories::ProjectDirs::from("", "", "mangala")?.data_local_dir().to_owned());
        self.data_dir.clone().or_else(platform).context("this user has no data folder; name one with --data-dir")
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    found.ok_or("expected an address and a port, such as 0.0.0.0:8080")
}

fn period(text: &str) -> Result<Duration, &'static str> {
    let period = humantime::parse_duration(text).ok().filter(|period| period.as_secs() > 0);
    period.ok_or("expected a time with its unit, such as 30m, 6h or 1d")
}

pub fn public_url(text: &str) -> Result<String, &'static str> {
    let is_site =
        |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some_and(|h| !h.is_empty());
    if text.parse().is_ok_and(is_site) && !text.contains(['?', '#', '@']) {
        Ok(format!("{}/", text.trim_end_matches('/')))
    } else {
        Err("expected a web address, such as https://example.org/mangala/")
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = |_| text.trim().parse::<IpAddr>().map(IpNet::from);
    text.trim().parse().or_else(single).map_err(|_| "expected an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

/// Not `trace`: libraries log whole messages there, tokens included.
fn log_level(text: &str) -> Result<tracing::Level, &'static str> {
    text.parse().ok().filter(|&level| level != tracing::Level::TRACE).ok_or("expected error, warn, info or debug")
}

#[test]
fn only_desktop_mode_lets_the_network_in_unasked() {
    let listen = |flags: &[&str]| {
        let matches = Config::augment_args(clap::Command::new("mangala").no_binary_name(true)).get_matches_from(flags);
        matches.get_one::<SocketAddr>("listen").unwrap().to_string()
    };
    assert_eq!([listen(&[]), listen(&["--desktop"])], ["127.0.0.1:8080", "0.0.0.0:8080"]);
    assert_eq!(listen(&["--desktop", "--listen", "127.0.0.1:9"]), "127.0.0.1:9");
}
