//! What a puzzle is about, and how hard it is.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::tactics::{Play, play};
use super::{Cause, Merit, PuzzlePly};
use crate::{CaptureRule, Pit, Position};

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
    const ALL: [Theme; 6] = [Theme::FreeTurns, Theme::Even, Theme::Across, Theme::Defence, Theme::Trap, Theme::Ending];

    pub(super) fn name(self) -> &'static str {
        match self {
            Theme::FreeTurns => "free_turns",
            Theme::Even => "even",
            Theme::Across => "across",
            Theme::Defence => "defence",
            Theme::Trap => "trap",
            Theme::Ending => "ending",
        }
    }

    pub(super) fn named(name: &str) -> Option<Theme> {
        Theme::ALL.into_iter().find(|theme| theme.name() == name)
    }

    /// The theme of one move, if its point shows at once.
    pub(super) fn of_merit(merit: Merit) -> Option<Theme> {
        match merit {
            Merit::FreeTurn | Merit::Combination { .. } => Some(Theme::FreeTurns),
            Merit::Captures { rule, stones } if stones >= WORTH_TAKING => Some(Theme::of_capture(rule)),
            Merit::Defends { .. } => Some(Theme::Defence),
            Merit::Threatens { .. } => Some(Theme::Trap),
            Merit::Finishes { .. } => Some(Theme::Ending),
            _ => None,
        }
    }

    /// What a player who made this mistake should practise.
    pub(super) fn of_cause(cause: Cause) -> Theme {
        match cause {
            Cause::WrongOrder { .. } | Cause::MissedFreeTurn => Theme::FreeTurns,
            Cause::MissedCapture { rule, .. } => Theme::of_capture(rule),
            Cause::LastRow { .. } | Cause::MissedLastRow { .. } => Theme::Ending,
            Cause::OddPit { .. }
            | Cause::OpenPit { .. }
            | Cause::LosesPit { .. }
            | Cause::GivesFreeTurn
            | Cause::Feeds { .. } => Theme::Defence,
        }
    }

    fn of_capture(rule: CaptureRule) -> Theme {
        if rule == CaptureRule::Even { Theme::Even } else { Theme::Across }
    }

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
    pub(super) fn of(line: &[PuzzlePly]) -> Difficulty {
        let choices = line.iter().filter(|ply| ply.margins.len() > 1);
        match choices.map(|ply| effort(&ply.before, ply.sowing.pit)).sum::<u32>() {
            ..=3 => Difficulty::Easy,
            4..=6 => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}

/// 1 if the right move is the most obvious free turn or capture, 2 if there is none, and 3 if another is more obvious.
pub(super) fn effort(position: &Position, right: Pit) -> u32 {
    let obviousness = |(sowing, _): Play| (sowing.again.then_some(sowing.pit), sowing.captured());
    match play(position, right).map(obviousness) {
        right if position.successors().map(obviousness).max() > right => 3,
        Some((None, 0)) => 2,
        _ => 1,
    }
}
