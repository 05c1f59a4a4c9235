//! The rooms' logs on SQLite: the way from `recent_events` to `settled_events`, which migration 6 explains.
//!
//! The store's statements name the view `events`, and would work on it. But the view has to search all the recent
//! events, so this file runs them itself, with an index of them that it keeps in memory.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::values;
use crate::store::rooms::{DELETE_EVENTS, INSERT_EVENT, SELECT_EVENTS};
use crate::store::{Param, Result, Statement, StoreError, sql};

/// After each so many new events, so many rooms are settled. A room then gathers some 32 events for each page written.
const EVENTS_A_STEP: usize = 256;
const ROOMS_A_STEP: usize = 8;
/// A step takes one more room for each so many that wait, so that a flood of short games can't outgrow it.
const WAITING_A_FURTHER_ROOM: usize = 2000;
/// How many copied rows a step deletes at most, for each room that it may take.
const DELETED_A_ROOM: i64 = 64;
/// However few events there are, a room is settled after this long, in steps this far apart.
const SETTLED_AFTER: Duration = Duration::from_secs(60);
const STEP_GAP: Duration = Duration::from_millis(50);

/// Where each room's unsettled events are. The writer keeps it, and the readers share it.
#[derive(Clone, Default)]
pub struct Index(Arc<Mutex<HashMap<i64, Tail>>>);

#[derive(Default)]
struct Tail {
    last_seq: i64,
    /// Of its rows in `recent_events`. An id is never used twice, so one that was rolled back or deleted finds nothing.
    ids: Vec<i64>,
}

impl Index {
    /// The query, made quick if it is the one that reads a room's log.
    pub fn rewrite(&self, mut query: Statement) -> Statement {
        if let (SELECT_EVENTS, &[Param::Integer(room), ..]) = (query.sql, &query.params[..]) {
            query.params.push(Param::Text(self.ids_as_json(room)));
            query.sql = "SELECT seq, at, event FROM settled_events WHERE room = ?1 AND seq BETWEEN ?2 AND ?3
                UNION ALL SELECT seq, at, event FROM json_each(?4) AS ids CROSS JOIN recent_events r ON r.id = ids.value
                WHERE r.room = ?1 AND r.seq BETWEEN ?2 AND ?3
                    AND NOT EXISTS (SELECT 1 FROM settled_events WHERE room = ?1 AND seq = r.seq)
                ORDER BY seq";
        }
        query
    }

    fn ids_as_json(&self, room: i64) -> String {
        format!("{:?}", self.0.lock().get(&room).map_or(&[][..], |tail| &tail.ids))
    }
}

/// A room that has unsettled events.
struct Waiting {
    room: i64,
    first_id: i64,
    since: Instant,
}

pub struct Journal {
    index: Index,
    /// Oldest first.
    waiting: VecDeque<Waiting>,
    next_id: i64,
    /// No row has a lower id.
    lowest_id: i64,
    /// The room of each event that this transaction has added, and that room's `last_seq` before it.
    uncommitted: Vec<(i64, i64)>,
    added_since_step: usize,
    last_step: Instant,
}

/// What a step has done in a transaction that has not committed yet.
pub struct Step {
    rooms: usize,
    lowest_id: i64,
}

impl Journal {
    pub fn open(db: &Connection) -> rusqlite::Result<Journal> {
        let bounds =
            "SELECT coalesce((SELECT min(id) FROM recent_events), 1), coalesce(max(id), 0) + 1 FROM recent_events";
        let (lowest_id, next_id) = db.query_one(bounds, (), |row| Ok((row.get(0)?, row.get(1)?)))?;
        let (index, waiting, uncommitted) = Default::default();
        let mut journal =
            Journal { index, waiting, next_id, lowest_id, uncommitted, added_since_step: 0, last_step: Instant::now() };
        let mut query = db.prepare(
            "SELECT id, room, seq FROM recent_events r WHERE typeof(room) = 'integer' AND typeof(seq) = 'integer'
                AND NOT EXISTS (SELECT 1 FROM settled_events s WHERE s.room = r.room AND s.seq = r.seq) ORDER BY id",
        )?;
        let mut rows = query.query(())?;
        while let Some(row) = rows.next()? {
            journal.note(row.get(0)?, row.get(1)?, row.get(2)?);
        }
        Ok(journal)
    }

    pub fn index(&self) -> Index {
        self.index.clone()
    }

