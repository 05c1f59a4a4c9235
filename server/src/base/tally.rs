//! Counting by key, across threads. A key whose count is back at zero takes no memory.

use std::hash::Hash;

use dashmap::DashMap;

pub struct Tally<K>(DashMap<K, usize>);

impl<K: Eq + Hash> Default for Tally<K> {
    fn default() -> Self {
        Tally(DashMap::new())
    }
}

impl<K: Eq + Hash> Tally<K> {
    /// Returns the count before this one.
    pub fn add(&self, key: K) -> usize {
        let mut count = self.0.entry(key).or_default();
        *count += 1;
        *count - 1
    }

    pub fn remove(&self, key: &K) {
        self.0.remove_if_mut(key, |_, count| {
            *count -= 1;
            *count == 0
        });
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|count| *count).sum()
    }

    pub fn keys<T>(&self, describe: impl Fn(&K) -> T) -> Vec<T> {
        self.0.iter().map(|entry| describe(entry.key())).collect()
    }

    pub fn distinct(&self) -> usize {
        self.0.len()
    }
}
