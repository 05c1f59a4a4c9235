//! A site that is stored in a release's folder, and the fixed dates at which it is written and opened.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Faketime, Postgres, Server};

/// 6 January 2020, in seconds. It is long past, so a test that ran at the true date would find the site expired.
const WRITTEN_AT: i64 = 1_578_301_200;
pub const OPENED_AT: i64 = WRITTEN_AT + 3600;

#[derive(Clone, Copy)]
pub enum Backend {
    Sqlite,
    Postgres,
}

pub struct Site {
    pub server: Server,
    /// A cluster takes its date from the database, so each site has a PostgreSQL of its own.
    postgres: Option<(Postgres, String)>,
}

impl Backend {
    fn database(self, release: &Path) -> PathBuf {
        release.join(match self {
            Backend::Sqlite => "sqlite.db",
            Backend::Postgres => "postgres.sql",
        })
    }

    /// What the release answered when it opened the site again.
    pub fn transcript(self, release: &Path) -> PathBuf {
        self.database(release).with_extension("jsonl")
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        // libfaketime leaves shared memory behind a process that is killed.
        self.server.stop();
    }
}

impl Site {
    pub fn empty(backend: Backend) -> Site {
        let date = Faketime::starting_at(WRITTEN_AT);
        match backend {
            Backend::Sqlite => Site { server: Server::start_with(&[], &date.environment()), postgres: None },
            Backend::Postgres => Site::on_postgres(&date, Postgres::create_database),
        }
    }

    /// Starts the server on a copy.
    pub fn open(backend: Backend, release: &Path) -> Site {
        let (date, database) = (Faketime::starting_at(OPENED_AT), backend.database(release));
        match backend {
            Backend::Sqlite => Site { server: Server::on_copy_of(&database, &date.environment()), postgres: None },
            Backend::Postgres => Site::on_postgres(&date, |postgres| postgres.restore(&database)),
        }
    }

    /// Stops the server as a host would before an upgrade, and keeps its database.
    pub fn save(mut self, release: &Path) {
        assert!(self.server.stop().success());
        match &self.postgres {
            Some((postgres, url)) => fs::write(Backend::Postgres.database(release), postgres.dump(url)).unwrap(),
            None => {
                // This moves whatever is still in the write-ahead log into the file.
                self.server.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
                fs::copy(self.server.data_dir().join("mangala.db"), Backend::Sqlite.database(release)).unwrap();
            }
        }
    }

    fn on_postgres(date: &Faketime, database: impl FnOnce(&Postgres) -> String) -> Site {
        let postgres = Postgres::start_with(&date.environment());
        let url = database(&postgres);
        Site { server: Server::start_with(&["--database-url", &url], &[]), postgres: Some((postgres, url)) }
    }
}
