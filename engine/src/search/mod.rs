//! Two searches over the same tables: one [estimates](estimate) a share, the other [proves](proof) it.
//!
//! They keep separate hash tables. An estimate may choose which move a proof tries first, and nothing more.

mod estimate;
mod hash_table;
mod move_ordering;
mod proof;
mod root;
mod traps;
mod workers;

use std::cell::Cell;

pub(crate) use hash_table::{Entry, HashTable};
use move_ordering::MoveOrdering;
use proof::Bounds;
pub(crate) use root::Root;
pub use root::{Goal, PitValue};
pub(crate) use workers::Workers;

use crate::Variant;
use crate::endgame::Table;
use crate::evaluation::Network;
use crate::packed::{Board, MoveGenerator};

/// A search calls its `stop` once in this many nodes, which is some tens of microseconds.
const NODES_PER_POLL: u64 = 256;

/// A `stop` that ends a search after about this many nodes, and so gives the same result on any machine.
///
/// A core searches a few million nodes a second.
pub fn after_nodes(nodes: u64) -> impl Fn() -> bool {
    let searched = Cell::new(0);
    move || {
        searched.set(searched.get() + NODES_PER_POLL);
        searched.get() > nodes
    }
}

/// The endgame table and the two hash tables that searches under one rule set share.
pub(crate) struct Tables {
    pub variant: Variant,
    pub endgame: Table,
    pub estimates: HashTable,
    pub proofs: HashTable,
}

/// The search was told to stop. What it had finished is in the hash tables.
#[derive(Debug)]
pub(crate) struct Stopped;

/// One thread's search.
pub(crate) struct Search<'a> {
    tables: &'a Tables,
    generator: &'a MoveGenerator,
    network: &'a Network,
    ordering: &'a MoveOrdering,
    stop: &'a dyn Fn() -> bool,
    workers: Option<&'a Workers>,
    pub nodes: u64,
    /// The search also stops at this many nodes.
    pub limit: u64,
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a Tables, stop: &'a dyn Fn() -> bool) -> Search<'a> {
        let (generator, network) = (MoveGenerator::of(tables.variant), Network::of(tables.variant));
        Search {
            tables,
            generator,
            network,
            ordering: MoveOrdering::of(tables.variant),
            stop,
            workers: None,
            nodes: 0,
            limit: u64::MAX,
        }
    }

    pub fn with_workers(mut self, workers: &'a Workers) -> Search<'a> {
        self.workers = Some(workers);
        self
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_POLL) {
            return Ok(());
        }
        self.workers.inspect(|workers| workers.add_nodes(NODES_PER_POLL));
        if self.nodes > self.limit || (self.stop)() { Err(Stopped) } else { Ok(()) }
    }

    /// The exact share of a board that is over or in the endgame table.
    #[inline]
    fn exact_share(&self, board: Board) -> Option<i32> {
        if board.is_over() {
            return Some(self.generator.final_share(board));
        }
        self.tables.endgame.share(board).map(|&share| share.into())
    }

    /// How many more stones are in play than the endgame table covers: the best guide to the size of a proof.
    #[inline]
    pub fn height(&self, board: Board) -> i32 {
        board.stones() - i32::from(self.tables.endgame.stones())
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.workers.inspect(|workers| workers.add_nodes(self.nodes % NODES_PER_POLL));
    }
}
