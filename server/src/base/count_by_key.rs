//! Counting by key, across threads. A key whose count is back at zero takes no memory.

use std::hash::Hash;

use dashmap::DashMap;

pub struct CountByKey<K>(DashMap<K, usize>);

impl<K: Eq + Hash> Default for CountByKey<K> {
    fn default() -> Self {
        CountByKey(DashMap::new())
    }
}

impl<K: Eq + Hash> CountByKey<K> {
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

    #[cfg(test)]
    pub fn distinct(&self) -> usize {
        self.0.len()
    }
}
