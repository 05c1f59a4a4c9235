//! Making refusals.

use mangala_protocol::{ErrorCode, Refusal};

use super::time::Millis;

pub fn refuse<T>(code: ErrorCode, message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}

/// A refusal with a `cause`, by which a page can tell it from others of the same code.
pub fn with_cause(code: ErrorCode, cause: &str, message: impl Into<String>) -> Refusal {
    Refusal { cause: Some(cause.into()), ..Refusal::new(code, message) }
}

pub fn retry_after(wait: Millis, refusal: Refusal) -> Refusal {
    Refusal { retry_after_ms: wait.try_into().ok(), ..refusal }
}
