//! The heartbeat that keeps the site's time, and whether this node is still part of the site.

use super::Cluster;
use crate::model::time::{Millis, SECOND};
use crate::store::{Result, Store, sql};

/// How long the rows of a dead node, or of an ended search, are kept.
const KEPT_FOR: Millis = 600 * SECOND;

impl Cluster {
    /// Brings [`Store::time`] up to date, and finds out whether an outage is over. It must run at least every second.
    pub async fn heartbeat(&self) -> Result<()> {
        match &*self.store {
            Store::Sqlite(sqlite) => sqlite.heartbeat().await,
            Store::Postgres(postgres) => Box::pin(postgres.heartbeat()).await,
        }
    }

    /// Whether this node has lost the database, so that its players are better off on another.
    pub fn is_cut_off(&self) -> bool {
        self.shared.as_ref().is_some_and(|shared| !shared.database.is_up())
    }

    pub async fn wait_until_cut_off(&self) {
        match &self.shared {
            Some(shared) => shared.database.wait_until_cut_off().await,
            None => std::future::pending().await,
        }
    }

    /// This node is about to close its sockets. If it is the whole site, no clock runs from now on.
    pub fn begin_shutdown(&self) {
        if let Store::Sqlite(sqlite) = &*self.store {
            sqlite.stop_clocks();
        }
    }

    /// Tidies up before the process ends, and lets other nodes know at once. Nothing is lost without it.
    pub async fn leave(&self) {
        match &*self.store {
            Store::Sqlite(sqlite) => sqlite.close().await,
            Store::Postgres(postgres) => {
                let expire = sql!("UPDATE nodes SET seen_at = seen_at - 60000 WHERE id = ?1", postgres.node());
                let _ = postgres.execute(vec![expire]).await;
            }
        }
    }

    pub async fn forget_dead_nodes(&self) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let forget = "WITH dead AS (DELETE FROM nodes WHERE seen_at < ?1 RETURNING id),
                a AS (DELETE FROM presence WHERE node IN (SELECT id FROM dead)),
                b AS (DELETE FROM letters WHERE node IN (SELECT id FROM dead)),
                c AS (DELETE FROM headcounts WHERE node IN (SELECT id FROM dead)),
                d AS (DELETE FROM receipts WHERE node IN (SELECT id FROM dead))
            DELETE FROM searches WHERE until < ?1";
        // A search with no time limit is given one once it has ended, or its node is gone.
        let expire = "UPDATE searches SET until = ?1
            WHERE until = ?2 AND (ending IS NOT NULL OR node NOT IN (SELECT id FROM nodes))";
        let now = self.store.time().now;
        shared.database.execute(vec![sql!(forget, now - KEPT_FOR), sql!(expire, now, Millis::MAX)]).await
    }
}
