//! Runs the store's statements on a SQLite connection.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Error, Params, params_from_iter};
use serde_json::Value;

use crate::store::sql::Row;
use crate::store::{Param, Statement};

pub fn execute(db: &Connection, statement: &Statement) -> rusqlite::Result<()> {
    db.prepare_cached(statement.sql)?.execute(params(statement)?).map(drop)
}

pub fn query(db: &Connection, statement: &Statement) -> rusqlite::Result<Vec<Row>> {
    db.prepare_cached(statement.sql)?.query_map(params(statement)?, row)?.collect()
}

pub fn row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    (0..row.as_ref().column_count()).map(|at| row.get_ref(at).map(json)).collect()
}

fn params(statement: &Statement) -> rusqlite::Result<impl Params> {
    let values = statement.params.iter().map(|param| match param {
        Param::Null => Ok(ValueRef::Null),
        Param::Bool(value) => Ok(ValueRef::Integer((*value).into())),
        Param::Integer(number) => Ok(ValueRef::Integer(*number)),
        Param::Text(text) => Ok(ValueRef::Text(text.as_bytes())),
        Param::Integers(_) | Param::Texts(_) => Err(Error::ToSqlConversionFailure("SQLite has no arrays".into())),
    });
    values.collect::<Result<Vec<_>, _>>().map(params_from_iter)
}

fn json(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}
