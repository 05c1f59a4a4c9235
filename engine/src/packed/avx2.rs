//! Sowing with AVX2: two pits to a register, and no branches.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Board, MoveGenerator, Moves};

const NONE: u8 = 0x80;
const OWN: __m256i = twice([!0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
const OPPOSING: __m256i = twice([0, 0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0, !0, 0, 0]);
/// Shuffles each pit into the place of the one across from it.
const ACROSS: __m256i = twice([13, 12, 11, 10, 9, 8, NONE, NONE, 5, 4, 3, 2, 1, 0, NONE, NONE]);
/// Shuffles the store into every byte.
const STORE: __m256i = twice([6; 16]);

const fn twice(bytes: [u8; 16]) -> __m256i {
    must_cast([bytes, bytes])
}

#[target_feature(enable = "avx2")]
pub(super) fn moves(generator: &MoveGenerator, board: Board) -> Moves {
    let before = _mm256_broadcastsi128_si256(_mm_set_epi64x(board.opponent.0 as i64, board.mover.0 as i64));
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi8(1));
    let when = |rule: bool| _mm256_set1_epi8(-i8::from(rule));
    let captures_alone = when(generator.variant.captures_alone());
    let captures_even = _mm256_and_si256(when(generator.variant.captures_even()), OPPOSING);

    let (mut boards, mut again) = ([zero; 3], 0);
    for (pair, boards) in boards.iter_mut().enumerate() {
        let (low, high) = (generator.plan(board, 2 * pair), generator.plan(board, 2 * pair + 1));
        let sown = _mm256_add_epi8(before, _mm256_set_m128i(must_cast(high.change), must_cast(low.change)));
        let last = _mm256_set_m128i(must_cast(high.last), must_cast(low.last));

        let lone = _mm256_and_si256(_mm256_and_si256(last, OWN), _mm256_cmpeq_epi8(sown, one));
        let facing = _mm256_andnot_si256(_mm256_cmpeq_epi8(sown, zero), _mm256_shuffle_epi8(lone, ACROSS));
        let capturing = _mm256_or_si256(_mm256_shuffle_epi8(facing, ACROSS), _mm256_and_si256(lone, captures_alone));
        let is_even = _mm256_cmpeq_epi8(_mm256_and_si256(sown, one), zero);
        let even = _mm256_and_si256(_mm256_and_si256(last, captures_even), is_even);
        let taken = _mm256_or_si256(_mm256_or_si256(facing, capturing), even);

        let pits = _mm256_andnot_si256(taken, _mm256_and_si256(sown, _mm256_or_si256(OWN, OPPOSING)));
        let rows = _mm256_or_si256(pits, _mm256_slli_epi64::<56>(_mm256_sad_epu8(pits, zero)));
        let in_store = _mm256_shuffle_epi8(last, STORE);
        *boards = _mm256_blendv_epi8(_mm256_shuffle_epi32::<0b01_00_11_10>(rows), rows, in_store);
        // Bits 15 and 16 are the last byte of one board and the first of the other.
        again |= (_mm256_movemask_epi8(in_store) >> 15 & 0b11) << (2 * pair);
    }
    Moves { boards: must_cast(boards), legal: board.mover.occupied(), again: again as u8 }
}
