//! Bringing the database up to date, when any number of nodes may be doing the same.

use anyhow::{anyhow, ensure};
use tokio_postgres::Transaction;

use super::client::cause;
use crate::store::migrations::{self, CLUSTER_MIGRATIONS, MIGRATIONS, Progress};

/// "MNGL".
const LOCK: i64 = 0x4d4e_474c;

/// Other nodes wait until `transaction` ends.
pub async fn migrate(transaction: &Transaction<'_>) -> anyhow::Result<()> {
    let run = async |sql: &str| transaction.batch_execute(sql).await.map_err(|error| anyhow!(cause(&error)));
    run(&format!("SET LOCAL transaction_isolation = 'read committed'; SELECT pg_advisory_xact_lock({LOCK})")).await?;
    let encoding: String = transaction.query_one("SHOW server_encoding", &[]).await?.try_get(0)?;
    ensure!(encoding == "UTF8", "its encoding is {encoding}, and names need UTF8");

    run("CREATE TABLE IF NOT EXISTS mangala_format (site BIGINT NOT NULL, cluster BIGINT NOT NULL)").await?;
    let stored = transaction.query_opt("SELECT site, cluster FROM mangala_format", &[]).await?;
    let (site, cluster) = match stored {
        Some(row) => (row.try_get(0)?, row.try_get(1)?),
        None => (0, 0),
    };
    let pending = [migrations::pending(site)?, migrations::pending_of(CLUSTER_MIGRATIONS, cluster)?].concat();
    if !pending.is_empty() {
        let _progress = (site > 0).then(|| Progress::start(MIGRATIONS.len()));
        for migration in pending {
            run(&migrations::for_database(migration, "PostgreSQL").replace(" WITHOUT ROWID", "")).await?;
        }
        let (site, cluster) = (MIGRATIONS.len(), CLUSTER_MIGRATIONS.len());
        run(&format!("DELETE FROM mangala_format; INSERT INTO mangala_format VALUES ({site}, {cluster})")).await?;
    }
    Ok(())
}
