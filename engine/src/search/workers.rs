use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

const CLAIMS: usize = 1024;

/// The shared state of the threads that work on one proof. All start at the root, and each postpones a move that
/// another has claimed.
pub(crate) struct Workers {
    /// The keys of the boards being searched. Two threads may overwrite each other's claim in a slot; that duplicates
    /// work, but cannot change a result.
    claims: [AtomicU64; CLAIMS],
    nodes: AtomicU64,
    /// The fraction done, as the bits of an `f32`. Positive floats order as their bits do, so `fetch_max` works.
    done: AtomicU32,
}

impl Workers {
    pub fn new() -> Workers {
        Workers { claims: [const { AtomicU64::new(0) }; CLAIMS], nodes: AtomicU64::new(0), done: AtomicU32::new(0) }
    }

    /// Forgets the last proof's claims and progress.
    pub fn begin(&self) {
        self.claims.iter().for_each(|claim| claim.store(0, Relaxed));
        self.done.store(0, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A rough guess at how much of the proof is done, from 0 to 1.
    pub fn done(&self) -> f32 {
        f32::from_bits(self.done.load(Relaxed))
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn report_done(&self, done: f32) {
        self.done.fetch_max(done.to_bits(), Relaxed);
    }

    pub(super) fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub(super) fn claim(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    pub(super) fn release(&self, key: u64) {
        self.slot(key).compare_exchange(key, 0, Relaxed, Relaxed).ok();
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key % (CLAIMS as u64 - 3)) as usize]
    }
}
