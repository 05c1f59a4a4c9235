//! The static evaluation: a very small gated network that estimates how many of the stones in play the mover will get.
//! The `fit` example trains its weights.
//!
//! Each of the twelve pits picks a vector by how many stones it holds, and the vectors are added. The first half of
//! the sum, with negatives cut off, multiplies the second half, and the products add up to the mover's expected lead
//! over the stones in play.

use crate::packed::Board;
use crate::{ByVariant, Variant};

/// The network has a vector for each count of stones in a pit below this. Larger counts use the last vector.
pub const COUNTS: usize = 16;
/// The length of a pit's vector.
pub const WIDTH: usize = 64;
/// The fixed-point scale of the stored weights.
pub const SCALE: i32 = 256;

/// Estimates are shares in units of 1/32 of a stone.
pub(crate) const UNIT: i32 = 32;

/// Little-endian `i16` weights, by pit (the mover's first), then by count.
#[repr(align(64))]
pub(crate) struct Network([[[[u8; 2]; WIDTH]; COUNTS]; 12]);

static NETWORKS: ByVariant<Network> = ByVariant([
    Network(bytemuck::must_cast(*include_bytes!("../data/mangala.weights"))),
    Network(bytemuck::must_cast(*include_bytes!("../data/kalah.weights"))),
    Network(bytemuck::must_cast(*include_bytes!("../data/kalah-strict.weights"))),
]);

impl Network {
    pub fn of(variant: Variant) -> &'static Network {
        &NETWORKS[variant]
    }

    /// The mover's expected share, in [`UNIT`]s.
    #[inline]
    #[allow(unsafe_code)]
    pub fn share(&self, board: Board) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { self.share_with_avx2(board) };
        }
        self.share_portable(board)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn share_with_avx2(&self, board: Board) -> i32 {
        self.share_portable(board)
    }

    #[inline(always)]
    fn share_portable(&self, board: Board) -> i32 {
        let mut sum = [0i16; WIDTH];
        let pits = [board.mover.pits(), board.opponent.pits()];
        for (vectors, &stones) in self.0.iter().zip(pits.as_flattened()) {
            for (sum, &weight) in sum.iter_mut().zip(&vectors[usize::from(stones).min(COUNTS - 1)]) {
                *sum = sum.wrapping_add(i16::from_le_bytes(weight));
            }
        }
        let (gates, values) = sum.split_at(WIDTH / 2);
        let products = gates.iter().zip(values).map(|(&gate, &value)| i32::from(gate.max(0)) * i32::from(value));
        let lead = products.fold(0, i32::wrapping_add) / (SCALE * SCALE / UNIT);
        let all = board.stones() * UNIT;
        ((all + lead) / 2).max(0).min(all)
    }
}
