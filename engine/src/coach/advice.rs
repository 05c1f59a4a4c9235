use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Merit;
use crate::{Pit, PitValue, Position};

/// By how many stones one side finishes ahead, if both play their best from here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Value {
    pub margin: i8,
    /// Whether the margin is exact. If not, it is an estimate.
    pub proven: bool,
}

/// A legal pit, and its value to the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub pit: Pit,
    pub value: Value,
}

/// What to play in one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Advice {
    /// Every legal pit, best first.
    pub choices: Vec<Choice>,
    /// Why the first choice is good.
    pub merit: Merit,
}

impl From<&PitValue> for Choice {
    fn from(value: &PitValue) -> Choice {
        Choice { pit: value.pit, value: Value { margin: value.margin, proven: value.is_proven() } }
    }
}

impl Advice {
    /// `values` come best first. `None` once the game is over.
    pub fn new(position: &Position, values: &[PitValue]) -> Option<Advice> {
        let merit = Merit::of(position, values.first()?.pit);
        Some(Advice { choices: values.iter().map(Choice::from).collect(), merit })
    }
}
