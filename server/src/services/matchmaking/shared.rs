//! A cluster's queue. The database decides how each search ends, and the search's own node tells its socket.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;
use mangala_engine::{BySeat, Variant};
use mangala_protocol::ServerMessage;
use parking_lot::Mutex;

use crate::api::ws::Peer;
use crate::base::config::Config;
use crate::base::single_flight::Fresh;
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::matching::{Step, plan};
use crate::model::room::{Opening, draw_lot};
use crate::model::time::Millis;
use crate::services::rooms::Rooms;
use crate::store::cluster::{Ending, Hint, Postgres, Ticket};
use crate::store::{Result, Store, StoreError};

pub struct SharedQueue {
    store: Arc<Store>,
    cluster: Arc<Postgres>,
    rooms: Arc<Rooms>,
    move_ms: u32,
    search_ms: u32,
    /// By socket.
    searches: Mutex<HashMap<u64, Search>>,
    /// Sockets hear of their searches only in a round, and rounds never overlap, so they hear things in order.
    rounds: Fresh<Result<()>>,
}

#[derive(Clone)]
struct Search {
    ticket: Ticket,
    peer: Arc<Peer>,
    player: PlayerId,
    variant: Variant,
    until: Millis,
    announced: bool,
    withdrawn: bool,
}

impl SharedQueue {
    pub fn new(store: Arc<Store>, cluster: Arc<Postgres>, rooms: Arc<Rooms>, config: &Config) -> SharedQueue {
        let (move_ms, search_ms) = (config.move_seconds * 1000, config.seek_seconds * 1000);
        SharedQueue { store, cluster, rooms, move_ms, search_ms, searches: Mutex::default(), rounds: Fresh::default() }
    }

    pub async fn seek(&self, peer: &Arc<Peer>, player: PlayerId, variant: Variant) -> Result<()> {
        self.cancel(peer).await?;
        let until = self.store.time().now + Millis::from(self.search_ms);
        let ticket = self.cluster.open_search(player, variant, until).await?;
        let search = Search { ticket, peer: peer.clone(), player, variant, until, announced: false, withdrawn: false };
        self.searches.lock().insert(peer.id, search);
        self.reconcile().await.inspect_err(|_| _ = self.withdraw(peer))
    }

    pub async fn cancel(&self, peer: &Peer) -> Result<()> {
        if self.withdraw(peer) { self.reconcile().await } else { Ok(()) }
    }

    /// How many are waiting for each rule set.
    pub async fn waiting(&self) -> Result<[usize; Variant::ALL.len()]> {
        let open = self.cluster.open_searches().await?;
        Ok(Variant::ALL.map(|variant| open.iter().filter(|search| search.variant == variant).count()))
    }

    pub async fn reconcile(&self) -> Result<()> {
        self.rounds.since(Instant::now(), self.round()).await
    }

    fn withdraw(&self, peer: &Peer) -> bool {
        self.searches.lock().get_mut(&peer.id).map(|search| search.withdrawn = true).is_some()
    }

    async fn round(&self) -> Result<()> {
        let searches: Vec<Search> = self.searches.lock().values().cloned().collect();
        if searches.is_empty() {
            return Ok(());
        }
        lost_a_race(join_all(searches.iter().map(|search| self.end_if_over(search))).await)?;
        loop {
            let steps = plan(&self.cluster.open_searches().await?, self.cluster.node());
            if !lost_a_race(join_all(steps.into_iter().map(|step| self.take(step))).await)? {
                break;
            }
        }
        let tickets: Vec<Ticket> = searches.iter().map(|search| search.ticket).collect();
        let endings: HashMap<_, _> = self.cluster.endings(&tickets).await?.into_iter().collect();
        let mut rooms = HashMap::<&RoomCode, Vec<&Search>>::new();
        for search in &searches {
            match endings.get(&search.ticket) {
                Some(Ending::Paired(room)) => rooms.entry(room).or_default().push(search),
                ending => self.tell(search, ending),
            }
        }
        join_all(rooms.iter().map(|(room, searches)| self.seat(room, searches))).await.into_iter().collect()
    }

    async fn end_if_over(&self, search: &Search) -> Result<()> {
        match (search.withdrawn, search.until <= self.store.time().now) {
            (true, _) => self.cluster.end_search(search.ticket, Ending::Withdrawn).await,
            (false, true) => self.cluster.end_search(search.ticket, Ending::NobodyCame).await,
            (false, false) => Ok(()),
        }
    }

    async fn take(&self, step: Step) -> Result<()> {
        match step {
            Step::Replace(search) => self.cluster.end_search(search.ticket, Ending::Replaced).await,
            Step::Pair(pair) => {
                let players = BySeat(pair.map(|search| search.player));
                let opening = Opening::Queue { players, move_ms: self.move_ms, lot: draw_lot() };
                let room = self.store.pair(&opening.events(pair[0].variant), pair).await?;
                self.cluster.hint(&room, Hint::Paired);
                Ok(())
            }
        }
    }

    async fn seat(&self, room: &RoomCode, searches: &[&Search]) -> Result<()> {
        let mut room = self.rooms.open(room).await.map_err(|refusal| StoreError::Unavailable(refusal.message))?;
        let still_here = searches.iter().filter(|search| search.peer.outbox.farewell().is_none());
        let followers: Vec<_> = still_here.map(|search| (&search.peer, search.player)).collect();
        room.admit(&followers).await;
        searches.iter().for_each(|search| drop(self.searches.lock().remove(&search.peer.id)));
        Ok(())
    }

    /// What a socket hears of a search that has found no room, or none yet.
    fn tell(&self, search: &Search, ending: Option<&Ending>) {
        let &Search { ref peer, variant, announced, withdrawn, .. } = search;
        if !announced && !withdrawn {
            peer.outbox.answer(&ServerMessage::Seeking { variant, timeout_ms: self.search_ms });
        }
        match ending {
            _ if withdrawn => {}
            Some(Ending::Replaced) => peer.outbox.answer(&ServerMessage::SeekCancelled),
            Some(Ending::NobodyCame) => peer.outbox.answer(&ServerMessage::NoOpponent { variant }),
            _ => {}
        }
        match ending {
            Some(_) => drop(self.searches.lock().remove(&peer.id)),
            None => drop(self.searches.lock().entry(peer.id).and_modify(|search| search.announced = true)),
        }
    }
}

/// Whether someone else ended one of the searches first, which is no failure.
fn lost_a_race(outcomes: Vec<Result<()>>) -> Result<bool> {
    outcomes.into_iter().try_fold(false, |lost, outcome| match outcome {
        Err(StoreError::Conflict) => Ok(true),
        other => other.map(|()| lost),
    })
}
