//! The embedded database: one thread that writes and one that reads, so that neither waits for the other.

pub mod backup;
mod file;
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
pub use offline::OfflineDatabase;
use uptime::Uptime;

/// Work for one of the threads, and where its answer goes.
type Job<Work, Answer> = (Work, oneshot::Sender<Result<Answer>>);

pub struct Sqlite {
    writes: mpsc::Sender<Job<Vec<Statement>, ()>>,
    reads: mpsc::Sender<Job<Statement, Vec<Row>>>,
    uptime: Arc<Mutex<Uptime>>,
    path: PathBuf,
    _folder_lock: File,
}

impl Sqlite {
    pub fn open(data_dir: &Path) -> anyhow::Result<Sqlite> {
        let folder_lock = file::lock_folder(data_dir)?;
        let path = data_dir.join(file::NAME);
        let (writing, reading) = file::open(&path).with_context(|| format!("cannot use {}", path.display()))?;
        let uptime = Arc::new(Mutex::new(Uptime::new(wall_clock(), Instant::now())));
        let ((writes, write_queue), (reads, read_queue)) = (mpsc::channel(), mpsc::channel());
        let writers_uptime = uptime.clone();
        thread::Builder::new()
            .name("writer".into())
            .spawn(move || writer::run(writing, write_queue, &writers_uptime))?;
        thread::Builder::new().name("reader".into()).spawn(move || serve_reads(&reading, read_queue))?;
        Ok(Sqlite { writes, reads, uptime, path, _folder_lock: folder_lock })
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
        ask(&self.reads, query).await
    }
}

async fn ask<Work, Answer>(thread: &mpsc::Sender<Job<Work, Answer>>, work: Work) -> Result<Answer> {
    let (reply, answer) = oneshot::channel();
    // If the thread is gone, so is `reply`.
    let _ = thread.send((work, reply));
    answer.await.unwrap_or_else(|_| Err(StoreError::Unavailable("its thread has stopped".into())))
}

fn serve_reads(db: &Connection, queue: mpsc::Receiver<Job<Statement, Vec<Row>>>) {
    for (query, reply) in queue {
        let _ = reply.send(values::query(db, &query).map_err(StoreError::from));
    }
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
