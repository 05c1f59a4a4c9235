//! Group commit: whatever queued up during one sync shares the next.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::checkpoint::Checkpoints;
use super::journal::{Journal, Step};
use super::uptime::Uptime;
use super::{Job, values};
use crate::base::metrics::METRICS;
use crate::store::{Result, Statement, StoreError, sql};

const MAX_WRITES_A_COMMIT: usize = 1000;
/// This many writes in one commit are a sign that more are on their way.
const BUSY: usize = 4;
const PAUSE_A_WRITE: Duration = Duration::from_micros(250);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// A write of several pages that leaves nothing behind.
pub fn probe() -> Vec<Statement> {
    vec![
        sql!(
            "WITH RECURSIVE n (seq) AS (SELECT 1 UNION ALL SELECT seq + 1 FROM n WHERE seq < 1000)
              INSERT INTO settled_events (room, seq, at, event) SELECT 0, seq, 0, 'probe' FROM n"
        ),
        sql!("DELETE FROM settled_events WHERE room = 0"),
    ]
}

pub struct Writer {
    pub db: Connection,
    pub journal: Journal,
    pub checkpoints: Checkpoints,
    pub uptime: Arc<Mutex<Uptime>>,
}

impl Writer {
    pub fn run(mut self, queue: mpsc::Receiver<Job<Vec<Statement>, ()>>) {
        loop {
            let first = match self.step_due_at().into_iter().chain(self.checkpoints.due_at()).min() {
                Some(at) => queue.recv_timeout(at.saturating_duration_since(Instant::now())),
                None => queue.recv().map_err(Into::into),
            };
            if let Err(RecvTimeoutError::Disconnected) = first {
                return;
            }
            let began = Instant::now();
            let (writes, replies): (Vec<_>, Vec<_>) =
                first.into_iter().chain(queue.try_iter()).take(MAX_WRITES_A_COMMIT).unzip();
            let step_is_due = self.step_due_at().is_some_and(|at| at <= began);
            if step_is_due || !writes.is_empty() {
                for (reply, outcome) in replies.into_iter().zip(self.write(&writes, step_is_due)) {
                    let _ = reply.send(outcome);
                }
            }
            self.checkpoints.run_due(&self.db);
            thread::sleep(time_between_commits(writes.len()).saturating_sub(began.elapsed()));
        }
    }

    /// The journal waits while writes fail, so that it doesn't use up the little space that may be left.
    fn step_due_at(&self) -> Option<Instant> {
        self.journal.step_due_at().filter(|_| self.uptime.lock().is_up())
    }

    /// One outcome for each write.
    fn write(&mut self, writes: &[Vec<Statement>], with_step: bool) -> Vec<Result<()>> {
        match self.commit(writes, with_step) {
            Ok(outcomes) => {
                self.checkpoints.note_commit();
                if outcomes.iter().any(Result::is_ok) && self.uptime.lock().came_up(Instant::now()) {
                    tracing::info!("the database can be written again; every clock starts afresh");
                }
                outcomes
            }
            Err(error) => {
                if self.uptime.lock().went_down() {
                    tracing::error!(%error, "cannot write to the database; games are paused until it can be written");
                }
                self.journal.roll_back(0);
                // SQLite has often rolled back by itself. A checkpoint lets the log reuse its space on a full disk.
                let _ = self.db.execute_batch("ROLLBACK");
                let _ = self.db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
                vec![Err(error); writes.len()]
            }
        }
    }

    /// One outcome for each write, or the failure that undid them all.
    fn commit(&mut self, writes: &[Vec<Statement>], with_step: bool) -> Result<Vec<Result<()>>> {
        // A lone statement, as most moves on a quiet site are, is a transaction by itself.
        let is_lone = !with_step && matches!(writes, [write] if write.len() == 1);
        let (mut sync_began, mut step) = (Instant::now(), None);
        if !is_lone {
            values::execute(&self.db, &sql!("BEGIN IMMEDIATE"))?;
        }
        let outcomes = writes.iter().map(|write| self.attempt(write)).collect::<Result<_>>()?;
        if with_step {
            step = self.settle_some()?;
        }
        if !is_lone {
            sync_began = Instant::now();
            values::execute(&self.db, &sql!("COMMIT"))?;
        }
        METRICS.synced(sync_began.elapsed());
        self.journal.committed(step);
        Ok(outcomes)
    }

    /// A damaged page among the settled events must not stop the moves that share the step's transaction.
    fn settle_some(&mut self) -> Result<Option<Step>> {
        match self.journal.step(&self.db) {
            Err(error @ StoreError::Damaged(_)) => {
                static LOGGED: Once = Once::new();
                LOGGED.call_once(|| tracing::error!(%error, "cannot settle recent events; restore a backup"));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// A write that loses a race is undone alone.
    fn attempt(&mut self, write: &[Statement]) -> Result<Result<()>> {
        let (db, journal) = (&self.db, &mut self.journal);
        let (needs_savepoint, savepoint) = (write.len() > 1, journal.savepoint());
        if needs_savepoint {
            values::execute(db, &sql!("SAVEPOINT write"))?;
        }
        let outcome = write.iter().try_for_each(|statement| journal.execute(db, statement));
        match outcome {
            Err(error @ StoreError::Unavailable(_)) => return Err(error),
            Err(_) if needs_savepoint => {
                db.execute_batch("ROLLBACK TO write; RELEASE write")?;
                journal.roll_back(savepoint);
            }
            Ok(()) if needs_savepoint => values::execute(db, &sql!("RELEASE write"))?,
            _ => {}
        }
        Ok(outcome)
    }
}

/// A sync costs as much CPU time as several moves, so a busy site lets a few milliseconds' worth gather for the next.
/// A quiet one never waits.
fn time_between_commits(writes: usize) -> Duration {
    if writes < BUSY { Duration::ZERO } else { (PAUSE_A_WRITE * writes as u32).min(LONGEST_PAUSE) }
}
