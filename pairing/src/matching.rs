//! Edmonds' blossom algorithm, from `rustworkx-core`, given its graph in the order that it solves fastest.

use std::convert::Infallible;

use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::UnGraph;

pub struct Edge {
    pub ends: [usize; 2],
    pub cost: i128,
}

/// Returns the pairs of the cheapest perfect matching, each with its lower vertex first.
///
/// The algorithm adds one pair at a time, starting its search from the last free vertex and that vertex's first edge.
/// So pairs that cost nothing are found greedily and put just there, and only the few others need a long search.
/// This order changes the speed alone: any of those pairs is undone if that is cheaper.
pub fn cheapest_perfect_matching(vertices: usize, edges: Vec<Edge>) -> Vec<[usize; 2]> {
    let mut is_prematched = vec![false; vertices];
    let (prematched, others): (Vec<Edge>, Vec<Edge>) = edges.into_iter().partition(|&Edge { ends: [a, b], cost }| {
        let takes = cost == 0 && !is_prematched[a] && !is_prematched[b];
        if takes {
            (is_prematched[a], is_prematched[b]) = (true, true);
        }
        takes
    });
    let mut vertex_at: Vec<usize> = (0..vertices).collect();
    vertex_at.sort_by_key(|&vertex| is_prematched[vertex]);
    let mut node_of = vec![0; vertices];
    (0..).zip(&vertex_at).for_each(|(node, &vertex)| node_of[vertex] = node);

    let highest_cost = others.iter().map(|edge| edge.cost).max().unwrap_or(0);
    let weighted = |&Edge { ends: [a, b], cost }| (node_of[a], node_of[b], highest_cost + 1 - cost);
    let graph = UnGraph::<(), i128>::from_edges(prematched.iter().chain(&others).map(weighted));
    let Ok(matching) = max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    let pairs = matching.into_iter().map(|(a, b)| (vertex_at[a], vertex_at[b]));
    pairs.map(|(a, b)| [a.min(b), a.max(b)]).collect()
}
