//! The embedded database: one thread that writes, one that reads for play, and one that reads for pages. None waits for
//! another.

pub mod backup;
mod checkpoint;
mod date;
mod file;
mod journal;
mod offline;
mod uptime;
mod values;
mod writer;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::Context;
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::sql::Row;
use super::{Result, Statement, StoreError};
use crate::base::wall_clock::wall_clock;
use crate::model::time::SiteTime;
use checkpoint::Checkpoints;
use journal::Journal;
pub use offline::{OfflineDatabase, open_beside_server};
use uptime::Uptime;
use writer::Writer;

/// Work for one of the threads, and where its answer goes.
type Job<Work, Answer> = (Work, oneshot::Sender<Result<Answer>>);

type Reads = mpsc::Sender<Job<Statement, Vec<Row>>>;

pub struct Sqlite {
    writes: mpsc::Sender<Job<Vec<Statement>, ()>>,
    reads: Reads,
    /// Started when it is first needed.
    page_reads: Mutex<Option<Reads>>,
    recent_events: journal::Index,
    uptime: Arc<Mutex<Uptime>>,
    path: PathBuf,
    _folder_lock: File,
}

impl Sqlite {
    pub fn open(data_dir: &Path) -> anyhow::Result<Sqlite> {
        let folder_lock = file::lock_folder(data_dir)?;
        let path = data_dir.join(file::NAME);
        Sqlite::start(&path, folder_lock).with_context(|| format!("cannot use {}", path.display()))
    }

    fn start(path: &Path, folder_lock: File) -> anyhow::Result<Sqlite> {
        let (db, reading) = file::open(path)?;
        let uptime = Arc::new(Mutex::new(Uptime::new(wall_clock(), file::stored_times(&db)?, Instant::now())));
        let (journal, checkpoints) = (Journal::open(&db)?, Checkpoints::new(path)?);
        let (recent_events, (writes, queue)) = (journal.index(), mpsc::channel());
        let writer = Writer { db, journal, checkpoints, uptime: uptime.clone() };
        thread::Builder::new().name("writer".into()).spawn(move || writer.run(queue))?;
        let (reads, page_reads) = (start_reader("reader", reading)?, Mutex::default());
        Ok(Sqlite {
            writes,
            reads,
            page_reads,
            recent_events,
            uptime,
            path: path.to_owned(),
            _folder_lock: folder_lock,
        })
    }

    pub fn allows_clean_ups(&self) -> bool {
        let mut uptime = self.uptime.lock();
        uptime.heartbeat(wall_clock(), Instant::now());
        uptime.allows_clean_ups(Instant::now())
    }

    pub fn log_bytes(&self) -> u64 {
        file::with_suffix(&self.path, "-wal").metadata().map_or(0, |log| log.len())
    }

    pub fn time(&self) -> SiteTime {
        self.uptime.lock().time(Instant::now())
    }

    pub fn is_up(&self) -> bool {
        self.uptime.lock().is_up()
    }

    pub fn stop_clocks(&self) {
        self.uptime.lock().stop_clocks();
    }

    pub async fn close(&self) {
        let path = self.path.clone();
        let _ = tokio::task::spawn_blocking(move || file::checkpoint(&path)).await;
    }

    pub async fn heartbeat(&self) -> Result<()> {
        self.uptime.lock().heartbeat(wall_clock(), Instant::now());
        // An idle server leaves the disk alone; one that is down keeps trying it.
        if self.is_up() { Ok(()) } else { ask(&self.writes, writer::probe()).await }
    }

    pub async fn write(&self, statements: Vec<Statement>) -> Result<()> {
        if statements.is_empty() { Ok(()) } else { ask(&self.writes, statements).await }
    }

    pub async fn read(&self, query: Statement) -> Result<Vec<Row>> {
        let query = self.recent_events.rewrite(query);
        if query.is_for_page { ask(&self.page_reader()?, query).await } else { ask(&self.reads, query).await }
    }

    fn page_reader(&self) -> Result<Reads> {
        let start = || start_reader("page reader", file::open_for_reading(&self.path)?);
        Ok(match &mut *self.page_reads.lock() {
            Some(reads) => reads.clone(),
            none => none.insert(start().map_err(|error| StoreError::Unavailable(error.to_string()))?).clone(),
        })
    }
}

async fn ask<Work, Answer>(thread: &mpsc::Sender<Job<Work, Answer>>, work: Work) -> Result<Answer> {
    let (reply, answer) = oneshot::channel();
    // If the thread is gone, so is `reply`.
    let _ = thread.send((work, reply));
    answer.await.unwrap_or_else(|_| Err(StoreError::Unavailable("its thread has stopped".into())))
}

fn start_reader(name: &str, db: Connection) -> anyhow::Result<Reads> {
    let (reads, queue): (Reads, _) = mpsc::channel();
    let serve = move || {
        for (query, reply) in queue {
            let _ = reply.send(values::query(&db, &query).map_err(StoreError::from));
        }
    };
    thread::Builder::new().name(name.into()).spawn(serve)?;
    Ok(reads)
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        use rusqlite::ffi::{SQLITE_CONSTRAINT_PRIMARYKEY, SQLITE_CONSTRAINT_UNIQUE};
        let Some(failure) = error.sqlite_error() else { return StoreError::Damaged(error.to_string()) };
        match (failure.code, failure.extended_code.get()) {
            (_, SQLITE_CONSTRAINT_PRIMARYKEY | SQLITE_CONSTRAINT_UNIQUE) => StoreError::Conflict,
            (rusqlite::ErrorCode::DatabaseCorrupt | rusqlite::ErrorCode::ConstraintViolation, _) => {
                StoreError::Damaged(error.to_string())
            }
            _ => StoreError::Unavailable(error.to_string()),
        }
    }
}
