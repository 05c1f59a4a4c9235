//! Who is paired with whom. Every node that sees the same searches works out the same pairs.

use std::collections::HashMap;

use mangala_engine::{ByVariant, Variant};

use super::ids::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    pub player: PlayerId,
    pub variant: Variant,
}

/// What should become of some searches, each given by its index.
#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    /// Those whose player has searched again since.
    pub replaced: Vec<usize>,
    /// In each pair, whoever has waited longer comes first.
    pub pairs: Vec<[usize; 2]>,
}

pub fn plan(longest_wait_first: &[Search]) -> Plan {
    let latest: HashMap<PlayerId, usize> = longest_wait_first.iter().map(|search| search.player).zip(0..).collect();
    let (mut plan, mut waiting) = (Plan::default(), ByVariant::from_fn(|_| None));
    for (index, search) in longest_wait_first.iter().enumerate() {
        if latest[&search.player] != index {
            plan.replaced.push(index);
        } else if let Some(earlier) = waiting[search.variant].take() {
            plan.pairs.push([earlier, index]);
        } else {
            waiting[search.variant] = Some(index);
        }
    }
    plan
}

#[cfg(test)]
mod tests {
    use mangala_engine::Variant::{Kalah, Mangala};

    use super::*;

    #[test]
    fn a_player_has_one_search_and_the_longest_waiting_are_paired_first() {
        let [ayse, can, deniz, ece] = [(); 4].map(|()| PlayerId::generate());
        let searches = [(ayse, Mangala), (can, Kalah), (ayse, Mangala), (deniz, Mangala), (ece, Mangala)];
        let searches = searches.map(|(player, variant)| Search { player, variant });
        assert_eq!(plan(&searches), Plan { replaced: vec![0], pairs: vec![[2, 3]] });
        assert_eq!(plan(&searches[..2]), Plan::default());
    }
}
