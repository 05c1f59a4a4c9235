//! The counters that `api/metrics.rs` serves. A move costs two clock readings and two counts.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use mangala_protocol::ErrorCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::model::room::Event;

const WRITE_BUCKETS: [f64; 12] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
    running_since: Instant::now(),
    failed_jobs: Counter::default(),
    moves: Counter::default(),
    games: Counter::default(),
    write_seconds: Histogram::new(WRITE_BUCKETS),
    sync_seconds: Histogram::new(WRITE_BUCKETS),
    checkpoint_seconds: Histogram::new(WRITE_BUCKETS),
    responses: Family::default(),
    refusals: Family::default(),
    limits: Family::default(),
    job_failures: Family::default(),
    pushes: Family::default(),
    panics: Counter::default(),
});

/// A label's value must never come from a client, who could then use up any amount of memory.
type CountersBy<Value> = Family<[(&'static str, Value); 1], Counter>;

pub struct Metrics {
    pub started: Duration,
    running_since: Instant,
    /// The sum of `job_failures`, which can't be read back.
    failed_jobs: Counter,
    moves: Counter,
    games: Counter,
    write_seconds: Histogram,
    sync_seconds: Histogram,
    checkpoint_seconds: Histogram,
    responses: CountersBy<u16>,
    refusals: CountersBy<String>,
    limits: CountersBy<&'static str>,
    job_failures: CountersBy<&'static str>,
    pushes: CountersBy<&'static str>,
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

    pub fn synced(&self, took: Duration) {
        self.sync_seconds.observe(took.as_secs_f64());
    }

    pub fn checkpointed(&self, took: Duration) {
        self.checkpoint_seconds.observe(took.as_secs_f64());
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

    pub fn job_failed(&self, job: &'static str) {
        self.job_failures.get_or_create(&[("job", job)]).inc();
        self.failed_jobs.inc();
    }

    pub fn failed_jobs(&self) -> u64 {
        self.failed_jobs.get()
    }

    pub fn uptime(&self) -> Duration {
        self.running_since.elapsed()
    }

    pub fn pushed(&self, outcome: &'static str) {
        self.pushes.get_or_create(&[("outcome", outcome)]).inc();
    }

    pub fn panicked(&self) {
        self.panics.inc();
    }

    pub fn register(&self, site: &mut Registry) {
        site.register("moves", "Moves stored", self.moves.clone());
        site.register("games_started", "Games started", self.games.clone());
        site.register("write_seconds", "From a room's change to its being on disk", self.write_seconds.clone());
        site.register("sync_seconds", "One commit of SQLite, with its sync", self.sync_seconds.clone());
        site.register("checkpoint_seconds", "One checkpoint of SQLite", self.checkpoint_seconds.clone());
        site.register("http_responses", "HTTP responses", self.responses.clone());
        site.register("refusals", "Refused messages", self.refusals.clone());
        site.register("limits_met", "Times that a limit was met", self.limits.clone());
        site.register("job_failures", "Runs of a background job that failed", self.job_failures.clone());
        site.register("pushes", "What became of Web Push messages", self.pushes.clone());
        site.register("panics", "Faults in the server's own code", self.panics.clone());
    }
}
