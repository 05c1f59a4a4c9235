//! A puzzle, and the ones that come with the engine.
//!
//! In `data/VARIANT.puzzles` each is a line: the position, then a word a ply. The opponent's is a pit. The solver's is
//! a pit, a colon, and the proven margin of each legal pit in order, as in `5:-4,0,2`.

use std::fmt;
use std::sync::LazyLock;

use twox_hash::XxHash3_64;

use super::{Difficulty, Theme};
use crate::{Pit, Position, Seat, Sowing, Variant};

/// Seat 0 is to move and win. At each of its plies exactly one pit wins, until the game ends or it can't be caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub line: Vec<PuzzlePly>,
    pub theme: Theme,
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzlePly {
    pub before: Position,
    pub sowing: Sowing,
    pub after: Position,
    /// The margin of each legal pit, in the pits' order. Empty for the opponent's plies, which are a best defence.
    pub margins: Vec<i8>,
}

static COLLECTIONS: [LazyLock<Vec<Puzzle>>; 2] = [
    LazyLock::new(|| read(Variant::Mangala, include_str!("../../data/mangala.puzzles"))),
    LazyLock::new(|| read(Variant::Kalah, include_str!("../../data/kalah.puzzles"))),
];

fn read(variant: Variant, file: &str) -> Vec<Puzzle> {
    file.lines().filter_map(|line| Puzzle::parse(variant, line)).collect()
}

pub(super) fn id_of(start: &Position) -> u32 {
    XxHash3_64::oneshot(&[start.rows().0.as_flattened(), &start.stores().0].concat()) as u32
}

impl Puzzle {
    pub(super) fn new(line: Vec<PuzzlePly>) -> Option<Puzzle> {
        Some(Puzzle { theme: Theme::of(&line)?, difficulty: Difficulty::of(&line), line })
    }

    /// By theme, then difficulty. Strict Kalah has none.
    pub fn all(variant: Variant) -> &'static [Puzzle] {
        match variant {
            Variant::Mangala => &COLLECTIONS[0],
            Variant::Kalah => &COLLECTIONS[1],
            Variant::KalahStrict => &[],
        }
    }

    /// The puzzle for a day, counted from any epoch. It cycles through all puzzles but the easy ones before any
    /// repeats.
    pub fn of_day(variant: Variant, day: u64) -> Option<&'static Puzzle> {
        let mut fit: Vec<_> = Puzzle::all(variant).iter().filter(|it| it.difficulty > Difficulty::Easy).collect();
        fit.sort_by_key(|puzzle| puzzle.id());
        fit.get(day.checked_rem(fit.len() as u64)? as usize).copied()
    }

    pub fn start(&self) -> &Position {
        &self.line[0].before
    }

    /// A hash of the starting position, so that it stays the same when the collection is regenerated.
    pub fn id(&self) -> u32 {
        id_of(self.start())
    }

    fn parse(variant: Variant, text: &str) -> Option<Puzzle> {
        let mut words = text.split(' ');
        let mut position = Position::parse(variant, words.next()?).ok()?;
        let ply = |word: &str| {
            let (before, mut numbers) = (position, word.split([':', ',']).map(|number| number.parse::<i8>().ok()));
            let sowing = position.play(Pit::new(numbers.next()??.into()).ok()?).ok()?;
            Some(PuzzlePly { before, sowing, after: position, margins: numbers.collect::<Option<_>>()? })
        };
        Puzzle::new(words.map(ply).collect::<Option<_>>()?)
    }
}

impl PuzzlePly {
    /// Whether it is the solver's, rather than a reply.
    pub fn is_own(&self) -> bool {
        self.sowing.seat == Seat::Zero
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        for ply in &self.line {
            write!(f, " {}", ply.sowing.pit)?;
            for (at, margin) in ply.margins.iter().enumerate() {
                write!(f, "{}{margin}", if at == 0 { ':' } else { ',' })?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Engine, Goal};

    const FILES: [(Variant, &str); 2] = [
        (Variant::Mangala, include_str!("../../data/mangala.puzzles")),
        (Variant::Kalah, include_str!("../../data/kalah.puzzles")),
    ];

    #[test]
    fn there_are_hundreds_in_order_and_each_line_is_the_only_win_and_ends_won() {
        for (variant, file) in FILES {
            let puzzles = Puzzle::all(variant);
            assert_eq!(puzzles.iter().map(Puzzle::to_string).collect::<Vec<_>>(), file.lines().collect::<Vec<_>>());
            assert!(puzzles.len() >= 300 && puzzles.is_sorted_by_key(|puzzle| (puzzle.theme, puzzle.difficulty)));
            assert_eq!(puzzles.iter().map(Puzzle::id).collect::<HashSet<_>>().len(), puzzles.len());
            for puzzle in puzzles {
                assert!(puzzle.line.last().unwrap().after.store(Seat::Zero) > 24, "{puzzle}");
                for ply in puzzle.line.iter().filter(|ply| ply.is_own()) {
                    let winners = ply.before.legal().zip(&ply.margins).filter(|(_, margin)| **margin > 0);
                    assert_eq!(winners.map(|(pit, _)| pit).collect::<Vec<_>>(), [ply.sowing.pit], "{puzzle}");
                }
            }
        }
    }

    /// This runs without the endgame tables that were used to find the puzzles.
    #[test]
    fn the_solver_proves_a_seeded_sample_again() {
        for (variant, _) in FILES {
            let mut analyst = Engine::new().analyst(variant);
            for puzzle in Puzzle::all(variant).sample(&mut StdRng::seed_from_u64(48), 20) {
                for ply in puzzle.line.iter().rev() {
                    let mut values = analyst.solve(&ply.before, Goal::EveryPit, &|| false).unwrap();
                    let played = values.iter().find(|value| value.pit == ply.sowing.pit).unwrap();
                    assert_eq!(played.margin, values[0].margin, "{puzzle}");
                    values.sort_by_key(|value| value.pit);
                    let margins: Vec<_> = values.iter().map(|value| value.margin).collect();
                    assert!(!ply.is_own() || margins == ply.margins, "{puzzle}: {margins:?}");
                }
            }
        }
    }

    #[test]
    fn half_a_year_of_daily_puzzles_has_no_repeat() {
        let ids = (20_000..20_183).map(|day| Puzzle::of_day(Variant::Kalah, day).unwrap().id());
        assert_eq!(ids.collect::<HashSet<_>>().len(), 183);
        assert_eq!(Puzzle::of_day(Variant::KalahStrict, 0), None);
    }
}
