//! A bot that errs as a learner does. It always plays the move that looks best to it, but it may not have seen right.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::evaluation::{Network, UNIT};
use crate::packed::{Board, Move, MoveGenerator, Row};
use crate::{Pit, Position};

/// Anyone can see where this many stones end, without counting.
const AT_A_GLANCE: u8 = 2;
/// What a free turn seems to be worth where the learner looks no further.
const FREE_TURN: i32 = 3 * UNIT;
const INFINITE_LEAD: i32 = 999 * UNIT;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Learner {
    /// How far it looks ahead, its own move included.
    pub plies: u8,
    /// The chance, in percent, that it overlooks a move.
    pub overlooks: u8,
    /// The chance, in percent for each stone past [`AT_A_GLANCE`], that it counts a sowing one too long or too short.
    pub miscounts: u8,
    /// If it also judges the stones still in play, as Master does: by how many stones its judgement may be off.
    pub misjudges: Option<u8>,
}

impl Learner {
    pub fn choose(self, position: &Position, rng: &mut dyn Rng) -> Option<Pit> {
        let (variant, board) = (position.variant(), Board::of(position));
        let network = Network::of(variant);
        let mut thought = Thought { learner: self, generator: MoveGenerator::of(variant), network, rng };
        let mut moves = thought.noticed_moves(board);
        moves.shuffle(thought.rng);
        let (mut best, mut choice) = (-INFINITE_LEAD, None);
        for after in moves {
            let lead = thought.lead_after(board, after, self.plies - 1, best, INFINITE_LEAD);
            if lead > best {
                (best, choice) = (lead, Some(after.pit()));
            }
        }
        choice
    }
}

/// An alpha-beta search of the game as a learner imagines it. Leads are in [`UNIT`]s.
struct Thought<'a> {
    learner: Learner,
    generator: &'static MoveGenerator,
    network: &'static Network,
    rng: &'a mut dyn Rng,
}

impl Thought<'_> {
    /// How many more stones the mover expects to store than the opponent, from this move until `plies` after it.
    fn lead_after(&mut self, before: Board, after: Move, plies: u8, alpha: i32, beta: i32) -> i32 {
        let (before, after) = self.miscounted(before, after.pit).unwrap_or((before, after));
        let (board, gain) = (after.board, (before.stones() - after.board.stones()) * UNIT);
        if board.is_over() {
            (2 * after.share(before.stones(), self.generator.final_share(board)) - before.stones()) * UNIT
        } else if plies == 0 {
            gain + self.promise(after)
        } else if after.again {
            gain + self.lead(board, plies, alpha - gain, beta - gain)
        } else {
            gain - self.lead(board, plies, gain - beta, gain - alpha)
        }
    }

    fn lead(&mut self, board: Board, plies: u8, mut alpha: i32, beta: i32) -> i32 {
        for after in self.noticed_moves(board) {
            alpha = alpha.max(self.lead_after(board, after, plies - 1, alpha, beta));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    /// The lead that the board after a move seems to hold for whoever made it.
    fn promise(&mut self, after: Move) -> i32 {
        let Some(error) = self.learner.misjudges.map(|stones| i32::from(stones) * UNIT) else {
            // Of two free turns, the one nearer the store comes first.
            return if after.again { FREE_TURN + i32::from(after.pit) } else { 0 };
        };
        let lead = 2 * self.network.share(after.board) - after.board.stones() * UNIT;
        self.rng.random_range(-error..=error) + if after.again { lead } else { -lead }
    }

    /// The moves that it thinks of: always at least one.
    fn noticed_moves(&mut self, board: Board) -> ArrayVec<Move, 6> {
        let all: ArrayVec<_, 6> = self.generator.moves(board).collect();
        let mut noticed = all.clone();
        noticed.retain(|_| !self.happens(self.learner.overlooks.into()));
        if noticed.is_empty() {
            noticed.extend(all.choose(self.rng).copied());
        }
        noticed
    }

    /// If it miscounts this pit: the board that it believes it sees, and the move on that board.
    fn miscounted(&mut self, board: Board, pit: u8) -> Option<(Board, Move)> {
        let mut pits = board.mover.pits();
        let stones = &mut pits[usize::from(pit)];
        if !self.happens(u32::from(self.learner.miscounts) * u32::from(stones.saturating_sub(AT_A_GLANCE))) {
            return None;
        }
        *stones = if self.rng.random() { *stones + 1 } else { *stones - 1 };
        let believed = Board { mover: Row::new(pits), ..board };
        Some((believed, self.generator.moves(believed).find(|after| after.pit == pit)?))
    }

    fn happens(&mut self, percent: u32) -> bool {
        percent > 0 && self.rng.random_range(0..100) < percent
    }
}
