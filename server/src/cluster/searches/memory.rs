//! A single node's searches. They end with their sockets, so none needs to be stored.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use mangala_engine::ByVariant;
use parking_lot::Mutex;

use super::{Ending, OpenSearch, Ticket};
use crate::model::matching::Search;
use crate::model::room::Event;
use crate::model::time::Millis;
use crate::store::{NodeId, Result, Store, StoreError};

pub struct InMemory {
    store: Arc<Store>,
    /// Tickets count up, so this is in order of arrival.
    searches: Mutex<BTreeMap<Ticket, (OpenSearch, Option<Ending>)>>,
    /// When each recent search began.
    arrivals: Mutex<ByVariant<VecDeque<Millis>>>,
    next_ticket: AtomicI64,
}

impl InMemory {
    pub fn new(store: Arc<Store>) -> InMemory {
        let arrivals = Mutex::new(ByVariant::from_fn(|_| VecDeque::new()));
        InMemory { store, searches: Mutex::default(), arrivals, next_ticket: AtomicI64::new(0) }
    }

    pub fn add(&self, search: Search) -> Ticket {
        let ticket = self.next_ticket.fetch_add(1, Relaxed);
        self.searches.lock().insert(ticket, (OpenSearch { ticket, node: NodeId(0), search }, None));
        self.arrivals.lock()[search.variant].push_back(search.since);
        ticket
    }

    pub fn open(&self) -> Vec<OpenSearch> {
        self.searches.lock().values().filter(|(_, ending)| ending.is_none()).map(|&(search, _)| search).collect()
    }

    pub fn arrivals(&self, since: Millis) -> ByVariant<usize> {
        let mut arrivals = self.arrivals.lock();
        ByVariant::from_fn(|variant| {
            let times = &mut arrivals[variant];
            while times.pop_front_if(|began| *began <= since).is_some() {}
            times.len()
        })
    }

    pub fn end(&self, ticket: Ticket, ending: Ending) -> Result<()> {
        match self.searches.lock().get_mut(&ticket) {
            Some((_, unended @ None)) => *unended = Some(ending),
            _ => return Err(StoreError::Conflict),
        }
        Ok(())
    }

    /// Neither search can end while the room is stored, because a node ends searches in one pass at a time.
    pub async fn pair(&self, pair: [OpenSearch; 2], events: &[Event]) -> Result<()> {
        let room = self.store.insert_room(events, |_| Vec::new()).await?;
        pair.iter().try_for_each(|search| self.end(search.ticket, Ending::Paired(room.clone())))
    }

    pub fn endings(&self, tickets: &[Ticket]) -> Vec<(Ticket, Ending)> {
        let searches = self.searches.lock();
        tickets.iter().filter_map(|ticket| Some((*ticket, searches.get(ticket)?.1.clone()?))).collect()
    }

    pub fn forget(&self, ticket: Ticket) {
        self.searches.lock().remove(&ticket);
    }
}
