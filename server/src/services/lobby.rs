//! How many people are online and searching, on the whole site.

use std::time::Instant;

use mangala_protocol::Lobby;

use crate::api::App;
use crate::cluster::headcount::Headcount;
use crate::store;

impl App {
    pub async fn lobby(&self) -> store::Result<Lobby> {
        self.lobby.since(Instant::now(), self.count()).await
    }

    async fn count(&self) -> store::Result<Lobby> {
        let online = match self.store.cluster() {
            Some(cluster) => {
                let mut nodes = cluster.other_headcounts().await?;
                nodes.push(self.peers.headcount());
                Headcount::total(&nodes)
            }
            None => self.peers.players_online(),
        };
        Ok(Lobby { online: online as u32, searching: self.matchmaker.searching().await? })
    }
}
