//! Who is paired with whom. Every node that sees the same searches works out the same pairs.
//!
//! On a quiet site anyone is paired at once. On a busy one, a patient search waits a little for a close rating, and
//! accepts a wider gap the longer it has waited.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use mangala_engine::{ByVariant, Variant};

use super::ids::PlayerId;
use super::time::{Millis, SECOND};

/// The span over which a rule set's new searches are counted.
pub const ARRIVALS_COUNTED_FOR: Millis = 10 * SECOND;
/// With this many in that span, a closer opponent is likely to come within a second or two.
const BUSY_ARRIVALS: usize = 20;
/// The gap in ratings that is accepted at once, and what each second of waiting adds to it.
const CLOSE_GAP: Millis = 40;
const GAP_A_SECOND: Millis = 60;
/// After this long any gap is accepted. The rest of the promised five seconds is left for finding someone.
const LONGEST_WAIT: Millis = 4 * SECOND;
/// How many others each search is compared with, so that a rush of searches costs no more than its size.
const COMPARED_WITH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub player: PlayerId,
    pub variant: Variant,
    pub rating: i32,
    pub since: Millis,
    /// It may wait for a closer rating.
    pub patient: bool,
}

/// What should become of some searches, each given by its index.
#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    /// Those whose player has searched again since.
    pub replaced: Vec<usize>,
    /// In each pair, whoever has waited longer comes first.
    pub pairs: Vec<[usize; 2]>,
}

/// `arrivals` is the number of searches begun in the last [`ARRIVALS_COUNTED_FOR`]. No pair in `kept_apart`, given
/// as [`Plan::pairs`] would give it, is made.
pub fn plan(
    longest_wait_first: &[Search],
    arrivals: &ByVariant<usize>,
    kept_apart: &HashSet<[usize; 2]>,
    now: Millis,
) -> Plan {
    let searches = longest_wait_first;
    let latest: HashMap<PlayerId, usize> = searches.iter().map(|search| search.player).zip(0..).collect();
    let (current, replaced): (Vec<_>, _) =
        (0..searches.len()).partition(|&index| latest[&searches[index].player] == index);
    let mut pairs = Vec::new();
    for variant in Variant::ALL {
        let is_busy = arrivals[variant] >= BUSY_ARRIVALS;
        let mut waiting: Vec<usize> =
            current.iter().rev().copied().filter(|&at| searches[at].variant == variant).collect();
        while let Some(oldest) = waiting.pop() {
            let others = waiting
                .iter()
                .enumerate()
                .rev()
                .filter(|&(_, &other)| !kept_apart.contains(&[oldest, other]))
                .take(COMPARED_WITH);
            let acceptable = others.filter_map(|(place, &other)| {
                Some((if is_busy { distance(&searches[oldest], &searches[other], now)? } else { 0 }, place))
            });
            // Of equals the first is taken, who has waited longest.
            if let Some((_, place)) = acceptable.min_by_key(|&(distance, _)| distance) {
                pairs.push([oldest, waiting.remove(place)]);
            }
        }
    }
    Plan { replaced, pairs }
}

/// How poor a match two searches are on a busy site; `None` if they had better wait.
fn distance(older: &Search, newer: &Search, now: Millis) -> Option<Millis> {
    let (gap, waited) = (Millis::from(older.rating.abs_diff(newer.rating)), (now - older.since).max(0));
    match (older.patient, newer.patient) {
        (false, false) => Some(0),
        (true, true) if waited < LONGEST_WAIT && gap > CLOSE_GAP + GAP_A_SECOND * waited / SECOND => None,
        _ => Some(gap),
    }
}
