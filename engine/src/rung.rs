use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Level;

/// A step of the ladder of bots, from 1, the weakest, to 12, which is Master.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(into = "u8", try_from = "u8")]
pub struct Rung(u8);

#[derive(Debug, thiserror::Error)]
#[error("there is no rung {0}; the rungs are 1 to 12")]
pub struct NoSuchRung(String);

impl Rung {
    pub const ALL: [Rung; 12] =
        [Rung(1), Rung(2), Rung(3), Rung(4), Rung(5), Rung(6), Rung(7), Rung(8), Rung(9), Rung(10), Rung(11), Rung(12)];

    /// The rung that plays exactly as `level` does, in every rule set.
    pub const fn of(level: Level) -> Rung {
        Rung(match level {
            Level::Easy => 2,
            Level::Medium => 5,
            Level::Hard => 9,
            Level::Master => 12,
        })
    }

    /// The rung's number, from 1 to 12.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The level that is fewest rungs away; the weaker of two.
    pub fn nearest_level(self) -> Level {
        Level::ALL.into_iter().min_by_key(|&level| Rung::of(level).0.abs_diff(self.0)).expect("there are levels")
    }
}

impl From<Rung> for u8 {
    fn from(rung: Rung) -> u8 {
        rung.0
    }
}

impl TryFrom<u8> for Rung {
    type Error = NoSuchRung;

    fn try_from(number: u8) -> Result<Rung, NoSuchRung> {
        Rung::ALL.into_iter().find(|rung| rung.0 == number).ok_or_else(|| NoSuchRung(number.to_string()))
    }
}

impl FromStr for Rung {
    type Err = NoSuchRung;

    fn from_str(text: &str) -> Result<Rung, NoSuchRung> {
        text.parse::<u8>().map_err(|_| NoSuchRung(format!("{text:?}")))?.try_into()
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
