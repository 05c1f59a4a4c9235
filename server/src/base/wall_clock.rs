//! The machine's date. Everything but the store's own clock uses the site's time instead.

use std::time::SystemTime;

use crate::model::time::{Millis, millis};

pub fn wall_clock() -> Millis {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, millis)
}
