//! Sowing for any processor.

use super::{Board, MoveGenerator, Moves, Row};

const STORE: usize = 6;

pub(super) fn moves(generator: &MoveGenerator, board: Board) -> Moves {
    let before = (u128::from(board.mover.0) | u128::from(board.opponent.0) << 64).to_le_bytes();
    let mut moves = Moves { boards: [Board::default(); 6], legal: board.mover.occupied(), again: 0 };
    for pit in (0..6).filter(|pit| before[*pit] > 0) {
        let plan = generator.plan(board, pit);
        let mut bytes: [u8; 16] = std::array::from_fn(|at| before[at].wrapping_add(plan.change[at]));
        let last = u128::from_le_bytes(plan.last).trailing_zeros() as usize / 8;
        let facing = 13 - last;
        if last < STORE && bytes[last] == 1 && (bytes[facing] > 0 || generator.variant.captures_alone()) {
            (bytes[last], bytes[facing]) = (0, 0);
        } else if last > STORE && generator.variant.captures_even() && bytes[last].is_multiple_of(2) {
            bytes[last] = 0;
        }
        let bytes = u128::from_le_bytes(bytes);
        let after = Board { mover: Row::summed(bytes as u64), opponent: Row::summed((bytes >> 64) as u64) };
        moves.boards[pit] = if last == STORE { after } else { after.flipped() };
        moves.again |= u8::from(last == STORE) << pit;
    }
    moves
}
