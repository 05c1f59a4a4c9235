//! Copying the database out while it is in use, and putting a copy back.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};

use super::file::{self, with_suffix};
use super::values;
use crate::base::wall_clock::wall_clock;
use crate::model::ids::{RoomCode, RoomKey, TournamentCode};
use crate::model::room::Room;
use crate::model::time::SECOND;
use crate::model::tournament::Tournament;
use crate::store::{Damage, rooms, tournaments};

/// Stands in for the view `events`, which would go through all the recent events for each room.
const INDEXED_EVENTS: &str = "PRAGMA temp_store = MEMORY;
    CREATE TEMP TABLE unsettled AS SELECT room, seq, at, event FROM recent_events r
        WHERE NOT EXISTS (SELECT 1 FROM settled_events s WHERE s.room = r.room AND s.seq = r.seq);
    CREATE INDEX temp.unsettled_by_room ON unsettled (room, seq);
    CREATE TEMP VIEW events AS SELECT room, seq, at, event FROM settled_events UNION ALL SELECT * FROM unsettled";

/// Writes the database as it was at one moment. A server that is using it is not held up.
///
/// Returns what is damaged in it. The copy is made all the same, since the rest is worth having.
pub fn back_up(data_dir: &Path, copy: &Path) -> anyhow::Result<Vec<Damage>> {
    let database = data_dir.join(file::NAME);
    ensure!(database.exists(), "there is no {}; check --data-dir, or for PostgreSQL use pg_dump", database.display());
    ensure!(!copy.exists(), "{} exists already; choose another name", copy.display());
    let temp = TempCopy::of(&database, copy)?;
    let damage = temp.damage()?;
    temp.publish(copy).map(|()| damage)
}

/// As [`back_up`], from the serving process. The copy gets the name `if_damaged` if anything in it is.
pub fn back_up_own(data_dir: &Path, copy: &Path, if_damaged: &Path) -> anyhow::Result<Vec<Damage>> {
    // Only SQLite may open the source here: closing any other handle to it would drop this process's locks on it.
    let temp = TempCopy::of_unchecked(&data_dir.join(file::NAME), copy)?;
    let damage = temp.damage()?;
    temp.publish(if damage.is_empty() { copy } else { if_damaged }).map(|()| damage)
}

/// The time for a copy's name, without the colons that Windows forbids there.
pub fn date_stamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string().replace(':', "")
}

/// Puts `copy` in the database's place. Returns the folder that now holds what was there, if anything was.
pub fn restore(data_dir: &Path, copy: &Path) -> anyhow::Result<Option<PathBuf>> {
    ensure!(copy.is_file(), "there is no file {}", copy.display());
    let _lock = file::lock_folder(data_dir)?;
    let database = data_dir.join(file::NAME);
    let temp = TempCopy::of(copy, &database)?;
    let replaced = set_aside(data_dir).context("cannot move the present database aside")?;
    temp.publish(&database)?;
    Ok(replaced)
}

/// The log goes with its database: SQLite would apply it to whatever file took that name.
fn set_aside(data_dir: &Path) -> std::io::Result<Option<PathBuf>> {
    let mut names = ["", "-wal", "-shm"].map(|suffix| format!("{}{suffix}", file::NAME)).to_vec();
    names.retain(|name| data_dir.join(name).exists());
    if names.is_empty() {
        return Ok(None);
    }
    let folders = (wall_clock() / SECOND..).map(|seconds| data_dir.join(format!("replaced-{seconds}")));
    let folder = folders.into_iter().find(|folder| !folder.exists()).unwrap_or_default();
    fs::create_dir(&folder)?;
    names.iter().try_for_each(|name| fs::rename(data_dir.join(name), folder.join(name)))?;
    Ok(Some(folder))
}

/// A sound copy on disk, under a name that nothing takes for a finished one. Dropping it deletes it.
struct TempCopy(PathBuf);

impl TempCopy {
    fn of(source: &Path, destination: &Path) -> anyhow::Result<TempCopy> {
        let unusable = || format!("cannot use {}", source.display());
        ensure!(file::inspect(source, true).with_context(unusable)? > 0, "{}: it is empty", unusable());
        TempCopy::of_unchecked(source, destination)
    }

    fn of_unchecked(source: &Path, destination: &Path) -> anyhow::Result<TempCopy> {
        let temp = TempCopy(with_suffix(&path::absolute(destination)?, &format!(".{}.temp", std::process::id())));
        temp.fill(source).with_context(|| format!("cannot write {}", destination.display()))?;
        Ok(temp)
    }

    fn fill(&self, source: &Path) -> anyhow::Result<()> {
        let mut options = File::options();
        // It holds every name, and every room's link.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let written = options.write(true).create(true).truncate(true).open(&self.0)?;
        file::open_read_only(source)?.execute("VACUUM INTO ?1", [self.0.to_str().context("its name is not UTF-8")?])?;
        written.sync_all()?;
        file::inspect(&self.0, true).map(drop)
    }

    /// Replays every room and tournament, and returns those that can't be.
    fn damage(&self) -> anyhow::Result<Vec<Damage>> {
        let (db, mut damage) = (file::open_read_only(&self.0)?, Vec::new());
        if db.table_exists(None, "recent_events")? {
            db.execute_batch(INDEXED_EVENTS)?;
        }
        let (mut list, code) =
            (db.prepare("SELECT CAST(key AS BIGINT), CAST(seq AS BIGINT) FROM rooms")?, RoomCode::generate());
        for row in list.query_map((), |row| Ok((RoomKey(row.get(0)?), row.get(1).unwrap_or(u32::MAX))))? {
            let (key, seq) = row?;
            let events = rooms::decode_events(values::query(&db, &rooms::events_query(key, 1, None))?, 1);
            if events.and_then(|events| rooms::fold(Room::new(key, code.clone()), &events, seq.max(1))).is_err() {
                damage.push(Damage::Room(key));
            }
        }
        for row in db.prepare("SELECT code, CAST(seq AS BIGINT) FROM tournaments")?.query_map((), values::row)? {
            let (code, seq): (TournamentCode, i64) = serde_json::from_value(row?.into())?;
            let blank = Tournament::new(code.clone());
            let rows = values::query(&db, &tournaments::events_query(&blank))?;
            if !tournaments::fold(blank, rows).is_ok_and(|tournament| i64::from(tournament.seq) >= seq) {
                damage.push(Damage::Tournament(code));
            }
        }
        Ok(damage)
    }

    fn publish(self, destination: &Path) -> anyhow::Result<()> {
        fs::rename(&self.0, destination).with_context(|| format!("cannot write {}", destination.display()))?;
        // Not every system can sync a folder.
        let _ = self.0.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

impl Drop for TempCopy {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        let _ = fs::remove_file(with_suffix(&self.0, "-journal"));
    }
}
