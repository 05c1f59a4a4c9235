//! The sets and the clock, as a friend's host or a tournament's organiser chooses them.

use mangala_protocol::{ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

use super::MatchFormat;

const LONGEST_CLOCK_SECONDS: u32 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub move_ms: u32,
    /// `None` for single games.
    pub format: Option<MatchFormat>,
}

impl Terms {
    /// From the numbers as the client sent them.
    pub fn choose(sets: i64, move_seconds: i64) -> Result<Terms, Refusal> {
        let refuse = |cause: String| Err(Refusal::new(ErrorCode::BadMessage, cause));
        let format = match u32::try_from(sets) {
            Ok(1) => None,
            Ok(sets @ (3 | 5)) => Some(MatchFormat { sets, decisive: false }),
            _ => return refuse(format!("`sets` is 1, 3 or 5, not {sets}")),
        };
        let Ok(seconds @ 1..=LONGEST_CLOCK_SECONDS) = u32::try_from(move_seconds) else {
            return refuse(format!("`move_seconds` is from 1 to {LONGEST_CLOCK_SECONDS}, not {move_seconds}"));
        };
        Ok(Terms { move_ms: seconds * 1000, format })
    }
}
