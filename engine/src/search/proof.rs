//! The exact search: null-window alpha-beta to the end of the game, asking "can the mover take this many stones?"

use arrayvec::ArrayVec;

use super::estimate::for_mover;
use super::{Entry, Search, Stopped};
use crate::evaluation::UNIT;
use crate::packed::{Board, Index, Move};
use crate::pages::prefetch;

/// Threads divide the work only at boards with this many stones beyond the endgame table. Smaller proofs end too soon.
const SHARED_HEIGHT: i32 = 6;
/// A move whose estimate falls short by less than this is still expected to succeed.
const TOLERATED_SHORTFALL: i32 = 16;

/// What is proven about a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: i32,
    pub most: i32,
}

impl Bounds {
    pub fn exact(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    /// The target to prove or refute next, if the share is probably `guess`.
    pub fn next_target(self, guess: i32) -> i32 {
        guess.clamp(self.least + 1, self.most)
    }

    /// Narrows the bounds by the `answer` of a search for `target`.
    pub fn narrow(&mut self, target: i32, answer: i32) {
        if answer >= target { self.least = self.least.max(answer) } else { self.most = self.most.min(answer) }
    }

    /// The bound that already proves or refutes `target`, if one does.
    fn answer(self, target: i32) -> Option<i32> {
        if self.least >= target { Some(self.least) } else { (self.most < target).then_some(self.most) }
    }

    /// Turns the next mover's bounds into the mover's.
    fn for_mover(self, after: &Move, stones: i32) -> Bounds {
        let (one, other) = (after.share(stones, self.least), after.share(stones, self.most));
        Bounds { least: one.min(other), most: one.max(other) }
    }
}

/// A move that has yet to be decided.
#[derive(Clone, Copy)]
struct Candidate {
    after: Move,
    key: u64,
    /// How far its estimate is above the target, in [`UNIT`]s.
    surplus: i32,
    score: i32,
}

/// The part of the progress bar that stands for a subtree.
#[derive(Clone, Copy)]
struct ProgressRange {
    from: f32,
    length: f32,
}

impl Search<'_> {
    /// What is already proven about the mover's share after a move from a board of `stones`.
    pub fn known_bounds(&self, after: &Move, stones: i32) -> Bounds {
        let next = match self.exact_share(after.board) {
            Some(share) => Bounds { least: share, most: share },
            None => self.stored_bounds(after.board, Index::KEYS.of(after.board)).0,
        };
        next.for_mover(after, stones)
    }

    /// Whether a move from a board of `stones` gets the mover `target` of them. The answer is a lower bound of the
    /// share if it reaches the target, and otherwise an upper bound.
    pub fn prove_move(&mut self, after: &Move, stones: i32, target: i32) -> Result<i32, Stopped> {
        if let Some(answer) = self.known_bounds(after, stones).answer(target) {
            return Ok(answer);
        }
        let candidate = Candidate { after: *after, key: Index::KEYS.of(after.board), surplus: 0, score: 0 };
        self.descend(&candidate, stones, target, ProgressRange { from: 0.0, length: 1.0 })
    }

    #[inline]
    fn descend(
        &mut self,
        candidate: &Candidate,
        stones: i32,
        target: i32,
        progress: ProgressRange,
    ) -> Result<i32, Stopped> {
        let Candidate { after, key, .. } = *candidate;
        let base = after.share(stones, 0);
        let target = if after.again { target - base } else { base - target + 1 };
        Ok(after.share(stones, self.prove(after.board, key, target, progress)?))
    }

    /// Returns the board's bounds from the hash table, and the entry's priority.
    #[inline]
    fn stored_bounds(&self, board: Board, key: u64) -> (Bounds, u32) {
        let entry = self.tables.proofs.get(key).unwrap_or(Entry(0));
        // Counting the upper bound down from all the stones makes a missing entry mean "nothing known".
        let (least, lost) = (entry.payload() as i32 & 63, entry.payload() as i32 >> 6);
        (Bounds { least, most: board.stones() - lost }, entry.priority())
    }

    fn prove(&mut self, board: Board, key: u64, target: i32, progress: ProgressRange) -> Result<i32, Stopped> {
        let (mut bounds, priority) = self.stored_bounds(board, key);
        if let Some(answer) = bounds.answer(target) {
            return Ok(answer);
        }
        let began = self.nodes;
        self.count_node()?;
        let answer = self.prove_by_moves(board, key, target, progress)?;
        bounds.narrow(target, answer);
        let payload = (board.stones() - bounds.most) << 6 | bounds.least;
        self.tables.proofs.put(Entry::new(key, priority.max((self.nodes - began).ilog2()), payload as u32));
        Ok(answer)
    }

