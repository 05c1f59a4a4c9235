use std::array::from_fn;
use std::sync::OnceLock;

use super::{Board, Moves, portable};
use crate::{ByVariant, Hole, Pit, Seat, Sowing, Variant};

/// The precomputed effect on a packed board of sowing a given number of stones from a given pit, before any capture.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Plan {
    /// Added to each byte, wrapping.
    pub change: [u8; 16],
    /// All ones in the byte where the last stone falls. Byte 6 stands for the mover's store.
    pub last: [u8; 16],
}

/// Generates the moves of packed boards under one rule set.
pub(crate) struct MoveGenerator {
    pub(super) variant: Variant,
    plans: [[Plan; 64]; 6],
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Plan {
    fn new(variant: Variant, pit: Pit, stones: u8) -> Plan {
        let byte = |hole: Hole| hole.index() + usize::from(hole.owner() == Seat::One);
        let mut plan = Plan::default();
        plan.change[pit.index()] = stones.wrapping_neg();
        for hole in Sowing::lift(variant, Seat::Zero, pit, stones).path() {
            plan.change[byte(hole)] = plan.change[byte(hole)].wrapping_add(1);
            plan.last = from_fn(|at| if at == byte(hole) { 0xFF } else { 0 });
        }
        plan
    }
}

impl MoveGenerator {
    pub fn of(variant: Variant) -> &'static MoveGenerator {
        static GENERATORS: ByVariant<OnceLock<MoveGenerator>> = ByVariant([const { OnceLock::new() }; _]);
        GENERATORS[variant].get_or_init(|| MoveGenerator {
            variant,
            plans: Pit::ALL.map(|pit| from_fn(|stones| Plan::new(variant, pit, stones as u8))),
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2"),
        })
    }

    #[inline]
    #[allow(unsafe_code)]
    pub fn moves(&self, board: Board) -> Moves {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { super::avx2::moves(self, board) };
        }
        portable::moves(self, board)
    }

    /// The mover's share of a board with an empty row.
    pub fn final_share(&self, board: Board) -> i32 {
        if self.variant.rewards_running_out() { board.opponent.stones() } else { board.mover.stones() }
    }

    /// How many holes past the mover's first pit the last of `stones` from `pit` falls, laps included.
    pub fn landing(&self, pit: u8, stones: u8) -> u8 {
        pit + stones - u8::from(self.variant.leaves_first_stone() && stones > 1)
    }

    pub(super) fn plan(&self, board: Board, pit: usize) -> &Plan {
        &self.plans[pit][usize::from(board.mover.pits()[pit] % 64)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn both_kernels_agree_with_the_plain_rules(position in positions(48)) {
            let (generator, board, seat) = (MoveGenerator::of(position.variant()), Board::of(&position), position.turn());
            let moves: Vec<_> = generator.moves(board).collect();
            prop_assert_eq!(&moves, &portable::moves(generator, board).collect::<Vec<_>>());
            prop_assert_eq!(moves.len(), position.legal().count());
            for (packed, (sowing, after)) in moves.iter().zip(position.successors().rev()) {
                prop_assert_eq!((packed.pit(), packed.board.is_over()), (sowing.pit, after.is_over()));
                if after.is_over() {
                    let share = packed.share(board.stones(), generator.final_share(packed.board));
                    prop_assert_eq!(share, i32::from(after.store(seat) - position.store(seat)));
                } else {
                    prop_assert_eq!((packed.board, packed.again), (Board::of(&after), sowing.again));
                }
            }
        }
    }
}
