//! What this node has counted for the host's graph, and not stored yet.

use std::collections::BTreeSet;

use crate::model::ids::PlayerId;

#[derive(Default, PartialEq)]
pub struct Counts {
    pub newcomers: u32,
    /// Another node may have counted them today, which only the store can tell.
    pub returning: BTreeSet<PlayerId>,
    pub games: u32,
    pub unmatched: u32,
}

pub type Tally = parking_lot::Mutex<Counts>;
