//! The site's one queue of searches. A search ends once: whoever tries to end it again gets a `Conflict`.

mod memory;
mod postgres;

use std::sync::Arc;

use mangala_engine::ByVariant;
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::model::ids::RoomCode;
use crate::model::matching::{ARRIVALS_COUNTED_FOR, Search};
use crate::model::room::Event;
use crate::model::time::Millis;
use crate::store::{NodeId, Result, Store};
use memory::InMemory;
use postgres::InPostgres;

/// Identifies a search.
pub type Ticket = i64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenSearch {
    pub ticket: Ticket,
    node: NodeId,
    pub search: Search,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Paired(RoomCode),
    Withdrawn,
    /// The same player has searched again.
    Replaced,
    NobodyCame,
}

pub enum Searches {
    InMemory(InMemory),
    InPostgres(InPostgres),
}

impl Searches {
    pub(super) fn new(store: &Arc<Store>, shared: Option<&Shared>) -> Searches {
        match shared {
            Some(shared) => Searches::InPostgres(InPostgres::new(store.clone(), shared)),
            None => Searches::InMemory(InMemory::new(store.clone())),
        }
    }

    /// Adds a search, which can be paired until the time given. `Millis::MAX` is no limit.
    pub async fn add(&self, search: Search, until: Millis) -> Result<Ticket> {
        match self {
            Searches::InMemory(queue) => Ok(queue.add(search)),
            Searches::InPostgres(queue) => Box::pin(queue.add(search, until)).await,
        }
    }

    /// The searches that can be paired, longest wait first.
    pub async fn open(&self) -> Result<Vec<OpenSearch>> {
        match self {
            Searches::InMemory(queue) => Ok(queue.open()),
            Searches::InPostgres(queue) => Box::pin(queue.open()).await,
        }
    }

    /// How many searches have begun lately, as pairing counts them.
    pub async fn arrivals(&self, now: Millis) -> Result<ByVariant<usize>> {
        let since = now - ARRIVALS_COUNTED_FOR;
        match self {
            Searches::InMemory(queue) => Ok(queue.arrivals(since)),
            Searches::InPostgres(queue) => Box::pin(queue.arrivals(since)).await,
        }
    }

    /// Whether the search's socket is on this node.
    pub fn is_local(&self, search: &OpenSearch) -> bool {
        match self {
            Searches::InMemory(_) => true,
            Searches::InPostgres(queue) => search.node == queue.node(),
        }
    }

    pub async fn end(&self, ticket: Ticket, ending: Ending) -> Result<()> {
        match self {
            Searches::InMemory(queue) => queue.end(ticket, ending),
            Searches::InPostgres(queue) => Box::pin(queue.end(ticket, ending)).await,
        }
    }

    /// Ends both searches and stores their room, which begins with `events`. It does all of that or none.
    pub async fn pair(&self, pair: [OpenSearch; 2], events: &[Event]) -> Result<()> {
        match self {
            Searches::InMemory(queue) => queue.pair(pair, events).await,
            Searches::InPostgres(queue) => Box::pin(queue.pair(pair, events)).await,
        }
    }

    /// Those of the searches that have ended, and how.
    pub async fn endings(&self, tickets: &[Ticket]) -> Result<Vec<(Ticket, Ending)>> {
        match self {
            Searches::InMemory(queue) => Ok(queue.endings(tickets)),
            Searches::InPostgres(queue) => Box::pin(queue.endings(tickets)).await,
        }
    }

    /// Drops an ended search whose socket has been told. PostgreSQL's are dropped later, in bulk.
    pub fn forget(&self, ticket: Ticket) {
        if let Searches::InMemory(queue) = self {
            queue.forget(ticket);
        }
    }
}
