//! Group commit: whatever queued up during one sync shares the next.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::uptime::Uptime;
use super::{Job, values};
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
              INSERT INTO events (room, seq, at, event) SELECT 0, seq, 0, 'probe' FROM n"
        ),
        sql!("DELETE FROM events WHERE room = 0"),
    ]
}

pub fn run(db: Connection, queue: mpsc::Receiver<Job<Vec<Statement>, ()>>, uptime: &Mutex<Uptime>) {
    while let Ok(first) = queue.recv() {
        let began = Instant::now();
        let (writes, replies): (Vec<_>, Vec<_>) =
            [first].into_iter().chain(queue.try_iter()).take(MAX_WRITES_A_COMMIT).unzip();
        let outcomes = match commit(&db, &writes) {
            Ok(outcomes) => {
                if outcomes.iter().any(Result::is_ok) && uptime.lock().came_up(Instant::now()) {
                    tracing::info!("the database can be written again; every clock starts afresh");
                }
                outcomes
            }
            Err(error) => {
                if uptime.lock().went_down() {
                    tracing::error!(%error, "cannot write to the database; games are paused until it can be written");
                }
                // SQLite has often rolled back by itself. A checkpoint lets the log reuse its space on a full disk.
                let _ = db.execute_batch("ROLLBACK");
                let _ = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
                vec![Err(error); writes.len()]
            }
        };
        for (reply, outcome) in replies.into_iter().zip(outcomes) {
            let _ = reply.send(outcome);
        }
        thread::sleep(time_between_commits(writes.len()).saturating_sub(began.elapsed()));
    }
}

/// A sync costs as much CPU time as several moves, so a busy site lets a few milliseconds' worth gather for the next.
/// A quiet one never waits.
fn time_between_commits(writes: usize) -> Duration {
    if writes < BUSY { Duration::ZERO } else { (PAUSE_A_WRITE * writes as u32).min(LONGEST_PAUSE) }
}

/// One outcome for each write, or the failure that undid them all.
fn commit(db: &Connection, writes: &[Vec<Statement>]) -> Result<Vec<Result<()>>> {
    // A lone statement, as most moves on a quiet site are, is a transaction by itself.
    if let [write] = writes
        && write.len() == 1
    {
        return Ok(vec![attempt(db, write)?]);
    }
    values::execute(db, &sql!("BEGIN IMMEDIATE"))?;
    let outcomes = writes.iter().map(|write| attempt(db, write)).collect::<Result<_>>()?;
    values::execute(db, &sql!("COMMIT"))?;
    Ok(outcomes)
}

/// A write that loses a race is undone alone.
fn attempt(db: &Connection, write: &[Statement]) -> Result<Result<()>> {
    let needs_savepoint = write.len() > 1;
    if needs_savepoint {
        values::execute(db, &sql!("SAVEPOINT write"))?;
    }
    let outcome = write.iter().try_for_each(|statement| values::execute(db, statement)).map_err(StoreError::from);
    match outcome {
        Err(error @ StoreError::Unavailable(_)) => return Err(error),
        Err(_) if needs_savepoint => db.execute_batch("ROLLBACK TO write; RELEASE write")?,
        Ok(()) if needs_savepoint => values::execute(db, &sql!("RELEASE write"))?,
        _ => {}
    }
    Ok(outcome)
}