    #[inline(always)]
    fn prove_by_moves(&mut self, board: Board, key: u64, target: i32, progress: ProgressRange) -> Result<i32, Stopped> {
        let (stones, moves) = (board.stones(), self.generator.moves(board));
        let mut best = 0;

        // Look up every move before searching any, and prefetch every entry before reading any.
        let mut endgames = ArrayVec::<_, 6>::new();
        let mut open = ArrayVec::<_, 6>::new();
        for after in moves {
            let gain = stones - after.board.stones();
            if after.board.is_over() {
                best = best.max(after.share(stones, self.generator.final_share(after.board)));
            } else if gain >= target {
                return Ok(gain);
            } else if let Some(share) = self.tables.endgame.share(after.board) {
                prefetch(share);
                endgames.push((after, share));
            } else {
                let key = Index::KEYS.of(after.board);
                self.tables.proofs.prefetch(key);
                open.push(Candidate { after, key, surplus: 0, score: 0 });
            }
        }
        // The evaluation's weights are in the cache, so it runs while the prefetches are in flight.
        let goal = target * UNIT - UNIT / 2;
        for Candidate { after, surplus, score, .. } in &mut open {
            *surplus = for_mover(after, stones, self.network.share(after.board)) - goal;
            *score = self.ordering.score(after, *surplus);
        }
        best = endgames.iter().fold(best, |best, (after, share)| best.max(after.share(stones, (**share).into())));
        if best >= target {
            return Ok(best);
        }
        open.retain(|Candidate { after, key, .. }| {
            let answer = self.stored_bounds(after.board, *key).0.for_mover(after, stones).answer(target);
            answer.inspect(|&answer| best = best.max(answer)).is_none()
        });
        if best >= target {
            return Ok(best);
        }

        if self.height(board) >= self.ordering.look_ahead_from && open.len() > 1 {
            self.look_ahead(&mut open, board, goal)?;
        }
        let Some(workers) = self.workers.filter(|_| self.height(board) >= SHARED_HEIGHT) else {
            // The first move usually decides, so selecting the best each time is faster than sorting.
            while best < target
                && let Some(at) = (0..open.len()).min_by_key(|&at| -open[at].score)
            {
                best = best.max(self.descend(&open.swap_remove(at), stones, target, progress)?);
            }
            return Ok(best);
        };

        open.sort_by_key(|candidate| -candidate.score);
        while !open.is_empty() && best < target {
            // All threads join on a move that should succeed. Moves that should all fail are divided among them.
            let should_succeed = open[0].surplus > -TOLERATED_SHORTFALL;
            let free = open.iter().position(|candidate| should_succeed || !workers.is_claimed(candidate.key));
            let part = progress.length / moves.len() as f32;
            let divided =
                ProgressRange { from: progress.from + part * (moves.len() - open.len()) as f32, length: part };
            let progress = if should_succeed { progress } else { divided };
            if progress.length > 1e-4 {
                workers.report_done(progress.from);
            }
            let candidate = open.remove(free.unwrap_or(0));
            workers.claim(candidate.key);
            best = best.max(self.descend(&candidate, stones, target, progress)?);
            workers.release(candidate.key);
            if let Some(answer) = self.stored_bounds(board, key).0.answer(target) {
                return Ok(answer);
            }
        }
        Ok(best)
    }

    /// Scores the moves again by a short search, which is deeper the larger their proofs are.
    #[inline(never)]
    fn look_ahead(&mut self, open: &mut [Candidate], board: Board, goal: i32) -> Result<(), Stopped> {
        let depth = 1 + (self.height(board) - self.ordering.look_ahead_from) / 2;
        let safe = self.ordering.safe_surplus;
        open.sort_by_key(|candidate| -candidate.score);
        for Candidate { after, surplus, score, .. } in open {
            let searched = self.estimate_move(after, board.stones(), depth, goal - safe / 2, goal + safe)? - goal;
            // The static estimate keeps some weight, because a move that looks good at once has the simpler proof.
            *surplus = (3 * searched + *surplus) / 4;
            *score = self.ordering.score(after, *surplus);
            if *surplus > safe {
                break;
            }
        }
        Ok(())
    }
}
