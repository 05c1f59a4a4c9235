//! The tournaments in this node's memory.
//!
//! Each request reads what is new in the store, and a tournament that has followers is polled. So nodes need no
//! messages between them, and none owns anything.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::{Mutex, Notify, OwnedMutexGuard};
use tokio::time::{sleep, timeout};

use super::live::LiveTournament;
use super::no_such_tournament;
use crate::base::peers::Peer;
use crate::model::ids::TournamentCode;
use crate::services::Outcome;
use crate::services::rooms::Rooms;
use crate::store::Store;

/// A tournament is polled this long after the last time if it has changed here, and otherwise twice as long after.
const POLL_GAP: Duration = Duration::from_millis(250);

type Slot = Arc<Mutex<LiveTournament>>;
pub type TournamentGuard = OwnedMutexGuard<LiveTournament>;

pub struct TournamentCache {
    slots: DashMap<TournamentCode, Slot>,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
}

impl TournamentCache {
    pub fn new(store: Arc<Store>, rooms: Arc<Rooms>) -> Arc<TournamentCache> {
        Arc::new(TournamentCache { slots: DashMap::new(), store, rooms })
    }

    /// Locks the tournament, as the store has it now.
    pub async fn open(self: &Arc<Self>, code: &TournamentCode) -> Outcome<TournamentGuard> {
        if !self.contains(code) && self.store.tournament_seq(code).await?.is_none() {
            return Err(no_such_tournament());
        }
        let mut live = self.lock(code).await;
        live.catch_up().await?;
        if live.state().exists() { Ok(live) } else { Err(no_such_tournament()) }
    }

    /// Locks this node's copy, which may be out of date or of a deleted tournament.
    pub async fn lock(self: &Arc<Self>, code: &TournamentCode) -> TournamentGuard {
        let new_slot = || {
            let changed = Arc::new(Notify::new());
            let live = LiveTournament::new(code.clone(), self.store.clone(), self.rooms.clone(), changed.clone());
            let slot = Arc::new(Mutex::new(live));
            tokio::spawn(self.clone().poll_while_used(code.clone(), slot.clone(), changed));
            slot
        };
        let slot = self.slots.entry(code.clone()).or_insert_with(new_slot).clone();
        slot.lock_owned().await
    }

    /// A tournament is in memory for as long as anyone on this node follows it.
    pub fn contains(&self, code: &TournamentCode) -> bool {
        self.slots.contains_key(code)
    }

    pub async fn unfollow(&self, code: &TournamentCode, peer: &Peer) {
        if let Some(slot) = self.slots.get(code).map(|slot| slot.clone()) {
            slot.lock().await.followers.remove(peer);
        }
    }

    /// Polls and broadcasts for as long as the tournament is in use, and then drops it from memory.
    async fn poll_while_used(self: Arc<Self>, code: TournamentCode, slot: Slot, changed: Arc<Notify>) {
        // Only the map and this task hold the slot. The map is locked during the check, so no request can take it up.
        let is_unused = |_: &TournamentCode, slot: &Slot| {
            Arc::strong_count(slot) == 2 && slot.try_lock().is_ok_and(|live| live.followers.is_empty())
        };
        loop {
            sleep(POLL_GAP).await;
            let _ = timeout(POLL_GAP, changed.notified()).await;
            let mut live = slot.clone().lock_owned().await;
            // A task of its own, so that one panic doesn't end the polling for good.
            let _ = tokio::spawn(async move { live.poll().await }).await;
            if self.slots.remove_if(&code, is_unused).is_some() {
                return;
            }
        }
    }
}
