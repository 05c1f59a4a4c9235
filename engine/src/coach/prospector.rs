//! Finding puzzles in games that the bots play out.

use rand::{Rng, RngExt};

use super::tactics::{has_won, is_decided, play, stones_in_play};
use super::{Puzzle, PuzzlePly};
use crate::{Analyst, Goal, Position, Seat, Variant, bots};

/// The stones in play at a puzzle's start. Fewer make a dull puzzle, and more make a slow proof.
const STONES: std::ops::RangeInclusive<u8> = 10..=26;
/// With fewer pits to choose from at the start, guessing does as well as thinking.
const LEAST_CHOICES: usize = 3;
const MOST_PLIES: usize = 11;

/// Finds puzzles.
pub struct Prospector {
    variant: Variant,
    analyst: Analyst,
}

impl Prospector {
    pub fn new(variant: Variant, analyst: Analyst) -> Prospector {
        Prospector { variant, analyst }
    }

    /// Plays a game much as two learners would, and returns its puzzles, earliest first. They may overlap.
    pub fn play_game(&mut self, rng: &mut impl Rng) -> Vec<Puzzle> {
        candidates(self.variant, rng).iter().filter_map(|position| self.puzzle(position)).collect()
    }

    /// The puzzle that the side to move has here, if it has one winning line.
    pub fn puzzle(&mut self, position: &Position) -> Option<Puzzle> {
        let start = Position::parse(self.variant, &position.to_string()).ok()?;
        if is_decided(&start) {
            return None;
        }
        Puzzle::new(self.line(&start, MOST_PLIES)?)
    }

    fn line(&mut self, before: &Position, plies: usize) -> Option<Vec<PuzzlePly>> {
        if has_won(before, Seat::Zero) {
            return Some(Vec::new());
        }
        let plies = plies.checked_sub(1)?;
        let mut values = self.analyst.solve(before, Goal::AllBest, &|| false)?;
        let (best, mut margins) = (values.first()?.at_least, Vec::new());
        if before.turn() == Seat::Zero {
            // Most positions are rejected here, before the slower proof of every pit.
            if values.iter().filter(|value| value.at_least > 0).count() != 1 {
                return None;
            }
            values = self.analyst.solve(before, Goal::EveryPit, &|| false)?;
            if values.iter().filter(|value| value.margin > 0).count() != 1 {
                return None;
            }
            margins = before.legal().filter_map(|pit| Some(values.iter().find(|it| it.pit == pit)?.margin)).collect();
        }
        // Sorting by pit makes the choice among equal defences independent of the search's order.
        values.sort_by_key(|value| value.pit);
        values.iter().filter(|value| value.at_least == best).find_map(|value| {
            let (sowing, after) = play(before, value.pit)?;
            let first = PuzzlePly { before: *before, sowing, after, margins: margins.clone() };
            Some([first].into_iter().chain(self.line(&after, plies)?).collect())
        })
    }
}

/// Plays a game much as two learners would, and returns the positions that are worth searching for a puzzle.
pub(super) fn candidates(variant: Variant, rng: &mut impl Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let pit = if rng.random_ratio(1, 4) { bots::easy(position, rng) } else { bots::greedy(position, rng) };
        Some(play(position, pit?)?.1)
    };
    let game = std::iter::successors(Some(Position::start(variant, Seat::Zero)), next);
    game.filter(|it| STONES.contains(&stones_in_play(it)) && it.legal().count() >= LEAST_CHOICES).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    #[test]
    fn a_position_is_a_puzzle_only_if_one_pit_alone_wins() {
        let mut prospector = Prospector::new(Variant::Kalah, Engine::new().analyst(Variant::Kalah));
        let mut line = |text| prospector.puzzle(&Position::parse(Variant::Kalah, text).unwrap());
        let capture = line("1,0,0,0,0,3,20/0,0,0,0,4,1,19").unwrap();
        assert_eq!((capture.line.len(), capture.line[0].sowing.captured()), (1, 5));
        assert_eq!(line("1,0,0,0,0,3,24/0,0,0,0,4,1,15"), None, "both pits win");
        assert_eq!(line("1,0,0,0,0,3,15/0,0,0,0,4,1,24"), None, "neither does");
    }
}
