//! Opening the database file: whose it is, whether it is sound, and bringing it up to date.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::model::time::Millis;
use crate::store::migrations::{self, MIGRATIONS, Progress};

pub const NAME: &str = "mangala.db";

const MAGIC: &[u8; 16] = b"SQLite format 3\0";
/// "MNGL", in the file's header.
const APPLICATION_ID: i64 = 0x4d4e_474c;
/// A larger file is only sampled at start-up, which must not slow down as the archive grows.
const CHECKED_WHOLE_UP_TO: u64 = 8 << 20;
const CACHED_STATEMENTS: usize = 128;
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(5);
/// The write-ahead log is cut back to this size whenever it starts again from its beginning.
const LOG_BYTES: i64 = 16 << 20;

/// Makes the folder this process's alone, for as long as the file is open.
pub fn lock_folder(dir: &Path) -> anyhow::Result<File> {
    let unwritable = || format!("cannot write to the data folder {}", dir.display());
    fs::create_dir_all(dir).with_context(unwritable)?;
    let lock = File::create(dir.join("mangala.lock")).with_context(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("the data folder {} is in use by another mangala server", dir.display()),
        Err(TryLockError::Error(error)) => Err(error).with_context(unwritable),
    }
}

/// A connection for writing and one for reading. A file that is refused is left as it was.
pub fn open(path: &Path) -> anyhow::Result<(Connection, Connection)> {
    let [size, log_size] =
        [path, &with_suffix(path, "-wal")].map(|path| fs::metadata(path).map_or(0, |file| file.len()));
    // SQLite would start afresh, and delete the log.
    ensure!(size > 0 || log_size == 0, damaged("the file is missing or empty, but its -wal file is not"));
    let version = if size == 0 { 0 } else { inspect(path, size <= CHECKED_WHOLE_UP_TO)? };
    let pending = migrations::pending(version)?;

    let mut writing = open_for_writing(path)?;
    ensure!(!writing.is_readonly(rusqlite::MAIN_DB)?, "the file is read-only");
    writing.execute_batch("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0")?;
    writing.pragma_update(None, "journal_size_limit", LOG_BYTES)?;
    // A name that is deleted must not linger in a free page.
    writing.pragma_update(None, "secure_delete", true)?;
    if !pending.is_empty() {
        migrate(&mut writing, pending)?;
    }
    // Only now, since a migration may sort more than fits in memory.
    writing.pragma_update(None, "temp_store", "MEMORY")?;
    writing.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok((writing, open_for_reading(path)?))
}

/// All in one transaction, so that an upgrade that is killed leaves the database as it was.
fn migrate(db: &mut Connection, pending: &[&str]) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    for (migration, format) in pending.iter().zip(MIGRATIONS.len() - pending.len() + 1..) {
        let _progress = (pending.len() < MIGRATIONS.len()).then(|| Progress::start(format));
        transaction.execute_batch(&migrations::for_database(migration, "SQLite"))?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    transaction.commit()
}

pub fn open_for_writing(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // On macOS a plain sync stops at the drive's own cache. Other systems ignore `fullfsync`.
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")?;
    Ok(db)
}

pub fn open_for_reading(path: &Path) -> rusqlite::Result<Connection> {
    let db = open_read_only(path)?;
    // Reading once opens its files now, while there are descriptors to be had.
    db.execute_batch("PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_schema")?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(db)
}

/// The first and the last time that the database holds, as far as its keys show without a search.
pub fn stored_times(db: &Connection) -> rusqlite::Result<Option<RangeInclusive<Millis>>> {
    let query = "SELECT min(at), max(at) FROM (
        SELECT (SELECT at FROM recent_events ORDER BY id DESC LIMIT 1) AS at
        UNION ALL SELECT (SELECT at FROM settled_events ORDER BY room DESC, seq DESC LIMIT 1)
        UNION ALL SELECT (SELECT created_at FROM players ORDER BY id DESC LIMIT 1)
        UNION ALL SELECT (SELECT created_at FROM players ORDER BY id LIMIT 1)
    ) WHERE typeof(at) = 'integer' AND at BETWEEN 0 AND 1 << 42";
    db.query_one(query, (), |row| {
        Ok(row.get::<_, Option<Millis>>(0)?.zip(row.get(1)?).map(|(first, last)| first..=last))
    })
}

/// Moves the write-ahead log into the database, so that a stopped server's data is all in one file.
pub fn checkpoint(path: &Path) -> rusqlite::Result<()> {
    let db = open_for_writing(path)?;
    db.busy_timeout(Duration::from_millis(250))?;
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn open_read_only(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)
}

/// The format version of an existing file, if it is ours and sound. Checking it `whole` reads every page.
pub fn inspect(path: &Path, whole: bool) -> anyhow::Result<i64> {
    // SQLite takes a file of one byte for a new database, and looks at no header that the log has a copy of.
    let mut magic = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut magic)?;
    ensure!(magic == MAGIC, damaged("it is not a SQLite file"));
    check(&open_read_only(path)?, whole).map_err(|error| {
        match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(&error.to_string()),
            _ => error,
        }
    })
}

fn damaged(cause: &str) -> anyhow::Error {
    anyhow::anyhow!("the database is damaged ({}); restore a backup", cause.replace('\n', " "))
}

fn check(db: &Connection, whole: bool) -> anyhow::Result<i64> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    let mut list_tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
    let tables = list_tables.query_map((), |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
    ensure!(tables.is_empty() || pragma("application_id")? == APPLICATION_ID, "it is not a Mangala database");
    let version = pragma("user_version")?;
    migrations::pending(version)?;
    if whole {
        let verdict: String = db.query_one("PRAGMA quick_check(1)", (), |row| row.get(0))?;
        ensure!(verdict == "ok", damaged(&verdict));
    }
    for table in tables {
        for order in ["ASC", "DESC"] {
            let table = table.replace('"', "\"\"");
            db.prepare(&format!("SELECT * FROM \"{table}\" ORDER BY 1 {order} LIMIT 1"))?.exists(())?;
        }
    }
    Ok(version)
}
