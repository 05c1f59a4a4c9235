//! How many players are online on all nodes together, when one player may have tabs on several.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Cluster;
use crate::base::peers::Peers;
use crate::store::{Result, sql};

const SAMPLE: usize = 128;

impl Cluster {
    pub async fn players_online(&self, here: &Peers) -> Result<usize> {
        let Some(shared) = &self.shared else { return Ok(here.player_count()) };
        let query = "SELECT headcount FROM headcounts WHERE node <> ?1 AND node IN (SELECT id FROM live_nodes)";
        let mut nodes = vec![Headcount::of_node(here)];
        for (json,) in shared.database.select::<(String,)>(sql!(query, shared.database.node())).await? {
            nodes.push(serde_json::from_str(&json)?);
        }
        Ok(Headcount::total(&nodes))
    }

    pub async fn report_headcount(&self, here: &Peers) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let upsert = "INSERT INTO headcounts VALUES (?1, ?2)
            ON CONFLICT (node) DO UPDATE SET headcount = excluded.headcount WHERE headcounts.headcount <> ?2";
        let json = serde_json::to_string(&Headcount::of_node(here))?;
        shared.database.execute(vec![sql!(upsert, shared.database.node(), json)]).await
    }
}

/// How many players one node has, with a sample of them whose size is bounded.
#[derive(Debug, Serialize, Deserialize)]
struct Headcount {
    players: usize,
    /// The lowest of their fingerprints, in order.
    sample: Vec<u32>,
}

impl Headcount {
    fn of_node(peers: &Peers) -> Headcount {
        Headcount::of(peers.players().map(|player| player.fingerprint()).collect())
    }

    fn of(mut fingerprints: Vec<u32>) -> Headcount {
        let players = fingerprints.len();
        if players > SAMPLE {
            fingerprints.select_nth_unstable(SAMPLE);
            fingerprints.truncate(SAMPLE);
        }
        fingerprints.sort_unstable();
        Headcount { players, sample: fingerprints }
    }

    /// The sum, less the share that the samples show to be counted twice. Exact while every sample is whole.
    fn total(nodes: &[Headcount]) -> usize {
        let partial = nodes.iter().filter(|node| node.players > node.sample.len());
        let known_up_to = partial.filter_map(|node| node.sample.last()).min().unwrap_or(&u32::MAX);
        let known: Vec<_> = nodes.iter().flat_map(|node| &node.sample).filter(|&print| print <= known_up_to).collect();
        let distinct = known.iter().collect::<HashSet<_>>().len();
        (nodes.iter().map(|node| node.players).sum::<usize>() * distinct).checked_div(known.len()).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_player_on_two_nodes_counts_once() {
        let mut rng = StdRng::seed_from_u64(6);
        let players: Vec<u32> = (0..30_000).map(|_| rng.random()).collect();
        let total = |nodes: [std::ops::Range<usize>; 2]| {
            Headcount::total(&nodes.map(|node| Headcount::of(players[node].to_vec())))
        };
        assert_eq!(total([0..0, 0..0]), 0);
        assert_eq!(total([0..100, 60..150]), 150);
        assert_eq!(total([0..20_000, 20_000..30_000]), 30_000);
        assert!(total([0..20_000, 15_000..30_000]).abs_diff(30_000) < 1500);
    }
}
