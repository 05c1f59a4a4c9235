//! What each player can take from a finished review.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::report::{MISTAKE, swing};
use super::tactics::is_decided;
use super::{Grade, Merit, Reason, Report, Verdict};
use crate::{BySeat, Pit, Position, Seat};

const MOST_MISTAKES: usize = 3;
/// A smaller loss is worth a learner's time only if it changed the result.
pub(super) const LEAST_LOSS: u8 = 4;

/// The part of a review that is meant for a learner.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Debrief {
    /// By ply, for each move that is a slip or worse.
    pub reasons: BTreeMap<usize, Reason>,
    pub takeaways: BySeat<Takeaway>,
}

/// The plies that one player should look at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Takeaway {
    /// Up to three, the main one first.
    pub mistakes: Vec<usize>,
    /// A move of the player's first turn that only very strong play punishes.
    pub opening: Option<usize>,
    pub well_done: Option<Praise>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Praise {
    pub ply: usize,
    pub merit: Merit,
}

/// One of a player's moves, with what the review says of it.
struct Move<'a> {
    ply: usize,
    position: &'a Position,
    pit: Pit,
    verdict: Verdict,
    reason: Option<&'a Reason>,
}

impl Debrief {
    pub(super) fn new(positions: &[Position], pits: &[Pit], report: &Report, reasons: BTreeMap<usize, Reason>) -> Self {
        let judged = |ply: usize| {
            let verdict = report.comments.get(ply)?.verdict?;
            Some(Move { ply, position: &positions[ply], pit: pits[ply], verdict, reason: reasons.get(&ply) })
        };
        let from_start = positions[0] == Position::start(positions[0].variant(), positions[0].turn());
        let takeaway = |seat: Seat| {
            let own: Vec<_> = (0..pits.len()).filter(|&ply| positions[ply].turn() == seat).filter_map(judged).collect();
            let first_turn = own.chunk_by(|a, b| a.ply + 1 == b.ply).next().filter(|_| from_start).unwrap_or_default();
            let is_footnote = |it: &Move| first_turn.iter().any(|first| first.ply == it.ply) && !it.is_blunder();
            Takeaway {
                mistakes: mistakes(own.iter().filter(|it| !is_footnote(it)), report),
                opening: own.iter().find(|it| is_footnote(it) && it.verdict.grade > Grade::Slip).map(|it| it.ply),
                well_done: well_done(&own, report),
            }
        };
        Debrief { takeaways: BySeat::from_fn(takeaway), reasons }
    }
}

impl Move<'_> {
    /// Whether it cost much, for a cause that a learner can see.
    fn is_blunder(&self) -> bool {
        self.verdict.loss >= MISTAKE && self.reason.is_some_and(Reason::is_plain)
    }
}

/// Those with a plain cause come first, and of them the ones that changed the chances most for the fewest plies to see.
fn mistakes<'a>(moves: impl Iterator<Item = &'a Move<'a>>, report: &Report) -> Vec<usize> {
    let matters = |it: &&Move| it.verdict.grade == Grade::Turning || it.verdict.loss >= LEAST_LOSS;
    let mut moves: Vec<_> =
        moves.filter(|it| it.reason.is_some() && !is_decided(it.position)).filter(matters).collect();
    moves.sort_by_cached_key(|it| {
        let depth = it.reason.filter(|reason| reason.is_plain()).and_then(Reason::depth);
        let worth = swing(&report.comments, it.ply) * 10 / (6 + depth.unwrap_or(0) as i32);
        Reverse((depth.is_some(), it.verdict.grade > Grade::Slip, worth))
    });
    moves.iter().take(MOST_MISTAKES).map(|it| it.ply).collect()
}

/// The sound move with a plain merit that beat the other choices by most.
fn well_done(moves: &[Move], report: &Report) -> Option<Praise> {
    let praise = |it: &Move| {
        let choices = &report.comments[it.ply].advice.as_ref()?.choices;
        let margins = || choices.iter().map(|choice| i32::from(choice.value.margin));
        let above_average = margins().max()? - margins().sum::<i32>() / choices.len() as i32;
        let merit = Merit::of(it.position, it.pit);
        let is_plain = !matches!(merit, Merit::Plan | Merit::Safe | Merit::Sheds | Merit::Waits | Merit::Denies);
        let rank = (is_plain, !is_decided(it.position), above_average);
        (it.verdict.grade <= Grade::Good && choices.len() > 1).then_some((rank, Praise { ply: it.ply, merit }))
    };
    moves.iter().filter_map(praise).max_by_key(|(rank, _)| *rank).map(|(_, praise)| praise)
}
