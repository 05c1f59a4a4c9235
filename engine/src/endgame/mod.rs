//! Endgame tables: the exact share of every board with few stones, a byte each.

mod build;
mod file;
mod prepared_row;

use std::io;

pub(crate) use file::TableFile;
use memmap2::Mmap;

use crate::packed::{Board, Index, MoveGenerator};
use crate::{Variant, pages};

pub(crate) struct Table {
    stones: u8,
    index: Index,
    shares: Mmap,
}

impl Table {
    /// Solves every board of at most `stones`, telling `solved` the size of each batch as it is finished.
    pub fn build(variant: Variant, stones: u8, threads: usize, solved: &(dyn Fn(u64) + Sync)) -> io::Result<Table> {
        let mut shares = pages::zeroed(usize::try_from(Table::bytes(stones)).map_err(io::Error::other)?)?;
        build::fill(pages::share_bytes(&mut shares), MoveGenerator::of(variant), stones, threads, solved)?;
        Ok(Table::new(stones, shares.make_read_only()?))
    }

    fn new(stones: u8, shares: Mmap) -> Table {
        Table { stones, index: Index::new(stones.into()), shares }
    }

    pub fn bytes(stones: u8) -> u64 {
        Index::len(stones.into())
    }

    pub fn stones(&self) -> u8 {
        self.stones
    }

    /// A reference to the board's share, if the table has it. The caller can prefetch it before reading.
    #[inline]
    pub fn share(&self, board: Board) -> Option<&u8> {
        (board.stones() <= self.stones.into()).then(|| &self.shares[self.index.of(board) as usize])
    }
}
