//! Depth-limited alpha-beta over the evaluation. Shares here are in [`UNIT`]s.

use arrayvec::ArrayVec;

use super::{Entry, Search, Stopped};
use crate::evaluation::UNIT;
use crate::packed::{Board, Index, Move};
use crate::pages::prefetch;

/// A move's depth is reduced by one ply for each gap of this size between its static estimate and the window.
const GAP_PER_PLY: i32 = UNIT;
/// A move's depth is also reduced by one ply if at least this many moves were tried before it.
const LATE_MOVE: usize = 2;

/// An estimate as the hash table stores it. The entry's priority is the depth of the search.
#[derive(Clone, Copy)]
struct StoredEstimate {
    share: i32,
    at_least: bool,
    at_most: bool,
    pit: u8,
}

impl StoredEstimate {
    fn pack(self) -> u32 {
        (self.share as u32) << 5 | u32::from(self.at_least) << 4 | u32::from(self.at_most) << 3 | u32::from(self.pit)
    }

    fn unpack(bits: u32) -> StoredEstimate {
        StoredEstimate {
            share: (bits >> 5) as i32,
            at_least: bits & 16 != 0,
            at_most: bits & 8 != 0,
            pit: bits as u8 & 7,
        }
    }
}

/// A move with its static estimate.
#[derive(Clone, Copy)]
struct ScoredMove {
    after: Move,
    share: i32,
}

/// Turns the next mover's estimate into the mover's.
pub(super) fn for_mover(after: &Move, stones: i32, next: i32) -> i32 {
    after.share(stones, 0) * UNIT + if after.again { next } else { -next }
}

impl Search<'_> {
    /// The mover's share after a move from a board of `stones`, without searching.
    #[inline]
    pub fn static_estimate(&self, after: &Move, stones: i32) -> i32 {
        let next = self.exact_share(after.board).map_or_else(|| self.network.share(after.board), |share| share * UNIT);
        for_mover(after, stones, next)
    }

    /// The mover's share after a move, searched `depth` plies further. Outside the window from `alpha` to `beta` it is
    /// only a bound.
    pub fn estimate_move(
        &mut self,
        after: &Move,
        stones: i32,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        if depth <= 0 || after.board.is_over() || self.height(after.board) <= 0 {
            return Ok(self.static_estimate(after, stones));
        }
        let base = for_mover(after, stones, 0);
        let (alpha, beta) = if after.again { (alpha - base, beta - base) } else { (base - beta, base - alpha) };
        Ok(for_mover(after, stones, self.estimate(after.board, depth, alpha, beta)?))
    }

    /// As [`Self::estimate_move`], but widens an aspiration window around `guess` until the share is inside it.
    pub fn estimate_near(&mut self, after: &Move, stones: i32, depth: i32, guess: i32) -> Result<i32, Stopped> {
        let (mut alpha, mut beta, mut step) = (guess - UNIT / 2, guess + UNIT / 2, UNIT);
        loop {
            match self.estimate_move(after, stones, depth, alpha, beta)? {
                share if share <= alpha => alpha = share - step,
                share if share >= beta => beta = share + step,
                share => return Ok(share),
            }
            step *= 2;
        }
    }

    fn estimate(&mut self, board: Board, depth: i32, mut alpha: i32, beta: i32) -> Result<i32, Stopped> {
        let stones = board.stones();
        if beta <= 0 || alpha >= stones * UNIT {
            return Ok(if beta <= 0 { 0 } else { stones * UNIT });
        }
        self.count_node()?;
        let key = Index::KEYS.of(board);
        let entry = self.tables.estimates.get(key);
        let stored = entry.map(|entry| StoredEstimate::unpack(entry.payload()));
        if let (Some(entry), Some(StoredEstimate { share, at_least, at_most, .. })) = (entry, stored)
            && entry.priority() as i32 >= depth
            && (at_least && (at_most || share >= beta) || at_most && share <= alpha)
        {
            return Ok(share);
        }

        let mut scored_moves = self.scored_moves(board);
        if let Some(at) =
            scored_moves.iter().position(|scored| stored.is_some_and(|stored| stored.pit == scored.after.pit))
        {
            scored_moves[..=at].rotate_right(1);
        }
        let (first_alpha, mut best, mut pit) = (alpha, -1, scored_moves[0].after.pit);
        for (tried, ScoredMove { after, share: static_share }) in scored_moves.iter().enumerate() {
            // A free turn is only part of a move, so it uses up no depth.
            let full = depth - i32::from(!after.again);
            // A move whose static estimate is far outside the window is first searched at a reduced depth.
            let surplus = (static_share - beta).max(alpha - static_share).max(0);
            let shallow = full - surplus / GAP_PER_PLY - i32::from(tried >= LATE_MOVE);
            let mut share = *static_share;
            if full > 0 {
                let mut is_decided = false;
                if tried > 0 || (shallow < full && beta - alpha == 1) {
                    if shallow > 0 {
                        share = self.estimate_move(after, stones, shallow, alpha, alpha + 1)?;
                    }
                    is_decided = if share <= alpha {
                        *static_share <= alpha || shallow == full
                    } else {
                        share >= beta && (*static_share >= beta || shallow == full)
                    };
                }
                if !is_decided {
                    share = self.estimate_move(after, stones, full, alpha, beta)?;
                }
            }
            best = best.max(share);
            if share > alpha {
                (alpha, pit) = (share, after.pit);
            }
            if alpha >= beta {
                break;
            }
        }
        let stored = StoredEstimate { share: best, at_least: best > first_alpha, at_most: best < beta, pit };
        self.tables.estimates.put(Entry::new(key, depth as u32, stored.pack()));
        Ok(best)
    }

    /// Returns the legal moves, with the best static estimate first.
    #[inline]
    fn scored_moves(&self, board: Board) -> ArrayVec<ScoredMove, 6> {
        let moves = self.generator.moves(board);
        for after in moves {
            match self.tables.endgame.share(after.board) {
                Some(share) => prefetch(share),
                None => self.tables.estimates.prefetch(Index::KEYS.of(after.board)),
            }
        }
        let score = |after| ScoredMove { after, share: self.static_estimate(&after, board.stones()) };
        let mut scored_moves: ArrayVec<_, 6> = moves.map(score).collect();
        scored_moves.sort_by_key(|scored| -scored.share);
        scored_moves
    }
}
