//! Parameters and rows, to and from PostgreSQL's types.

use serde_json::{Value, json};
use tokio_postgres::types::{FromSql, ToSql, Type};

use crate::store::sql::Row;
use crate::store::{Param, Result, StoreError};

pub type TypedParam = Box<dyn ToSql + Send + Sync>;

/// The value as the type that the server expects, so that sending it can't fail half-way through a transaction.
pub fn param(value: &Param, expected: &Type) -> Result<TypedParam> {
    Ok(match (value, expected) {
        (Param::Null, &Type::INT8) => Box::new(None::<i64>),
        (Param::Null, &Type::TEXT) => Box::new(None::<String>),
        (Param::Null, &Type::BOOL) => Box::new(None::<bool>),
        (&Param::Bool(value), &Type::BOOL) => Box::new(value),
        (&Param::Bool(value), &Type::INT8) => Box::new(i64::from(value)),
        (&Param::Integer(number), &Type::INT8) => Box::new(number),
        (&Param::Integer(number), &Type::INT4) if let Ok(number) = i32::try_from(number) => Box::new(number),
        (Param::Text(text), &Type::TEXT) => Box::new(text.clone()),
        (Param::Integers(numbers), &Type::INT8_ARRAY) => Box::new(numbers.clone()),
        (Param::Texts(texts), &Type::TEXT_ARRAY) => Box::new(texts.clone()),
        _ => return Err(StoreError::Damaged(format!("a value does not fit its {expected} parameter"))),
    })
}

pub fn row(row: &tokio_postgres::Row) -> Result<Row> {
    fn typed<'a, T: FromSql<'a> + serde::Serialize>(row: &'a tokio_postgres::Row, index: usize) -> Result<Value> {
        let value: Option<T> = row.try_get(index).map_err(|error| StoreError::Damaged(error.to_string()))?;
        Ok(json!(value))
    }
    let value = |(index, column): (usize, &tokio_postgres::Column)| match *column.type_() {
        Type::INT8 => typed::<i64>(row, index),
        Type::INT4 => typed::<i32>(row, index),
        Type::BOOL => typed::<bool>(row, index),
        Type::TEXT => typed::<&str>(row, index),
        ref other => Err(StoreError::Damaged(format!("the store uses no {other} values"))),
    };
    row.columns().iter().enumerate().map(value).collect()
}