    pub fn execute(&mut self, db: &Connection, statement: &Statement) -> Result<()> {
        match (statement.sql, &statement.params[..]) {
            (INSERT_EVENT, [Param::Integer(room), Param::Integer(seq), Param::Integer(at), Param::Text(event)]) => {
                self.append(db, *room, *seq, *at, event)
            }
            (DELETE_EVENTS, &[Param::Integer(room)]) if !self.may_have_recent_rows(db, room)? => {
                Ok(values::execute(db, &sql!("DELETE FROM settled_events WHERE room = ?1", room))?)
            }
            _ => Ok(values::execute(db, statement)?),
        }
    }

    /// A point in the transaction, for [`Journal::roll_back`]. Its start is 0.
    pub fn savepoint(&self) -> usize {
        self.uncommitted.len()
    }

    pub fn roll_back(&mut self, savepoint: usize) {
        let mut index = self.index.0.lock();
        for (room, last_seq) in self.uncommitted.drain(savepoint..).rev() {
            let Some(tail) = index.get_mut(&room) else { continue };
            tail.ids.pop();
            tail.last_seq = last_seq;
            if tail.ids.is_empty() {
                index.remove(&room);
                self.waiting.pop_back();
            }
        }
    }

    /// When the next step should be made, if there is anything left to do.
    pub fn step_due_at(&self) -> Option<Instant> {
        match self.waiting.front() {
            _ if self.added_since_step >= EVENTS_A_STEP => Some(self.last_step),
            _ if self.lowest_id + DELETED_A_ROOM * (ROOMS_A_STEP as i64) < self.deletable_below(0) => {
                Some(self.last_step + STEP_GAP)
            }
            Some(oldest) => Some((oldest.since + SETTLED_AFTER).max(self.last_step + STEP_GAP)),
            None => None,
        }
    }

    /// Settles the rooms that have waited longest, and deletes the rows that no room needs any more.
    pub fn step(&mut self, db: &Connection) -> Result<Step> {
        let most = ROOMS_A_STEP + self.waiting.len() / WAITING_A_FURTHER_ROOM;
        let by_events = self.added_since_step / EVENTS_A_STEP;
        let is_due = |waiting: &&Waiting| by_events > 0 || waiting.since.elapsed() >= SETTLED_AFTER;
        let most = most * by_events.max(1);
        let rooms = self.waiting.iter().take(most).take_while(is_due).count();
        (self.added_since_step, self.last_step) = (self.added_since_step % EVENTS_A_STEP, Instant::now());
        let copy = "INSERT OR IGNORE INTO settled_events
            SELECT room, seq, at, event FROM json_each(?1) AS ids CROSS JOIN recent_events r ON r.id = ids.value";
        for waiting in self.waiting.iter().take(rooms) {
            values::execute(db, &sql!(copy, self.index.ids_as_json(waiting.room)))?;
        }
        let lowest_id = self.deletable_below(rooms).min(self.lowest_id + DELETED_A_ROOM * most as i64);
        values::execute(db, &sql!("DELETE FROM recent_events WHERE id < ?1", lowest_id))?;
        Ok(Step { rooms, lowest_id })
    }

    /// A room leaves the index only after its step has committed. Otherwise a reader could find its events neither in
    /// the index nor in `settled_events`.
    pub fn committed(&mut self, step: Option<Step>) {
        self.uncommitted.clear();
        let Some(Step { rooms, lowest_id }) = step else { return };
        let mut index = self.index.0.lock();
        self.waiting.drain(..rooms).for_each(|waiting| drop(index.remove(&waiting.room)));
        self.lowest_id = lowest_id;
        if self.waiting.len() < self.waiting.capacity() / 8 {
            index.shrink_to_fit();
            self.waiting.shrink_to_fit();
        }
    }

