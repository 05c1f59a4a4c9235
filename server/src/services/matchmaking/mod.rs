//! Pairing strangers: in memory where one process is the site, and through the database in a cluster.

mod local;
mod queue;
mod shared;

use std::sync::Arc;

use mangala_engine::Variant;
use mangala_protocol::{Refusal, Searching};

use crate::api::ws::Peer;
use crate::base::config::Config;
use crate::model::ids::PlayerId;
use crate::services::rooms::Rooms;
use crate::store::{self, Store};
use local::LocalQueue;
use shared::SharedQueue;

pub enum Matchmaker {
    Local(Arc<LocalQueue>),
    Shared(SharedQueue),
}

impl Matchmaker {
    pub fn new(store: &Arc<Store>, rooms: Arc<Rooms>, config: &Config) -> Matchmaker {
        match store.cluster() {
            Some(cluster) => Matchmaker::Shared(SharedQueue::new(store.clone(), cluster.clone(), rooms, config)),
            None => Matchmaker::Local(LocalQueue::new(rooms, config)),
        }
    }

    pub async fn seek(&self, peer: &Arc<Peer>, player: PlayerId, variant: Variant) -> Result<(), Refusal> {
        match self {
            Matchmaker::Local(queue) => queue.seek(peer, player, variant).await,
            Matchmaker::Shared(queue) => Ok(Box::pin(queue.seek(peer, player, variant)).await?),
        }
    }

    /// Ends this socket's search. If it was being paired, the socket has its room by the time this returns.
    pub async fn cancel(&self, peer: &Peer) -> store::Result<()> {
        match self {
            Matchmaker::Local(queue) => queue.cancel(peer).await,
            Matchmaker::Shared(queue) => Box::pin(queue.cancel(peer)).await?,
        }
        Ok(())
    }

    pub async fn searching(&self) -> store::Result<Vec<Searching>> {
        let waiting = match self {
            Matchmaker::Local(queue) => Variant::ALL.map(|variant| queue.waiting(variant)),
            Matchmaker::Shared(queue) => queue.waiting().await?,
        };
        let searching = |(variant, players)| Searching { variant, players: players as u32 };
        Ok(Variant::ALL.into_iter().zip(waiting).map(searching).collect())
    }

    /// Finds out what other nodes have done with this one's searches.
    pub async fn poll(&self) {
        if let Matchmaker::Shared(queue) = self {
            let _ = queue.reconcile().await;
        }
    }
}
