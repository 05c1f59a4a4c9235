//! What should become of a cluster's open searches. Pure, and the same on every node that sees the same queue.

use std::collections::HashMap;

use crate::store::cluster::{NodeId, OpenSearch};

#[derive(Debug, PartialEq)]
pub enum Step {
    /// Its player has searched again.
    Replace(OpenSearch),
    /// The one who has waited longer comes first.
    Pair([OpenSearch; 2]),
}

/// The steps that fall to `node`. A pair falls to the node of its later search, so that nodes seldom race.
///
/// Replacing falls to every node: once any has paired the new search, nothing shows that the old one was replaced.
pub fn plan(longest_wait_first: &[OpenSearch], node: NodeId) -> Vec<Step> {
    let latest: HashMap<_, _> = longest_wait_first.iter().map(|search| (search.player, search)).collect();
    let (mut steps, mut waiting) = (Vec::new(), HashMap::new());
    for &search in longest_wait_first {
        if *latest[&search.player] != search {
            steps.push(Step::Replace(search));
        } else if let Some(earlier) = waiting.remove(&search.variant) {
            steps.extend((search.node == node).then_some(Step::Pair([earlier, search])));
        } else {
            waiting.insert(search.variant, search);
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use mangala_engine::Variant::{Kalah, Mangala};

    use super::*;
    use crate::model::ids::PlayerId;

    #[test]
    fn one_node_makes_each_pair_and_ends_the_search_that_it_replaces() {
        let [ayse, can, deniz, ece] = [(); 4].map(|()| PlayerId::generate());
        let queue = [(1, ayse, Mangala), (1, can, Kalah), (2, ayse, Mangala), (1, deniz, Mangala), (2, ece, Mangala)];
        let search = |(ticket, (node, player, variant))| OpenSearch { ticket, node: NodeId(node), player, variant };
        let queue: Vec<_> = (0..).zip(queue).map(search).collect();
        assert_eq!(plan(&queue, NodeId(1)), [Step::Replace(queue[0]), Step::Pair([queue[2], queue[3]])]);
        assert_eq!(plan(&queue, NodeId(2)), [Step::Replace(queue[0])]);
        assert_eq!(plan(&queue[1..], NodeId(3)), []);
    }
}
