//! How many people are online and searching, on the whole site.

use std::sync::Arc;
use std::time::Instant;

use mangala_engine::Variant;
use mangala_protocol::{self as wire, Searching};

use super::{Node, Outcome};
use crate::base::single_flight::SingleFlight;

pub struct Lobby {
    node: Arc<Node>,
    counting: SingleFlight<Outcome<wire::Lobby>>,
}

impl Lobby {
    pub fn new(node: Arc<Node>) -> Lobby {
        Lobby { node, counting: SingleFlight::default() }
    }

    pub async fn counts(&self) -> Outcome<wire::Lobby> {
        self.counting.since(Instant::now(), self.count()).await
    }

    async fn count(&self) -> Outcome<wire::Lobby> {
        let Node { cluster, peers, .. } = &*self.node;
        let (online, searches) = (cluster.players_online(peers).await? as u32, cluster.searches.open().await?);
        let searching = |variant| Searching {
            variant,
            players: searches.iter().filter(|open| open.search.variant == variant).count() as u32,
        };
        Ok(wire::Lobby { online, searching: Variant::ALL.map(searching).into() })
    }
}