    /// The compare-and-swap: the key must be neither in the index nor in `settled_events`.
    fn append(&mut self, db: &Connection, room: i64, seq: i64, at: i64, event: &str) -> Result<()> {
        let insert = "INSERT INTO recent_events
            SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 FROM settled_events WHERE room = ?2 AND seq = ?3)";
        let last_seq = self.index.0.lock().get(&room).map_or(0, |tail| tail.last_seq);
        if seq <= last_seq || db.prepare_cached(insert)?.execute((self.next_id, room, seq, at, event))? == 0 {
            return Err(StoreError::Conflict);
        }
        self.note(self.next_id, room, seq);
        self.uncommitted.push((room, last_seq));
        (self.next_id, self.added_since_step) = (self.next_id + 1, self.added_since_step + 1);
        Ok(())
    }

    fn may_have_recent_rows(&self, db: &Connection, room: i64) -> rusqlite::Result<bool> {
        let query = "SELECT EXISTS (SELECT 1 FROM settled_events s, (SELECT at FROM recent_events ORDER BY id LIMIT 1) AS oldest
            WHERE s.room = ?1 AND s.at >= oldest.at)";
        let is_indexed = self.index.0.lock().contains_key(&room);
        Ok(is_indexed || db.prepare_cached(query)?.query_one([room], |row| row.get(0))?)
    }

    fn note(&mut self, id: i64, room: i64, seq: i64) {
        let mut index = self.index.0.lock();
        let tail = index.entry(room).or_default();
        if tail.ids.is_empty() {
            self.waiting.push_back(Waiting { room, first_id: id, since: Instant::now() });
        }
        tail.ids.push(id);
        tail.last_seq = seq;
    }

    /// The lowest id that is still needed once so many rooms are settled. The newest row always stays: it tells the
    /// next start-up the latest id and time.
    fn deletable_below(&self, settled: usize) -> i64 {
        self.waiting.get(settled).map_or(self.next_id - 1, |waiting| waiting.first_id)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};
    use tempfile::TempDir;

    use super::*;
    use crate::store::sqlite::file;

    const ROOMS: usize = 40;

    fn insert(room: usize, seq: usize) -> Statement {
        sql!(INSERT_EVENT, room, seq, 0, format!("{room}.{seq}"))
    }

    #[test]
    fn through_rollbacks_steps_and_restarts_each_log_reads_as_written_and_no_key_is_taken_twice() {
        let (folder, mut rng) = (TempDir::new().unwrap(), StdRng::seed_from_u64(48));
        let (db, _) = file::open(&folder.path().join(file::NAME)).unwrap();
        db.execute_batch("PRAGMA synchronous = OFF").unwrap();
        let (mut journal, mut lengths) = (Journal::open(&db).unwrap(), [0; ROOMS]);
        for _ in 0..400 {
            let before = lengths;
            db.execute_batch("BEGIN").unwrap();
            for room in (0..30).map(|_| rng.random_range(0..ROOMS)).collect::<Vec<_>>() {
                lengths[room] += 1;
                journal.execute(&db, &insert(room, lengths[room])).unwrap();
                let again = insert(room, rng.random_range(1..=lengths[room]));
                assert_eq!(journal.execute(&db, &again), Err(StoreError::Conflict));
            }
            let step = journal.step_due_at().filter(|&at| at <= Instant::now()).map(|_| journal.step(&db).unwrap());
            if rng.random_ratio(1, 10) {
                db.execute_batch("ROLLBACK").unwrap();
                journal.roll_back(0);
                lengths = before;
            } else {
                db.execute_batch("COMMIT").unwrap();
                journal.committed(step);
            }
            if rng.random_ratio(1, 100) {
                journal = Journal::open(&db).unwrap();
            }
            let room = rng.random_range(0..ROOMS);
            let (query, written) = (sql!(SELECT_EVENTS, room, 1, u32::MAX), 1..=lengths[room]);
            let rows = values::query(&db, &journal.index().rewrite(query.clone())).unwrap();
            assert!(rows.iter().map(|row| row[2].clone()).eq(written.map(|seq| format!("{room}.{seq}"))));
            assert_eq!(values::query(&db, &query).unwrap(), rows, "the view differs");
        }
        let recent: usize =
            db.query_one("SELECT count(*) FROM recent_events", (), |row| row.get::<_, u32>(0)).unwrap() as _;
        assert!(recent < lengths.iter().sum::<usize>() / 3, "{recent} events were never settled");
    }

    #[test]
    fn an_event_that_another_program_adds_through_the_view_takes_its_key_and_cannot_take_ours() {
        let folder = TempDir::new().unwrap();
        let (db, _) = file::open(&folder.path().join(file::NAME)).unwrap();
        let mut journal = Journal::open(&db).unwrap();
        journal.execute(&db, &insert(1, 1)).unwrap();
        assert_eq!(values::execute(&db, &insert(1, 1)).map_err(StoreError::from), Err(StoreError::Conflict));
        values::execute(&db, &insert(1, 2)).unwrap();
        assert_eq!(journal.execute(&db, &insert(1, 2)), Err(StoreError::Conflict));
        journal.execute(&db, &insert(1, 3)).unwrap();
        assert_eq!(values::query(&db, &journal.index().rewrite(sql!(SELECT_EVENTS, 1, 1, 9))).unwrap().len(), 3);
    }
}
