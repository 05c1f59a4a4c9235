//! Moving a site from SQLite into PostgreSQL: every table, in one transaction that commits only once it is verified.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::pin::pin;

use anyhow::{Context, anyhow, ensure};
use futures_util::TryStreamExt;
use serde_json::Value;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::address::Address;
use super::client::cause;
use super::{connect, schema, values};
use crate::store::sql::Row;
use crate::store::sqlite::OfflineDatabase;
use crate::store::{Param, StoreError};

/// A checksum of a table's rows that does not depend on their order.
#[derive(Debug, Default, PartialEq)]
struct Digest {
    rows: u64,
    sum: u64,
}

impl Digest {
    fn add(&mut self, row: &Row) {
        let mut hasher = DefaultHasher::new();
        row.hash(&mut hasher);
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
    }
}

/// Returns each table with its number of rows.
pub async fn import(data_dir: &Path, url: &str) -> anyhow::Result<Vec<(String, u64)>> {
    let address = Address::parse(url)?;
    let site = OfflineDatabase::open(data_dir)?;
    let moved = move_site(&site, &address).await;
    moved
        .map_err(|error| error.downcast().map_or_else(|other| other, |error| anyhow!(cause(&error))))
        .with_context(|| format!("nothing was moved to the database at {}", address.place()))
}

async fn move_site(site: &OfflineDatabase, address: &Address) -> anyhow::Result<Vec<(String, u64)>> {
    let mut connection = connect(address).await?;
    let transaction = connection.client.transaction().await?;
    schema::migrate(&transaction).await?;
    let nodes: i64 = transaction.query_one("SELECT count(*) FROM live_nodes", &[]).await?.try_get(0)?;
    ensure!(nodes == 0, "a node is serving from it; stop it first");
    let mut moved = Vec::new();
    for table in site.tables()? {
        let rows = move_table(site, &transaction, &table).await?;
        moved.push((table, rows));
    }
    transaction.batch_execute("ANALYZE").await?;
    transaction.commit().await?;
    Ok(moved)
}

async fn move_table(site: &OfflineDatabase, transaction: &Transaction<'_>, table: &str) -> anyhow::Result<u64> {
    // Both databases have had the same migrations, so their columns are in the same order.
    let all = format!("SELECT * FROM \"{table}\"");
    let select = transaction.prepare(&all).await?;
    let occupied = transaction.query_opt(&format!("{all} LIMIT 1"), &[]).await?.is_some();
    ensure!(!occupied, "it already holds a site (it has {table}); give an empty database");

    let types: Vec<_> = select.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = transaction.copy_in(&format!("COPY \"{table}\" FROM STDIN BINARY")).await?;
    let (mut copy, mut sent) = (pin!(BinaryCopyInWriter::new(sink, &types)), Digest::default());
    site.each_row(&all, async |row| {
        ensure!(row.len() == types.len(), "the columns of {table} differ");
        sent.add(&row);
        let params = row.iter().zip(&types).map(|(value, kind)| values::param(&as_param(value)?, kind));
        Ok(copy.as_mut().write_raw(params.collect::<Result<Vec<_>, _>>()?).await?)
    })
    .await?;
    copy.finish().await?;

    let (mut rows, mut stored) = (pin!(transaction.query_raw(&select, [0; 0]).await?), Digest::default());
    while let Some(row) = rows.try_next().await? {
        stored.add(&values::row(&row)?);
    }
    ensure!(stored == sent, "{table} did not read back as it was sent ({} rows of {})", stored.rows, sent.rows);
    Ok(stored.rows)
}

fn as_param(value: &Value) -> Result<Param, StoreError> {
    match (value, value.as_i64()) {
        (Value::Null, _) => Ok(Param::Null),
        (Value::String(text), _) => Ok(Param::Text(text.clone())),
        (_, Some(number)) => Ok(Param::Integer(number)),
        _ => Err(StoreError::Damaged("a row holds a value that is neither text nor a whole number".into())),
    }
}
