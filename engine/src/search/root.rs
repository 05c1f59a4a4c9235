//! The root of a search: the legal moves of the position, what is known of each, and what to search next.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

use super::{Bounds, Search, Stopped};
use crate::evaluation::UNIT;
use crate::packed::{Board, Move};
use crate::{Pit, Position};

/// Estimates closer than this are taken to be equal.
const TIE: i32 = UNIT / 4;
/// Each of the equally good moves gets up to this many random points, added to its points for traps.
const TIE_BREAK_POINTS: i32 = 150;

/// How much a search must prove. Each goal includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The value of the position, and one pit that gets it.
    OneBest,
    /// Every pit that gets it.
    AllBest,
    /// The value of every pit.
    EveryPit,
}

/// What is known about playing one pit, as margins: the mover's final store minus the opponent's, under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PitValue {
    pub pit: Pit,
    /// Exact if [`PitValue::is_proven`], and otherwise an estimate within the bounds.
    pub margin: i8,
    /// A proven lower bound.
    pub at_least: i8,
    /// A proven upper bound.
    pub at_most: i8,
}

impl PitValue {
    pub fn is_proven(&self) -> bool {
        self.at_least == self.at_most
    }
}

pub(crate) struct RootMove {
    pub after: Move,
    pub bounds: Bounds,
    estimate: i32,
    /// Whether the estimate is only an upper bound, as it is for a move that was seen not to be best.
    is_upper_bound: bool,
    traps: Option<i32>,
}

pub(crate) struct Root {
    pub board: Board,
    /// The legal moves, with the best estimate first.
    pub moves: ArrayVec<RootMove, 6>,
    /// How many plies the estimates have looked beyond each move.
    pub depth: i32,
    /// The margin if the mover took none of the stones in play.
    worst_margin: i32,
}

impl RootMove {
    /// The estimate, clamped to the proven bounds.
    fn best_guess(&self) -> i32 {
        self.estimate.clamp(self.bounds.least * UNIT, self.bounds.most * UNIT)
    }

    fn best_guess_stones(&self) -> i32 {
        (self.best_guess() + UNIT / 2) / UNIT
    }
}

impl Root {
    pub const MAX_DEPTH: i32 = 60;

    pub fn new(position: &Position, search: &Search) -> Root {
        assert_eq!(position.variant(), search.tables.variant, "the position is under other rules");
        let (board, turn) = (Board::of(position), position.turn());
        let stones = board.stones();
        let candidate = |after| RootMove {
            after,
            bounds: search.known_bounds(&after, stones),
            estimate: search.static_estimate(&after, stones),
            is_upper_bound: false,
            traps: None,
        };
        let worst_margin = i32::from(position.store(turn)) - i32::from(position.store(!turn)) - stones;
        let mut root =
            Root { board, moves: search.generator.moves(board).map(candidate).collect(), depth: 0, worst_margin };
        root.sort();
        root
    }

    fn sort(&mut self) {
        self.moves.sort_by_key(|candidate| -candidate.best_guess());
    }

    pub fn margin(&self, share: i32) -> i8 {
        (self.worst_margin + 2 * share) as i8
    }

    /// Narrows a pit's bounds to margins that were proven elsewhere, as in the opening book.
    pub fn set_proven_margins(&mut self, pit: Pit, at_least: i8, at_most: i8) {
        let [least, most] = [at_least, at_most].map(|margin| (i32::from(margin) - self.worst_margin) / 2);
        for candidate in self.moves.iter_mut().filter(|candidate| candidate.after.pit() == pit) {
            candidate.bounds =
                Bounds { least: least.max(candidate.bounds.least), most: most.min(candidate.bounds.most) };
        }
        self.sort();
    }

    /// Returns what is known of each legal pit, best first.
    pub fn values(&self) -> Vec<PitValue> {
        let value = |candidate: &RootMove| PitValue {
            pit: candidate.after.pit(),
            margin: self.margin(candidate.best_guess_stones()),
            at_least: self.margin(candidate.bounds.least),
            at_most: self.margin(candidate.bounds.most),
        };
        let mut moves: Vec<_> = self.moves.iter().collect();
        moves.sort_by_key(|candidate| (-candidate.best_guess(), -candidate.bounds.least));
        moves.into_iter().map(value).collect()
    }

