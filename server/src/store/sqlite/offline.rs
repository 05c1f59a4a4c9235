//! Opening a data folder from a command, and not from the server.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::Connection;

use super::{file, values};
use crate::store::migrations;
use crate::store::sql::Row;

/// A whole site, in a folder that no server is using.
pub struct OfflineDatabase {
    db: Connection,
    _folder_lock: File,
}

impl OfflineDatabase {
    /// Checks every page, and brings the database up to this release's format.
    pub fn open(data_dir: &Path) -> anyhow::Result<OfflineDatabase> {
        let path = data_dir.join(file::NAME);
        ensure!(path.exists(), "there is no {}; check --data-dir", path.display());
        let folder_lock = file::lock_folder(data_dir)?;
        let opened = file::inspect(&path, true).and_then(|_| file::open(&path));
        let db = opened.with_context(|| format!("cannot use {}", path.display()))?.0;
        Ok(OfflineDatabase { db, _folder_lock: folder_lock })
    }

    /// The tables that PostgreSQL has too. There, the view `events` is one table.
    pub fn tables(&self) -> rusqlite::Result<Vec<String>> {
        let query = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'
            AND name NOT IN ('recent_events', 'settled_events') ORDER BY rowid";
        self.db.prepare(query)?.query_map((), |row| row.get(0))?.collect()
    }

    pub async fn each_row(
        &self,
        query: &str,
        mut take: impl AsyncFnMut(Row) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut prepared = self.db.prepare(query)?;
        let mut rows = prepared.query(())?;
        while let Some(row) = rows.next()? {
            take(values::row(row)?).await?;
        }
        Ok(())
    }
}

/// A connection for a command, whether or not a server is using the folder.
pub fn open_beside_server(data_dir: &Path) -> anyhow::Result<Connection> {
    let path = data_dir.join(file::NAME);
    let opened = match file::lock_folder(data_dir) {
        Ok(_lock) => file::open(&path).map(|(writing, _)| writing),
        Err(error) if !path.exists() => return Err(error),
        Err(_) => file::inspect(&path, false).and_then(|version| {
            ensure!(
                migrations::pending(version)?.is_empty(),
                "an earlier release is serving from it; upgrade that first"
            );
            Ok(file::open_for_writing(&path)?)
        }),
    };
    opened.with_context(|| format!("cannot use {}", path.display()))
}
