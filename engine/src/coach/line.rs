//! A run of moves that shows what one move leads to.

use std::fmt;

use super::tactics::{Play, is_decided, play};
use crate::{Analyst, Pit, Position, Seat, Sowing, after_nodes};

/// Legal moves from a position. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    start: Position,
    pits: Vec<Pit>,
}

impl Line {
    /// The most plies that a learner is expected to follow, counting the move itself.
    pub const SHORT: usize = 6;

    /// `None` if there are no moves, or one is not legal.
    pub(super) fn new(start: Position, pits: Vec<Pit>) -> Option<Line> {
        let line = Line { start, pits };
        (!line.pits.is_empty() && line.plays().count() == line.pits.len()).then_some(line)
    }

    /// Reads the pits' numbers, as in `4615`.
    pub(super) fn parse(start: Position, text: &str) -> Option<Line> {
        let pit = |digit: char| Pit::new(digit.to_digit(10)?.into()).ok();
        Line::new(start, text.chars().map(pit).collect::<Option<_>>()?)
    }

    /// Goes on by `choose` for up to `plies` in all. A line that is no longer short ends once the game is decided.
    pub(super) fn extended(mut self, plies: usize, mut choose: impl FnMut(&Position) -> Option<Pit>) -> Line {
        let mut position = self.end();
        while self.pits.len() < plies && (self.pits.len() < Line::SHORT || !is_decided(&position)) {
            let Some((sowing, after)) = choose(&position).and_then(|pit| play(&position, pit)) else { break };
            self.pits.push(sowing.pit);
            position = after;
        }
        self
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn pits(&self) -> &[Pit] {
        &self.pits
    }

    /// Each sowing, and the position after it.
    pub fn plays(&self) -> impl Iterator<Item = Play> + '_ {
        self.pits.iter().scan(self.start, |position, &pit| Some((position.play(pit).ok()?, *position)))
    }

    pub(super) fn sowings(&self) -> impl Iterator<Item = Sowing> + '_ {
        self.plays().map(|(sowing, _)| sowing)
    }

    pub(super) fn end(&self) -> Position {
        self.plays().last().map_or(self.start, |(_, after)| after)
    }

    pub(super) fn cut(&self, plies: usize) -> Line {
        Line { start: self.start, pits: self.pits.iter().copied().take(plies.max(1)).collect() }
    }

    /// How many plies its first `turns` take. A free turn is part of the turn that earned it.
    pub(super) fn plies_in(&self, turns: usize) -> usize {
        let mut ends = (1..).zip(self.sowings()).filter(|(_, sowing)| !sowing.again);
        ends.nth(turns - 1).map_or(self.pits.len(), |(plies, _)| plies)
    }

    /// The mover's turn and the opponent's.
    pub(super) fn with_reply(&self) -> Line {
        self.cut(self.plies_in(2))
    }

    pub(super) fn captured(&self, by: Seat) -> u8 {
        self.sowings().filter(|sowing| sowing.seat == by).map(|sowing| sowing.captured()).sum()
    }

    /// The first of a seat's biggest captures, and how many plies it takes to get there.
    pub(super) fn biggest_capture(&self, by: Seat) -> Option<(usize, Sowing)> {
        let captures = (1..).zip(self.sowings()).filter(|(_, sowing)| sowing.seat == by && sowing.capture.is_some());
        captures.min_by_key(|(_, sowing)| std::cmp::Reverse(sowing.captured()))
    }

    /// The stones of the last row, if the game ends and they go to this seat.
    pub(super) fn swept(&self, to: Seat) -> u8 {
        self.sowings().filter_map(|sowing| sowing.sweep).find(|sweep| sweep.to == to).map_or(0, |sweep| sweep.stones)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pits.iter().try_for_each(|pit| pit.fmt(f))
    }
}

/// The best pit after a search of `nodes`. Of equal ones it is the one that a person would expect.
pub(super) fn best_pit(analyst: &mut Analyst, position: &Position, nodes: u64) -> Option<Pit> {
    let values = analyst.values(position, &after_nodes(nodes));
    plainest(position, values.iter().map(|value| (value.pit, value.margin)))
}

/// Of the pits with the best margin, the one that takes the most, or else earns a free turn.
pub(super) fn plainest(position: &Position, margins: impl Iterator<Item = (Pit, i8)>) -> Option<Pit> {
    let shows = |pit| play(position, pit).map(|(sowing, _)| (sowing.captured(), sowing.again));
    margins.max_by_key(|&(pit, margin)| (margin, shows(pit), pit)).map(|(pit, _)| pit)
}
