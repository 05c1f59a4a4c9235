use std::path::PathBuf;

use crate::Variant;
use crate::endgame::Table;

/// What the program itself, its threads and the table builder's lists need, at the least.
const OVERHEAD: u64 = 12 << 20;

/// What a [`Solver`](super::Solver) may use.
#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// A cap in bytes, mapped tables included; at least [`Resources::LEAST_MEMORY`]. A small position takes far less.
    pub memory: u64,
    /// Where tables and checkpoints are kept, if anywhere.
    pub folder: Option<PathBuf>,
    /// The stones of the endgame table to build, if it fits. The default suits one solve; for many, a larger one is
    /// faster.
    pub table_stones: Option<u8>,
}

impl Default for Resources {
    /// Every core, 1 GiB, and no files.
    fn default() -> Resources {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Resources { threads, memory: 1 << 30, folder: None, table_stones: None }
    }
}

impl Resources {
    pub const LEAST_MEMORY: u64 = 32 << 20;

    fn spare(&self) -> u64 {
        let memory = self.memory.max(Resources::LEAST_MEMORY);
        memory - OVERHEAD - memory / 32
    }

    /// Returns the table size, in stones, that balances building time against search time for a position of `stones`,
    /// and the largest cached size that is worth mapping.
    pub(super) fn table_stones(&self, variant: Variant, stones: i32) -> (u8, u8) {
        let fits = (0..=48).take_while(|&size| Table::bytes(size) <= self.spare() * 2 / 3).last().unwrap_or(0);
        // Mangala's games go on for long with few stones left, so its tables save more.
        let balanced = if variant == Variant::Mangala { stones * 7 / 16 } else { stones * 3 / 8 };
        let wanted = self.table_stones.unwrap_or(balanced as u8).min(fits);
        (wanted, fits.min(wanted + 4))
    }

    /// The sizes of the hash tables for estimates and for proofs. Touching new memory is slow, so small positions get
    /// small tables.
    pub(super) fn hash_bytes(&self, stones: i32, table_stones: u8) -> (usize, usize) {
        let bytes = (1 << (stones / 3 + 12).max(23)).min(self.spare() - Table::bytes(table_stones));
        let bytes = usize::try_from(bytes).unwrap_or(1 << 30);
        (bytes / 4, bytes - bytes / 4)
    }
}
