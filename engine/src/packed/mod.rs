//! The board as the search sees it: sixteen bytes, with no stores and no seats.
//!
//! What is already in the stores cannot change the best move, so every value in the search is a **share**: how many
//! of the stones still in play the mover ends up with.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod index;
mod move_generator;
mod portable;

use bytemuck::{Pod, Zeroable};
pub(crate) use index::{Index, rank};
pub(crate) use move_generator::MoveGenerator;

use crate::{Pit, Position};

/// One player's row. Pits 1 to 6 are bytes 0 to 5, and their sum is byte 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Row(u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Board {
    pub mover: Row,
    pub opponent: Row,
}

/// A legal move, and the board after it as the next mover sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Move {
    pub board: Board,
    /// The pit's index, from 0 to 5.
    pub pit: u8,
    pub again: bool,
}

/// The moves of one board. As an iterator it yields the legal ones, nearest the store first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moves {
    boards: [Board; 6],
    /// This and `again` have one bit for each pit.
    legal: u8,
    again: u8,
}

impl Row {
    const PITS: u64 = 0xFFFF_FFFF_FFFF;
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

    pub fn new([a, b, c, d, e, f]: [u8; 6]) -> Row {
        Row::summed(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    fn summed(bytes: u64) -> Row {
        let pits = bytes & Row::PITS;
        Row(pits | pits.wrapping_mul(Row::EACH_BYTE) & 0xFF << 56)
    }

    pub fn pits(self) -> [u8; 6] {
        let [pits @ .., _, _] = self.0.to_le_bytes();
        pits
    }

    pub fn stones(self) -> i32 {
        (self.0 >> 56) as i32
    }

    /// A bit for each pit that holds stones.
    pub fn occupied(self) -> u8 {
        let high_bits = (self.0 + 0x7F7F_7F7F_7F7F) & 0x8080_8080_8080;
        (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let turn = position.turn();
        Board { mover: Row::new(position.row(turn)), opponent: Row::new(position.row(!turn)) }
    }

    pub fn stones(self) -> i32 {
        self.mover.stones() + self.opponent.stones()
    }

    pub fn is_over(self) -> bool {
        self.mover.0 == 0 || self.opponent.0 == 0
    }

    pub fn flipped(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }
}

impl Move {
    pub fn pit(&self) -> Pit {
        Pit::ALL[usize::from(self.pit)]
    }

    /// The mover's share of the `stones` in play before this move, given the `next` mover's share after it.
    pub fn share(&self, stones: i32, next: i32) -> i32 {
        if self.again { stones - self.board.stones() + next } else { stones - next }
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let pit = self.legal.checked_ilog2()? as u8;
        self.legal ^= 1 << pit;
        Some(Move { board: self.boards[usize::from(pit)], pit, again: self.again >> pit & 1 == 1 })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.legal.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}
