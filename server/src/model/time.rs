//! The site's time, which the store keeps so that every node agrees on it.

use std::time::Duration;

/// A moment, as milliseconds since 1970, or a span of them.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteTime {
    pub now: Millis,
    /// When the site last came back from being down; `now` while it is down. No clock has run since before it.
    pub up_since: Millis,
}

pub fn millis(span: Duration) -> Millis {
    span.as_millis().try_into().unwrap_or(Millis::MAX)
}

/// A span that has already passed is zero.
pub fn duration(span: Millis) -> Duration {
    Duration::from_millis(span.try_into().unwrap_or(0))
}
