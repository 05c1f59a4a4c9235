//! A perfect hash of rows and boards: consecutive numbers, with no gaps and no collisions.

use super::{Board, Row};

const fn binomial(n: usize, k: usize) -> u64 {
    let (mut result, mut i) = (1, 0);
    while i < k {
        result = result * n.saturating_sub(i) as u64 / (i as u64 + 1);
        i += 1;
    }
    result
}

/// `TERMS[i][sum]` is what pits 0 to `i` holding `sum` stones add to a rank. With 256 entries, indexing by a byte needs
/// no bounds check.
static TERMS: [[u32; 256]; 6] = {
    let (mut terms, mut n) = ([[0; 256]; 6], 0);
    while n < 6 * 64 {
        let (i, sum) = (n / 64, n % 64);
        terms[i][sum] = binomial(sum + i, i + 1) as u32;
        n += 1;
    }
    terms
};

/// A row's place among all rows. Fewer stones come first, and moving stones toward the store lowers it.
#[inline]
pub(crate) fn rank(row: Row) -> u64 {
    let sums = row.0.wrapping_mul(Row::EACH_BYTE).to_le_bytes();
    TERMS.iter().zip(sums).map(|(terms, sum)| terms[usize::from(sum)]).sum::<u32>().into()
}

/// Numbers the boards of up to some number of stones. Boards with the same mover's row are consecutive, in the order of
/// the opponent's rank.
#[derive(Clone)]
pub(crate) struct Index {
    /// For each number of stones in the mover's row: an offset, and how many rows the opponent can have.
    spans: [(u64, u64); 64],
}

impl Index {
    /// Numbers every board there is, in [`Index::KEY_BITS`] bits.
    pub const KEYS: &Index = &Index::new(48);
    pub const KEY_BITS: u32 = Index::len(48).ilog2() + 1;

    pub const fn new(stones: usize) -> Index {
        let (mut spans, mut own, mut boards) = ([(0, 0); 64], 0, 0u64);
        while own <= stones {
            let (first_rank, width) = (binomial(own + 5, 6), binomial(stones - own + 6, 6));
            spans[own] = (boards.wrapping_sub(first_rank * width), width);
            boards += binomial(own + 5, 5) * width;
            own += 1;
        }
        Index { spans }
    }

    /// How many boards have at most this many stones.
    pub const fn len(stones: usize) -> u64 {
        binomial(stones + 12, 12)
    }

    /// The number of the first board with this mover's row.
    #[inline]
    pub fn start(&self, mover: Row) -> u64 {
        let (origin, width) = self.spans[mover.stones() as usize % 64];
        origin.wrapping_add(rank(mover) * width)
    }

    #[inline]
    pub fn of(&self, board: Board) -> u64 {
        self.start(board.mover) + rank(board.opponent)
    }
}

impl Row {
    /// Every row of exactly this many stones, by rank.
    pub fn all(stones: u8) -> impl Iterator<Item = Row> {
        let next = |pits: &[u8; 6]| {
            // The first pit after pit 1 that has stones moves one back a pit, and pit 1's stones join it there.
            let giver = (1..6).find(|&pit| pits[pit] > 0)?;
            let mut next = *pits;
            next[giver] -= 1;
            next[0] = 0;
            next[giver - 1] = pits[0] + 1;
            Some(next)
        };
        std::iter::successors(Some([0, 0, 0, 0, 0, stones]), next).map(Row::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_numbered_in_order_without_gaps() {
        let rows = |most| (0..=most).flat_map(Row::all);
        let boards =
            rows(7).flat_map(|mover| rows(7 - mover.stones() as u8).map(move |opponent| Board { mover, opponent }));
        let index = Index::new(7);
        assert!(boards.map(|board| index.of(board)).eq(0..Index::len(7)));
    }

    #[test]
    fn the_last_board_has_the_last_key() {
        let last = Board { mover: Row::new([48, 0, 0, 0, 0, 0]), opponent: Row::default() };
        assert_eq!((Index::KEYS.of(last), Index::KEY_BITS), (1_399_358_844_974, 41));
    }
}
