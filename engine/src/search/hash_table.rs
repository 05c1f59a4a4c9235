use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::packed::Index;
use crate::pages::{self, SharedPages};

const PAYLOAD_BITS: u32 = 17;
const PRIORITY_BITS: u32 = 64 - Index::KEY_BITS - PAYLOAD_BITS;
const WAYS: usize = 4;

/// A transposition table, shared between threads without locks.
///
/// An entry is one atomic word that holds the board's whole key. A reader that races with a writer therefore never sees
/// half an entry, and never takes another board's entry for its own.
pub(crate) struct HashTable(SharedPages);

/// From the highest bits down: priority, key, payload. The smallest entry of a bucket is thus the one to replace.
#[derive(Clone, Copy)]
pub(crate) struct Entry(pub u64);

impl Entry {
    pub const MAX_PRIORITY: u32 = (1 << PRIORITY_BITS) - 1;

    pub fn new(key: u64, priority: u32, payload: u32) -> Entry {
        Entry(
            (u64::from(priority.min(Entry::MAX_PRIORITY)) << Index::KEY_BITS | key) << PAYLOAD_BITS
                | u64::from(payload),
        )
    }

    pub fn key(self) -> u64 {
        self.0 << PRIORITY_BITS >> (PRIORITY_BITS + PAYLOAD_BITS)
    }

    /// How costly the entry would be to compute again. The lowest is replaced first.
    pub fn priority(self) -> u32 {
        (self.0 >> (64 - PRIORITY_BITS)) as u32
    }

    pub fn payload(self) -> u32 {
        self.0 as u32 & ((1 << PAYLOAD_BITS) - 1)
    }
}

impl HashTable {
    pub fn new(bytes: usize) -> io::Result<HashTable> {
        SharedPages::new(bytes).map(HashTable)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let (buckets, _) = self.0.words().as_chunks();
        let hash = u128::from(key.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        &buckets[((hash * buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        pages::prefetch(self.bucket(key));
    }

    /// An unused slot has key 0. That is the empty board, which is never looked up.
    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let entries = self.bucket(key).iter().map(|slot| Entry(slot.load(Relaxed)));
        let found = entries.fold(0, |found, entry| if entry.key() == key { entry.0 } else { found });
        (found != 0).then_some(Entry(found))
    }

    #[inline]
    pub fn put(&self, entry: Entry) {
        let cost_of_replacing = |slot: &&AtomicU64| {
            let old = Entry(slot.load(Relaxed));
            if old.key() == entry.key() { 0 } else { old.0 | 1 }
        };
        if let Some(slot) = self.bucket(entry.key()).iter().min_by_key(cost_of_replacing) {
            slot.store(entry.0, Relaxed);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.words().iter().map(|slot| Entry(slot.load(Relaxed))).filter(|entry| entry.0 != 0)
    }
}
