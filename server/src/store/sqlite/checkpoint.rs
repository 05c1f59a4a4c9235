//! Copying the write-ahead log into the database, off the path of a move.
//!
//! A thread of its own copies nearly all of the log while commits go on. The log can start again from its beginning
//! only once all of it is copied, so the writer then copies the last few pages itself, between two commits.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::file;
use crate::base::metrics::METRICS;

/// A checkpoint starts when the log has this many pages, or sooner than it otherwise would with the second number.
const MIN_PAGES: i64 = 1000;
const MAX_PAGES: i64 = 32_000;
/// What the thread tries to leave for the writer, and in how many rounds.
const FEW_PAGES: i64 = 100;
const MAX_ROUNDS: usize = 6;
/// The writer gives at most one part in this many of its time to checkpoints, and rests at least so long between two.
const TIME_FRACTION: u32 = 400;
const MIN_GAP: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// How often the writer looks whether the thread has finished. Each page committed meanwhile is left to the writer.
const LOOK_FOR_END_EVERY: Duration = Duration::from_millis(2);

pub struct Checkpoints {
    path: PathBuf,
    /// Kept open for good: closing any handle to a file would give up this process's POSIX locks on it.
    database: Arc<File>,
    copying: Option<JoinHandle<()>>,
    next_look: Option<Instant>,
    rests_until: Instant,
}

/// The log's length in pages, and how many of them are not in the database yet.
struct LogPages {
    all: i64,
    uncopied: i64,
}

fn checkpoint(db: &Connection, mode: &str) -> rusqlite::Result<LogPages> {
    let mut pragma = db.prepare_cached(&format!("PRAGMA wal_checkpoint({mode})"))?;
    pragma
        .query_one((), |row| Ok(LogPages { all: row.get(1)?, uncopied: row.get::<_, i64>(1)? - row.get::<_, i64>(2)? }))
}

impl Checkpoints {
    pub fn new(path: &Path) -> std::io::Result<Checkpoints> {
        let database = Arc::new(File::options().read(true).write(true).open(path)?);
        Ok(Checkpoints { path: path.to_owned(), database, copying: None, next_look: None, rests_until: Instant::now() })
    }

    /// When [`Checkpoints::run_due`] is needed, even if nothing more is written.
    pub fn due_at(&self) -> Option<Instant> {
        self.next_look
    }

    pub fn note_commit(&mut self) {
        self.next_look.get_or_insert_with(|| Instant::now() + LOOK_EVERY);
    }

    /// Call it on the writer's connection, between transactions.
    pub fn run_due(&mut self, db: &Connection) {
        let now = Instant::now();
        if self.next_look.is_none_or(|at| at > now) {
            return;
        }
        let outcome = match self.copying.take_if(|copying| copying.is_finished()) {
            Some(_) => self.finish(db),
            None if self.copying.is_some() => Ok(Some(LOOK_FOR_END_EVERY)),
            None => self.start_if_needed(db, now),
        };
        // A disk that fails is reported by the next commit, which also brings us back here.
        self.next_look = outcome.unwrap_or(None).map(|wait| now + wait);
    }

    /// Returns how soon to look again, if at all.
    fn start_if_needed(&mut self, db: &Connection, now: Instant) -> anyhow::Result<Option<Duration>> {
        let log = checkpoint(db, "NOOP")?;
        if log.all < MIN_PAGES || log.uncopied == 0 {
            return Ok(None);
        }
        if now < self.rests_until && log.all < MAX_PAGES {
            return Ok(Some(LOOK_EVERY));
        }
        let (path, database) = (self.path.clone(), self.database.clone());
        let copy = move || {
            let began = Instant::now();
            if let Err(error) = copy_most(&path, &database) {
                tracing::warn!(%error, "cannot copy the write-ahead log into the database");
            }
            METRICS.checkpointed(began.elapsed());
        };
        self.copying = Some(thread::Builder::new().name("checkpoint".into()).spawn(copy)?);
        Ok(Some(LOOK_FOR_END_EVERY))
    }

    fn finish(&mut self, db: &Connection) -> anyhow::Result<Option<Duration>> {
        let (began, log) = (Instant::now(), checkpoint(db, "NOOP")?);
        // Much is left where a long read, such as a backup, still needs the database as it was.
        if log.uncopied < MIN_PAGES {
            // A log that has grown far past its usual size is cut now, in case nothing more is written.
            db.busy_timeout(Duration::ZERO)?;
            let copied = checkpoint(db, if log.all > MAX_PAGES { "TRUNCATE" } else { "PASSIVE" });
            db.busy_timeout(file::BUSY_TIMEOUT)?;
            copied?;
        }
        self.rests_until = Instant::now() + (began.elapsed() * TIME_FRACTION).max(MIN_GAP);
        Ok(Some(MIN_GAP))
    }
}

fn copy_most(path: &Path, database: &File) -> anyhow::Result<()> {
    let db = file::open_for_writing(path)?;
    let mut uncopied = i64::MAX;
    for _ in 0..MAX_ROUNDS {
        checkpoint(&db, "PASSIVE")?;
        // SQLite syncs the database only when no commit has come meanwhile. The writer would be left to wait for it.
        database.sync_data()?;
        let before = std::mem::replace(&mut uncopied, checkpoint(&db, "NOOP")?.uncopied);
        if uncopied < FEW_PAGES || uncopied >= before {
            break;
        }
    }
    Ok(())
}
