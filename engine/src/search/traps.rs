//! Scores how hard a move is to answer. Master uses this to choose between moves that are equal under best play.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::{Search, Stopped};
use crate::evaluation::UNIT;
use crate::packed::{Board, Move};
use crate::store_search::StoreSearch;

/// The search depths of the simulated opponents.
const OPPONENT_DEPTHS: RangeInclusive<u8> = 5..=10;
/// The depth of the search that tells a good reply from a bad one.
const DEPTH: i32 = 4;
/// A blunder counts as no more than this many stones: the chance of a mistake matters more than its size.
const WORST_LOSS: i32 = 2;

/// A move's points: for each stone that the simulated opponents lose on average, for the fraction of replies that are
/// wrong, and for each stone left in play, since a long game gives more chances.
const PER_LOSS: i32 = 360;
const ALL_WRONG: i32 = 500;
const PER_STONE: i32 = 50;

impl Search<'_> {
    /// Scores a move by how likely an imperfect opponent is to answer it wrongly.
    pub fn traps(&mut self, after: &Move) -> Result<i32, Stopped> {
        let board = after.board;
        if board.is_over() {
            return Ok(0);
        }
        let losses = self.losses(board)?;
        if after.again {
            let mut best_moves = losses.iter().filter(|(_, loss)| *loss == 0);
            return best_moves.try_fold(0, |most, (next, _)| Ok(most.max(self.traps(next)?)));
        }
        let wrong = losses.iter().filter(|(_, loss)| *loss > 0).count() as i32;
        let mut points = PER_STONE * board.stones() + ALL_WRONG * wrong / losses.len() as i32;
        if wrong > 0 {
            let opponent = StoreSearch { generator: self.generator, stop: self.stop };
            for plies in OPPONENT_DEPTHS {
                let best_moves = opponent.best_moves(board, plies).ok_or(Stopped)?;
                let chosen = losses.iter().filter(|(reply, _)| best_moves.contains(reply));
                let lost: i32 = chosen.map(|(_, loss)| WORST_LOSS.min(*loss)).sum();
                points += PER_LOSS * lost / (best_moves.len() * OPPONENT_DEPTHS.len()) as i32;
            }
        }
        Ok(points)
    }

    /// Each move, and about how many stones worse it is than the best.
    fn losses(&mut self, board: Board) -> Result<ArrayVec<(Move, i32), 6>, Stopped> {
        let (stones, mut shares) = (board.stones(), ArrayVec::<_, 6>::new());
        for next in self.generator.moves(board) {
            shares.push((next, self.estimate_near(&next, stones, DEPTH, self.static_estimate(&next, stones))?));
        }
        let best = shares.iter().map(|(_, share)| *share).max().unwrap_or(0);
        Ok(shares.into_iter().map(|(next, share)| (next, (best - share + UNIT / 2) / UNIT)).collect())
    }
}
