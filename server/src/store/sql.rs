//! The little that the store needs from a database, so that each query is written once for all of them.
//!
//! SQL is the part common to SQLite and PostgreSQL, with `?1` for parameters. Rows come out through serde.
//! A write states its preconditions as unique keys, so it never needs to read.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Damage, Param};
use crate::model::ids::RoomKey;
use crate::model::room::BadLog;
use crate::model::time::Millis;

#[derive(Clone, Debug)]
pub struct Statement {
    pub sql: &'static str,
    pub params: Vec<Param>,
    pub is_for_page: bool,
}

impl Statement {
    /// Marks a read that only a page or a list waits for. Those have their own connection, so they never delay play.
    pub fn for_page(self) -> Statement {
        Statement { is_for_page: true, ..self }
    }
}

/// Statements that commit together or not at all.
pub struct Write {
    pub statements: Vec<Statement>,
    /// The room whose rows it changes, if it is one room's.
    pub room: Option<RoomKey>,
    /// A cluster drops a write that comes long after this, from a node that was frozen.
    pub decided_at: Millis,
}

pub type Row = Vec<Value>;

/// Each row as a tuple, or as a struct whose fields are in the order of the columns.
pub fn decode<T: DeserializeOwned>(rows: Vec<Row>) -> Result<Vec<T>, StoreError> {
    rows.into_iter().map(|row| Ok(serde_json::from_value(Value::Array(row))?)).collect()
}

macro_rules! sql {
    ($sql:expr $(, $param:expr)* $(,)?) => {
        $crate::store::Statement { sql: $sql, params: vec![$($crate::store::ToParam::to_param(&$param)),*], is_for_page: false }
    };
}
pub(crate) use sql;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    /// A unique key was taken: someone else wrote first. Nothing was written.
    #[error("another write came first")]
    Conflict,
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("too many reads for pages are waiting")]
    Overloaded,
    #[error("the database is damaged: {0}")]
    Damaged(String),
    /// The damage has been logged, and what it spoils counts for nothing.
    #[error("{0} is set aside")]
    SetAside(Damage),
}

impl From<BadLog> for StoreError {
    fn from(error: BadLog) -> StoreError {
        StoreError::Damaged(error.to_string())
    }
}

impl From<serde_json::Error> for StoreError {
    /// Serde's own message quotes the value, which may be a name or a code.
    fn from(_: serde_json::Error) -> StoreError {
        StoreError::Damaged("a value of the wrong form".into())
    }
}
