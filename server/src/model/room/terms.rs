//! The sets and the clock, as a friend's host or a tournament's organiser chooses them.

use mangala_protocol::{ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

use super::MatchFormat;
use crate::model::refusal::refuse;
use crate::model::time::DAY;

const LONGEST_CLOCK_SECONDS: u32 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub move_ms: u32,
    /// `None` for single games.
    pub format: Option<MatchFormat>,
    /// Set for a slow game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u8>,
}

impl Terms {
    /// From the numbers as the client sent them.
    pub fn choose(sets: i64, move_seconds: i64) -> Result<Terms, Refusal> {
        let format = match u32::try_from(sets) {
            Ok(1) => None,
            Ok(sets @ (3 | 5)) => Some(MatchFormat { sets, decisive: false }),
            _ => return refuse(ErrorCode::BadMessage, format!("`sets` is 1, 3 or 5, not {sets}")),
        };
        let Ok(seconds @ 1..=LONGEST_CLOCK_SECONDS) = u32::try_from(move_seconds) else {
            return refuse(
                ErrorCode::BadMessage,
                format!("`move_seconds` is from 1 to {LONGEST_CLOCK_SECONDS}, not {move_seconds}"),
            );
        };
        Ok(Terms { format, ..Terms::single_games(seconds * 1000) })
    }

    pub fn slow(days: i64) -> Result<Terms, Refusal> {
        let Ok(days @ (1 | 3 | 7)) = u8::try_from(days) else {
            return refuse(ErrorCode::BadMessage, format!("`days` is 1, 3 or 7, not {days}"));
        };
        Ok(Terms { days: Some(days), ..Terms::single_games(u32::from(days) * DAY as u32) })
    }

    pub fn single_games(move_ms: u32) -> Terms {
        Terms { move_ms, format: None, days: None }
    }
}
