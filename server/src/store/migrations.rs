//! The schema's history. A database's format version is how many of these it has had; a released one never changes.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const PROGRESS_EVERY: Duration = Duration::from_secs(3);

pub const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/1-games.sql"),
    include_str!("../../migrations/2-tournaments.sql"),
    include_str!("../../migrations/3-ratings.sql"),
    include_str!("../../migrations/4-reviews.sql"),
    include_str!("../../migrations/5-challenges.sql"),
    include_str!("../../migrations/6-journal.sql"),
    include_str!("../../migrations/7-push.sql"),
    include_str!("../../migrations/8-safety.sql"),
    include_str!("../../migrations/9-identity.sql"),
    include_str!("../../migrations/10-repeats.sql"),
    include_str!("../../migrations/11-progress.sql"),
    include_str!("../../migrations/12-classes.sql"),
];

/// What only a cluster needs. It has a version of its own, so that SQLite's format stays the same without it.
pub const CLUSTER_MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/cluster/1-nodes.sql"),
    include_str!("../../migrations/cluster/2-searches.sql"),
    include_str!("../../migrations/cluster/3-looking.sql"),
    include_str!("../../migrations/cluster/4-pupils.sql"),
];

/// The migrations that a database of this format still needs.
pub fn pending(version: i64) -> anyhow::Result<&'static [&'static str]> {
    pending_of(MIGRATIONS, version)
}

pub fn pending_of(history: &'static [&'static str], version: i64) -> anyhow::Result<&'static [&'static str]> {
    usize::try_from(version).ok().and_then(|done| history.get(done..)).ok_or_else(|| {
        let known = history.len();
        anyhow::anyhow!(
            "it is from a newer release (format {version}, and this one reads up to {known}); upgrade mangala"
        )
    })
}

/// The part of a migration that is for `database`. A line such as `-- On SQLite:` or `-- On both:` begins a part.
pub fn for_database(migration: &str, database: &str) -> String {
    let mut applies = true;
    let lines = migration.lines().filter(|line| {
        if let Some(name) = line.strip_prefix("-- On ").and_then(|rest| rest.strip_suffix(':')) {
            applies = name == database || name == "both";
        }
        applies
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Tells the host that a migration is under way, and again every few seconds until this is dropped.
pub struct Progress {
    _running: mpsc::Sender<()>,
}

impl Progress {
    pub fn start(format: usize) -> Progress {
        let (running, ended) = mpsc::channel();
        let (began, last) = (Instant::now(), MIGRATIONS.len());
        let log = move || {
            let seconds = began.elapsed().as_secs();
            tracing::info!(step = format, of = last, seconds, "upgrading the database; stopping now loses nothing");
        };
        log();
        thread::spawn(move || {
            while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                log();
            }
        });
        Progress { _running: running }
    }
}
