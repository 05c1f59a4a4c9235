//! Which move a proof tries first. Any move that reaches the target will do, so the best is the one with the smallest
//! proof: likely to work, but also quick to take stones out of play, and leaving few replies.

use crate::Variant;
use crate::packed::Move;

/// The weight of each feature of a move, in the units of an estimate. They are tuned to minimise the nodes searched on
/// sets of positions.
pub(super) struct MoveOrdering {
    /// This and `shortfall` are in quarters of a unit, for each unit by which the move's estimate is above or below the
    /// target.
    surplus: i32,
    shortfall: i32,
    stone_taken: i32,
    reply: i32,
    free_turn: i32,
    /// This and `other_pit` are multiplied by the index of the pit played, for a free turn and for any other move.
    free_turn_pit: i32,
    other_pit: i32,
    opposing_stone: i32,
    /// The weight of each stone left in the mover's pit 6, and in the opponent's.
    last_pit: [i32; 2],
    /// From this [height](super::Search::height), a proof is large enough that ordering its moves by a short search
    /// saves time.
    pub look_ahead_from: i32,
    /// The short search stops at the first move whose estimate is this far above the target.
    pub safe_surplus: i32,
}

const MANGALA: MoveOrdering = MoveOrdering {
    surplus: 2,
    shortfall: 4,
    stone_taken: 20,
    reply: -16,
    free_turn: -48,
    free_turn_pit: 6,
    other_pit: 0,
    opposing_stone: 0,
    last_pit: [-4, -4],
    look_ahead_from: 10,
    safe_surplus: 64,
};

const KALAH: MoveOrdering = MoveOrdering {
    surplus: 4,
    shortfall: 6,
    stone_taken: 50,
    reply: -8,
    free_turn: 64,
    free_turn_pit: 12,
    other_pit: 6,
    opposing_stone: 4,
    last_pit: [0, -4],
    look_ahead_from: 18,
    safe_surplus: 192,
};

impl MoveOrdering {
    pub fn of(variant: Variant) -> &'static MoveOrdering {
        if variant == Variant::Mangala { &MANGALA } else { &KALAH }
    }

    /// Scores a move against the others of its board; the highest is tried first. `surplus` is how far the move's
    /// estimate is above the target.
    #[inline]
    pub fn score(&self, after: &Move, surplus: i32) -> i32 {
        let pit = i32::from(after.pit);
        let (board, turn) = if after.again {
            (after.board, self.free_turn + self.free_turn_pit * pit)
        } else {
            let replies = after.board.mover.occupied().count_ones() as i32;
            (after.board.flipped(), self.reply * replies + self.other_pit * pit)
        };
        surplus * if surplus > 0 { self.surplus } else { self.shortfall } / 4
            + turn
            + self.opposing_stone * board.opponent.stones()
            + self.last_pit[0] * i32::from(board.mover.pits()[5])
            + self.last_pit[1] * i32::from(board.opponent.pits()[5])
            - self.stone_taken * board.stones()
    }
}
