//! What a puzzle is about, and how hard it is.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Merit, PuzzlePly};
use crate::{CaptureRule, Sowing};

/// The smallest capture that can be a puzzle's theme.
const WORTH_TAKING: u8 = 4;

/// What a puzzle teaches, in teaching order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    /// It opens with two free turns or more.
    FreeTurns,
    /// Its biggest capture makes a pit even.
    Even,
    /// Its biggest capture is from an empty pit.
    Across,
    /// It opens by saving a pit.
    Defence,
    /// A quiet move prepares a capture that follows.
    Trap,
    /// The last row decides it.
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Theme {
    /// Returns `None` for a line that fits no theme.
    pub(super) fn of(line: &[PuzzlePly]) -> Option<Theme> {
        let (first, last) = (line.first()?, line.last()?);
        let own = || line.iter().filter(|ply| ply.is_own()).map(|ply| ply.sowing);
        let biggest = own().filter_map(|sowing| sowing.capture).max_by_key(|capture| capture.stones);
        let taken = biggest.map_or(0, |capture| capture.stones);
        let swept = last.sowing.sweep.filter(|sweep| sweep.to == first.sowing.seat).map_or(0, |sweep| sweep.stones);
        match (Merit::of(&first.before, first.sowing.pit), biggest.map(|capture| capture.rule)) {
            (Merit::Defends { .. }, _) => Some(Theme::Defence),
            (Merit::Threatens { .. }, _) if taken >= WORTH_TAKING => Some(Theme::Trap),
            _ if own().take_while(|sowing| sowing.again).count() >= 2 => Some(Theme::FreeTurns),
            _ if swept > taken => Some(Theme::Ending),
            _ if taken < WORTH_TAKING => None,
            (_, Some(CaptureRule::Even)) => Some(Theme::Even),
            (_, Some(CaptureRule::Across)) => Some(Theme::Across),
            _ => None,
        }
    }
}

impl Difficulty {
    /// Each choice scores 1 if the right move is the most obvious free turn or capture, 2 if there is none, and 3 if a
    /// wrong move is more obvious.
    pub(super) fn of(line: &[PuzzlePly]) -> Difficulty {
        let obviousness = |sowing: &Sowing| (sowing.again.then_some(sowing.pit), sowing.captured());
        let score = |ply: &PuzzlePly| match obviousness(&ply.sowing) {
            right if ply.before.successors().any(|(other, _)| obviousness(&other) > right) => 3,
            (None, 0) => 2,
            _ => 1,
        };
        match line.iter().filter(|ply| ply.margins.len() > 1).map(score).sum::<u32>() {
            ..=3 => Difficulty::Easy,
            4..=6 => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}
