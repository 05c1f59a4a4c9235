//! Everything that outlives the process. A write is on disk when it returns.

mod admin;
mod classes;
mod coach;
mod daily_counts;
mod damage;
mod games;
mod migrations;
mod my_data;
mod opponents;
mod param;
mod players;
mod postgres;
mod profiles;
mod progress;
mod push;
mod ratings;
mod repeats;
mod rooms;
mod safety;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod tokens;
mod tournaments;

use std::path::Path;
use std::sync::Arc;

use mangala_protocol::{ErrorCode, Refusal};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

pub use admin::admin_key_offline;
pub use classes::{ClassSeat, PupilChanges, Roster};
pub use coach::{Claim, StoredReview};
pub use damage::{Damage, is_damaged};
pub use games::Cursor;
pub use opponents::StandingChallenge;
pub use param::{Param, ToParam};
pub use players::{DELETION_REMEMBERED_FOR, Player, VISITOR_LIFETIME};
pub use postgres::{NodeId, Postgres, ReconnectingClient, import};
pub use progress::NewMistake;
pub use rooms::{EXPIRED_LIFETIME, RoomRow};
pub use safety::REPORTS_KEPT_FOR;
pub(crate) use sql::sql;
use sql::{Row, Write};
pub use sql::{Statement, StoreError};
use sqlite::Sqlite;
pub use sqlite::backup;
pub use tokens::TRANSFER_CODE_LIFETIME;
pub use tournaments::{BoardRoom, PLAYED_LIFETIME, UNPLAYED_LIFETIME};

use crate::model::time::SiteTime;

pub type Result<T> = std::result::Result<T, StoreError>;

/// How many reads for pages may wait at once: enough for a whole school opening one.
static PAGE_READS: Semaphore = Semaphore::const_new(1000);

pub enum Store {
    Sqlite(Sqlite),
    Postgres(Arc<Postgres>),
}

impl Store {
    pub fn open_sqlite(data_dir: &Path) -> anyhow::Result<Store> {
        Sqlite::open(data_dir).map(Store::Sqlite)
    }

    pub async fn open_postgres(url: &str) -> anyhow::Result<Store> {
        Ok(Store::Postgres(Arc::new(Postgres::open(url).await?)))
    }

    /// The time with which writes are stamped. The cluster layer keeps it up to date.
    pub fn time(&self) -> SiteTime {
        match self {
            Store::Sqlite(sqlite) => sqlite.time(),
            Store::Postgres(postgres) => postgres.time(),
        }
    }

    /// Whether writes are going through.
    pub fn is_up(&self) -> bool {
        match self {
            Store::Sqlite(sqlite) => sqlite.is_up(),
            Store::Postgres(postgres) => postgres.is_up(),
        }
    }

    /// Whether the date can be trusted enough to delete things for their age.
    pub fn allows_clean_ups(&self) -> bool {
        match self {
            Store::Sqlite(sqlite) => sqlite.allows_clean_ups(),
            Store::Postgres(postgres) => postgres.allows_clean_ups(),
        }
    }

    /// The size of the write-ahead log, where that is this server's own.
    pub fn log_bytes(&self) -> u64 {
        match self {
            Store::Sqlite(sqlite) => sqlite.log_bytes(),
            Store::Postgres(_) => 0,
        }
    }

    /// Commits all of the statements or none. Writes from many callers share one sync.
    async fn write(&self, statements: Vec<Statement>) -> Result<()> {
        self.commit(Write { statements, room: None, decided_at: self.time().now }).await
    }

    // PostgreSQL's futures are boxed, here and elsewhere, so that their size costs SQLite nothing.
    async fn commit(&self, write: Write) -> Result<()> {
        match self {
            _ if write.statements.is_empty() => Ok(()),
            Store::Sqlite(sqlite) => sqlite.write(write.statements).await,
            Store::Postgres(postgres) => Box::pin(postgres.write(write)).await,
        }
    }

    /// Each row as a tuple, or as a struct whose fields are in the order of the columns. A damaged one is left out.
    async fn read<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>> {
        Ok(damage::sound_rows(query.sql, self.rows(query).await?))
    }

    async fn rows(&self, query: Statement) -> Result<Vec<Row>> {
        let _place =
            query.is_for_page.then(|| PAGE_READS.try_acquire()).transpose().map_err(|_| StoreError::Overloaded)?;
        match self {
            Store::Sqlite(sqlite) => sqlite.read(query).await,
            Store::Postgres(postgres) => Box::pin(postgres.read(query)).await,
        }
    }

    async fn read_one<T: DeserializeOwned>(&self, query: Statement) -> Result<Option<T>> {
        Ok(self.read(query).await?.pop())
    }

    async fn read_column<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>> {
        Ok(self.read(query).await?.into_iter().map(|(value,)| value).collect())
    }
}

pub fn log_clean_up(what: &str, removed: usize) {
    if removed > 0 {
        tracing::info!(what, removed, "cleaned up");
    }
}

impl From<StoreError> for Refusal {
    /// The details are for the host's log, not for a client.
    fn from(error: StoreError) -> Refusal {
        let message = match error {
            StoreError::Overloaded => {
                return Refusal::new(ErrorCode::RateLimited, "the server is busy; try again shortly");
            }
            StoreError::SetAside(damage) => return damage.into(),
            StoreError::Conflict => "another change came first; try again",
            StoreError::Unavailable(_) => "the server can't reach its storage just now; nothing is lost, so try again",
            StoreError::Damaged(_) => {
                tracing::error!(%error, "cannot read what is stored");
                "the server can't read what it has stored for this"
            }
        };
        Refusal::new(ErrorCode::Unavailable, message)
    }
}
