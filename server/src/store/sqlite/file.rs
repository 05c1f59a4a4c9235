//! NewRoom the database file: whose it is, whether it is sound, and bringing it up to date.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::store::migrations::{self, MIGRATIONS};

pub const NAME: &str = "mangala.db";

const MAGIC: &[u8; 16] = b"SQLite format 3\0";
/// "MNGL", in the file's header.
const APPLICATION_ID: i64 = 0x4d4e_474c;
/// A larger file is only sampled at start-up, which must not slow down as the archive grows.
const CHECKED_WHOLE_UP_TO: u64 = 8 << 20;
const CACHED_STATEMENTS: usize = 128;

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

    let mut writing = Connection::open(path)?;
    ensure!(!writing.is_readonly(rusqlite::MAIN_DB)?, "the file is read-only");
    writing.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY")?;
    // A name that is deleted must not linger in a free page.
    writing.pragma_update(None, "secure_delete", true)?;
    if !pending.is_empty() {
        let transaction = writing.transaction()?;
        pending.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        transaction.commit()?;
    }
    let reading = open_read_only(path)?;
    // Reading once opens its files now, while there are descriptors to be had.
    reading.execute_batch("PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_schema")?;
    writing.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    reading.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok((writing, reading))
}

/// Moves the write-ahead log into the database, so that a stopped server's data is all in one file.
pub fn checkpoint(path: &Path) -> rusqlite::Result<()> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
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
