//! A fixed-depth alpha-beta search whose only evaluation is the difference between the stores.
//!
//! The Hard bot plays by it, and Master uses it to predict an opponent's mistakes.

use arrayvec::ArrayVec;

use crate::packed::{Board, Move, MoveGenerator};

/// `stop` is called at nodes with this much depth left, which is about as often as the other searches call it.
const POLLED_PLIES: u8 = 6;
/// With less depth left than this, sorting the moves costs more than it saves.
const SORTED_PLIES: u8 = 3;
const INFINITE_LEAD: i32 = 99;

pub(crate) struct StoreSearch<'a> {
    pub generator: &'a MoveGenerator,
    pub stop: &'a dyn Fn() -> bool,
}

impl StoreSearch<'_> {
    /// The moves that give the best lead in the stores after `plies`; `None` if it is stopped first.
    pub fn best_moves(&self, board: Board, plies: u8) -> Option<ArrayVec<Move, 6>> {
        let (mut best, mut best_moves) = (-INFINITE_LEAD, ArrayVec::new());
        for after in self.sorted_moves(board) {
            let lead = self.lead_after(board, after, plies - 1, best - 1, INFINITE_LEAD)?;
            if lead > best {
                best = lead;
                best_moves.clear();
            }
            best_moves.extend((lead == best).then_some(after));
        }
        Some(best_moves)
    }

    /// How many more stones the mover stores than the opponent, from this move until `plies` after it.
    #[inline]
    fn lead_after(&self, before: Board, after: Move, plies: u8, alpha: i32, beta: i32) -> Option<i32> {
        let (board, gain) = (after.board, before.stones() - after.board.stones());
        Some(if board.is_over() {
            2 * after.share(before.stones(), self.generator.final_share(board)) - before.stones()
        } else if plies == 0 {
            gain
        } else if after.again {
            gain + self.lead(board, plies, alpha - gain, beta - gain)?
        } else {
            gain - self.lead(board, plies, gain - beta, gain - alpha)?
        })
    }

    fn lead(&self, board: Board, plies: u8, mut alpha: i32, beta: i32) -> Option<i32> {
        if plies == POLLED_PLIES && (self.stop)() {
            return None;
        }
        let mut best_of = |moves: &mut dyn Iterator<Item = Move>| {
            while let Some(after) = moves.next().filter(|_| alpha < beta) {
                alpha = alpha.max(self.lead_after(board, after, plies - 1, alpha, beta)?);
            }
            Some(alpha)
        };
        if plies < SORTED_PLIES {
            best_of(&mut self.generator.moves(board))
        } else {
            best_of(&mut self.sorted_moves(board).into_iter())
        }
    }

    /// Returns the legal moves, with free turns first and then the biggest captures.
    fn sorted_moves(&self, board: Board) -> ArrayVec<Move, 6> {
        let mut moves: ArrayVec<_, 6> = self.generator.moves(board).collect();
        moves.sort_by_key(|after| (!after.again, after.board.stones()));
        moves
    }
}