    /// The indexes of the moves that are best, as far as is known. A proven value outranks an equal estimate.
    fn equal_best(&self) -> ArrayVec<usize, 6> {
        let best_proven = self.moves.iter().map(|candidate| candidate.bounds.least).max().unwrap_or(0);
        let measured = self.moves.iter().filter(|candidate| !candidate.is_upper_bound);
        let enough = measured.map(RootMove::best_guess).max().unwrap_or(0) - TIE;
        let is_equal = |candidate: &RootMove| {
            if best_proven * UNIT >= enough {
                candidate.bounds.least == best_proven
            } else {
                !candidate.is_upper_bound && candidate.best_guess() >= enough
            }
        };
        (0..self.moves.len()).filter(|&at| is_equal(&self.moves[at])).collect()
    }

    /// Unless the mover is winning anyway, scores each of the equally good moves by how hard it is to answer.
    pub fn score_traps(&mut self, search: &mut Search) -> Result<(), Stopped> {
        let equal_best = self.equal_best();
        if equal_best.len() > 1 && self.margin(self.moves[equal_best[0]].best_guess_stones()) <= 0 {
            for at in equal_best {
                let candidate = &mut self.moves[at];
                candidate.traps = Some(candidate.traps.map_or_else(|| search.traps(&candidate.after), Ok)?);
            }
        }
        Ok(())
    }

    /// The pit to play.
    pub fn choice(&self, rng: &mut impl Rng) -> Option<Pit> {
        let equal_best = self.equal_best().into_iter().map(|at| &self.moves[at]);
        let drawn = equal_best.map(|candidate| {
            (candidate.traps.unwrap_or(0) + rng.random_range(0..TIE_BREAK_POINTS), candidate.after.pit())
        });
        drawn.max().map(|(_, pit)| pit)
    }

    /// Estimates one ply deeper. Short of [`Goal::EveryPit`], a move is only searched until it is seen not to be best.
    pub fn deepen(&mut self, search: &mut Search, goal: Goal) -> Result<(), Stopped> {
        let (stones, depth) = (self.board.stones(), self.depth + 1);
        for at in 0..self.moves.len() {
            let (best, candidate) = (self.moves[0].best_guess(), &mut self.moves[at]);
            if candidate.bounds.exact().is_some() {
                continue;
            }
            let mut guess = candidate.estimate;
            if at > 0 && goal < Goal::EveryPit {
                let enough = if goal == Goal::AllBest { best - TIE } else { best + 1 };
                guess = search.estimate_move(&candidate.after, stones, depth, enough - 1, enough)?;
                if guess < enough {
                    (candidate.estimate, candidate.is_upper_bound) = (guess, true);
                    continue;
                }
            }
            (candidate.estimate, candidate.is_upper_bound) =
                (search.estimate_near(&candidate.after, stones, depth, guess)?, false);
            if candidate.best_guess() > best {
                self.moves[..=at].rotate_right(1);
            }
        }
        self.sort();
        self.depth = depth;
        Ok(())
    }

    /// The index of the move and the target to prove or refute next; `None` once the goal is reached.
    pub fn next_proof(&self, goal: Goal) -> Option<(usize, i32)> {
        let best = self.moves.iter().map(|candidate| candidate.bounds.least).max()?;
        let ask = |lowest: i32| {
            let is_open =
                |(_, candidate): &(_, &RootMove)| candidate.bounds.most >= lowest && candidate.bounds.exact().is_none();
            let (at, candidate) =
                self.moves.iter().enumerate().filter(is_open).min_by_key(|(_, candidate)| -candidate.best_guess())?;
            Some((at, candidate.bounds.next_target(candidate.best_guess_stones().max(lowest))))
        };
        let stages = [(Goal::OneBest, best + 1), (Goal::AllBest, best), (Goal::EveryPit, 0)];
        stages.into_iter().filter(|(stage, _)| *stage <= goal).find_map(|(_, lowest)| ask(lowest))
    }

    pub fn prove(&mut self, search: &mut Search, goal: Goal) -> Result<(), Stopped> {
        while let Some((at, target)) = self.next_proof(goal) {
            let candidate = &mut self.moves[at];
            candidate.bounds.narrow(target, search.prove_move(&candidate.after, self.board.stones(), target)?);
        }
        Ok(())
    }
}
