//! Prometheus metrics, on a port of their own. A move costs two clock readings and two counts; the rest is looked up
//! when someone asks.

use std::fs;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use mangala_protocol::ErrorCode;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::api::App;
use crate::model::room::Event;

const WRITE_BUCKETS: [f64; 12] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
    moves: Counter::default(),
    games: Counter::default(),
    write_seconds: Histogram::new(WRITE_BUCKETS),
    responses: Family::default(),
    refusals: Family::default(),
    limits: Family::default(),
    panics: Counter::default(),
});

/// A label's value must never come from a client, who could then use up any amount of memory.
type CountersBy<Value> = Family<[(&'static str, Value); 1], Counter>;

pub struct Metrics {
    started: Duration,
    moves: Counter,
    games: Counter,
    write_seconds: Histogram,
    responses: CountersBy<u16>,
    refusals: CountersBy<String>,
    limits: CountersBy<&'static str>,
    panics: Counter,
}

impl Metrics {
    pub fn stored(&self, events: &[Event], took: Duration) {
        self.write_seconds.observe(took.as_secs_f64());
        for event in events {
            match event {
                Event::Moved(_) => self.moves.inc(),
                Event::Started { .. } => self.games.inc(),
                _ => continue,
            };
        }
    }

    pub fn responded(&self, status: u16) {
        self.responses.get_or_create(&[("status", status)]).inc();
    }

    pub fn refused(&self, code: ErrorCode) {
        let name = serde_json::json!(code).as_str().unwrap_or_default().to_owned();
        self.refusals.get_or_create(&[("code", name)]).inc();
    }

    /// Returns how often this limit was met before.
    pub fn limited(&self, limit: &'static str) -> u64 {
        self.limits.get_or_create(&[("limit", limit)]).inc()
    }

    pub fn panicked(&self) {
        self.panics.inc();
    }

    fn register(&self, site: &mut Registry) {
        site.register("moves", "Moves stored", self.moves.clone());
        site.register("games_started", "Games started", self.games.clone());
        site.register("write_seconds", "From a room's change to its being on disk", self.write_seconds.clone());
        site.register("http_responses", "HTTP responses", self.responses.clone());
        site.register("refusals", "Refused messages", self.refusals.clone());
        site.register("limits_met", "Times that a limit was met", self.limits.clone());
        site.register("panics", "Faults in the server's own code", self.panics.clone());
    }
}

pub async fn serve(app: Arc<App>, listener: TcpListener) {
    let _ = axum::serve(listener, Router::new().route("/metrics", get(scrape)).with_state(app)).await;
}

async fn scrape(State(app): State<Arc<App>>) -> impl IntoResponse {
    // Counting thousands of open files takes milliseconds, which the sockets' thread can't spare.
    let mut registry = tokio::task::spawn_blocking(process).await.unwrap_or_default();
    let site = registry.sub_registry_with_prefix("mangala");
    site.register("build", "This release", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
    METRICS.register(site);
    for (name, help, value) in [
        ("store_up", "1 while the database can be written", app.store.is_up().into()),
        ("sockets", "Open WebSockets", app.limits.open_sockets()),
        ("players_online", "Players with a socket open", app.peers.players_online()),
        ("rooms_in_memory", "Rooms that are followed or have a clock running", app.rooms.in_memory_count()),
        ("bots_queued", "Bots thinking or waiting to", app.bots.queued()),
    ] {
        site.register(name, help, ConstGauge::new(value as i64));
    }
    let mut text = String::new();
    let _ = encode(&mut text, &registry);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}

/// The usual `process_` metrics. Most come from Linux's `/proc`, and are left out elsewhere.
fn process() -> Registry {
    let number_after = |file, label| -> Option<f64> {
        fs::read_to_string(file).ok()?.split(label).nth(1)?.split_whitespace().next()?.parse().ok()
    };
    let resident = number_after("/proc/self/status", "VmRSS:").map(|kib| kib * 1024.0);
    let open_files = fs::read_dir("/proc/self/fd").ok().map(|files| files.count() as f64);
    let mut registry = Registry::default();
    for (name, help, value) in [
        ("process_start_time_seconds", "Since 1970", Some(METRICS.started.as_secs_f64())),
        ("process_resident_memory_bytes", "Memory in use", resident),
        ("process_open_fds", "Open files and connections", open_files),
        ("process_max_fds", "The limit on those", number_after("/proc/self/limits", "Max open files")),
    ] {
        value.into_iter().for_each(|value| registry.register(name, help, ConstGauge::new(value)));
    }
    if let Some(seconds) = cpu_seconds() {
        registry.register("process_cpu_seconds", "User and system time", ConstCounter::new(seconds));
    }
    registry
}

fn cpu_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit(") ").next()?.split(' ').skip(11).take(2);
    Some(user_and_system.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_A_SECOND)
}
