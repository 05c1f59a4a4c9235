//! Results that the organiser enters.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{BoardResult, ErrorCode, Format, TournamentSettings};

use super::draft::Outcome;
use super::{Draft, Event};
use crate::model::refusal::refuse;

/// Far more than a drawn knockout match will ever play on for.
const MAX_SETS: f64 = 99.0;

/// `None` for a draw, and where neither came.
pub fn winner(result: BoardResult) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| match result {
        BoardResult::Played { sets } => sets[seat] > sets[!seat],
        BoardResult::Forfeit { absent } => absent[!seat] && !absent[seat],
    })
}

impl Draft {
    /// A round that was cancelled and paired again has other pupils at the same boards.
    pub(super) fn check_pairing(&self, round: u32, number: u32, entrants: BySeat<u32>) -> Outcome {
        match self.board(round, number) {
            Some(board) if board.entrants().0 == entrants.0.map(Some) => Ok(()),
            _ => refuse(ErrorCode::Stale, format!("these two are not at board {number} of round {round}")),
        }
    }

    pub(super) fn set_result(&mut self, round: u32, number: u32, result: Option<BoardResult>) -> Outcome {
        let Some(board) = self.board(round, number) else {
            return refuse(ErrorCode::BoardNotFound, format!("round {round} has no board {number}"));
        };
        if board.result == result {
            return Ok(());
        }
        if board.second.is_none() {
            return refuse(ErrorCode::BadResult, "a bye has no result");
        }
        let is_past = round < self.round();
        let decided_who_went_on = is_past && self.settings.format == Format::Knockout;
        match result {
            None if is_past => return refuse(ErrorCode::RoundClosed, "only the latest round can be played again"),
            None if board.seated().any(|(_, who)| self.entrant(who).is_some_and(|entrant| entrant.removed)) => {
                return refuse(ErrorCode::BadResult, "a match can't be played again by someone who was removed");
            }
            None => {}
            Some(result) => check(result, &self.settings)?,
        }
        if decided_who_went_on && result.and_then(winner) != board.result.and_then(winner) {
            return refuse(ErrorCode::RoundClosed, "a later round was paired from this result; cancel that first");
        }
        self.push(Event::ResultSet { round, board: number, result: result.map(Into::into) })
    }
}

fn check(result: BoardResult, settings: &TournamentSettings) -> Outcome {
    let bad = |cause: &str| refuse(ErrorCode::BadResult, cause);
    let [one, other] = match result {
        BoardResult::Forfeit { absent: BySeat([false, false]) } => return bad("a forfeit needs someone absent"),
        BoardResult::Forfeit { .. } => return Ok(()),
        BoardResult::Played { sets } => sets.0,
    };
    let (played, is_knockout) = (one + other, settings.format == Format::Knockout);
    if [one, other].iter().any(|sets| sets.is_sign_negative() || (2.0 * sets).fract() != 0.0) || played.fract() != 0.0 {
        return bad("a set scores 1, ½ or 0, and the two scores add up to the sets played");
    }
    if played == 0.0 {
        return bad("a match with no set played is a forfeit");
    }
    if is_knockout && one == other {
        return refuse(ErrorCode::NeedsWinner, "a drawn knockout match plays on until someone wins a set");
    }
    let played_on = is_knockout && (one - other).abs() == 1.0 && played <= MAX_SETS;
    if played > settings.sets.into() && !played_on {
        return bad(&format!("a match has {} sets at most", settings.sets));
    }
    Ok(())
}
