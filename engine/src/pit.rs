use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One of a player's pits, numbered 1 to 6 toward their store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(into = "u8", try_from = "u8")]
pub struct Pit(u8);

#[derive(Debug, thiserror::Error)]
#[error("there is no pit {0}; the pits are 1 to 6")]
pub struct NoSuchPit(i64);

impl Pit {
    pub const ALL: [Pit; 6] = [Pit(1), Pit(2), Pit(3), Pit(4), Pit(5), Pit(6)];

    /// Returns the pit with this number, or an error unless the number is 1 to 6.
    pub fn new(number: i64) -> Result<Pit, NoSuchPit> {
        Pit::ALL.into_iter().find(|pit| i64::from(pit.0) == number).ok_or(NoSuchPit(number))
    }

    /// The pit's number, from 1 to 6.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The pit's index in a row, from 0 to 5.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// The opponent's pit across from this one.
    pub fn facing(self) -> Pit {
        Pit(7 - self.0)
    }
}

impl From<Pit> for u8 {
    fn from(pit: Pit) -> u8 {
        pit.0
    }
}

impl TryFrom<u8> for Pit {
    type Error = NoSuchPit;

    fn try_from(number: u8) -> Result<Pit, NoSuchPit> {
        Pit::new(number.into())
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
