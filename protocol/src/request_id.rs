//! The id that ties an answer to its request.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

const MOST_BYTES: usize = 64;

/// What any request may carry as `id`: a whole number, or a string of up to 64 bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "Value")]
#[ts(type = "number | string")]
pub struct RequestId(Box<Value>);

impl TryFrom<Value> for RequestId {
    type Error = &'static str;

    fn try_from(id: Value) -> Result<RequestId, Self::Error> {
        match &id {
            Value::Number(number) if !number.is_f64() => Ok(RequestId(id.into())),
            Value::String(text) if text.len() <= MOST_BYTES => Ok(RequestId(id.into())),
            _ => Err("`id` is a whole number, or a string of up to 64 bytes"),
        }
    }
}
