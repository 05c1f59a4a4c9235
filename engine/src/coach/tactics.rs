//! Finds the free turns and captures that are possible within one turn, by the rules alone.

use crate::{Hole, Pit, Position, Seat, Sowing};

/// The most sowings in a turn that are considered. A learner cannot be expected to see more.
const MOST_SOWINGS: u8 = 4;

/// A sowing, and the position after it.
pub(super) type Play = (Sowing, Position);

pub(super) fn play(position: &Position, pit: Pit) -> Option<Play> {
    position.successors().find(|(sowing, _)| sowing.pit == pit)
}

/// The last sowing of each turn that begins with `first`.
pub(super) fn turn_endings(first: Play) -> Vec<Play> {
    let (mut endings, mut open) = (Vec::new(), vec![first]);
    for _ in 0..MOST_SOWINGS {
        endings.extend(open.iter().filter(|(sowing, _)| !sowing.again));
        open = open.iter().filter(|(sowing, _)| sowing.again).flat_map(|(_, after)| after.successors()).collect();
    }
    endings
}

/// The captures that a turn can end in, if it begins with one of `firsts`.
pub(super) fn captures(firsts: impl IntoIterator<Item = Play>) -> impl Iterator<Item = Sowing> {
    firsts.into_iter().flat_map(turn_endings).map(|(sowing, _)| sowing).filter(|sowing| sowing.capture.is_some())
}

pub(super) fn biggest_capture(firsts: impl IntoIterator<Item = Play>) -> Option<Sowing> {
    captures(firsts).max_by_key(Sowing::captured)
}

/// The most that the side to move can capture in this turn.
pub(super) fn most_captured(position: &Position) -> u8 {
    biggest_capture(position.successors()).map_or(0, |sowing| sowing.captured())
}

/// The opposing pit that a capture empties.
pub(super) fn captured_pit(sowing: &Sowing) -> Option<Hole> {
    sowing.emptied().find(|hole| hole.owner() != sowing.seat)
}

pub(super) fn has_free_turn(position: &Position) -> bool {
    position.successors().any(|(sowing, _)| sowing.again)
}

/// The same board with the other side to move, which shows what that side threatens.
pub(super) fn with_turn_passed(position: &Position) -> Position {
    Position::new(position.variant(), position.rows(), position.stores(), !position.turn()).unwrap_or(*position)
}

pub(super) fn stones_in_play(position: &Position) -> u8 {
    position.rows().0.as_flattened().iter().sum()
}

/// Whether one side has won whatever follows.
pub(super) fn is_decided(position: &Position) -> bool {
    Seat::BOTH.into_iter().any(|seat| has_won(position, seat))
}

pub(super) fn has_won(position: &Position, seat: Seat) -> bool {
    position.store(seat) > position.store(!seat) + stones_in_play(position)
}

/// Whether `played` is a free turn that spoils the count of `other`, a free turn nearer the store.
pub(super) fn spoils((played, after): &Play, other: &Sowing) -> bool {
    let is_still_free = play(after, other.pit).is_some_and(|(sowing, _)| sowing.again);
    played.again && other.again && other.pit > played.pit && !is_still_free
}
