//! Runs the tournaments in use: stores their changes, minds their boards' rooms, and keeps their followers informed.
//!
//! Memory is only a cache. Each request reads what is new in the store, and a tournament that has followers is polled,
//! so nodes need no messages between them, and none owns anything.

mod boards;
mod followers;
mod live;

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use mangala_protocol::{ErrorCode, Refusal, TournamentChange, TournamentSettings};
use tokio::sync::{Mutex, Notify, OwnedMutexGuard};
use tokio::time::{sleep, timeout};

pub use followers::Wish;
pub use live::LiveTournament;

use crate::api::ws::Peer;
use crate::model::ids::{Token, TournamentCode};
use crate::model::tournament::{Draft, Tournament};
use crate::services::rooms::Rooms;
use crate::store::{Store, StoreError};

/// The least time between two rounds of frames, and half of the most between two looks at the store.
const BEAT: Duration = Duration::from_millis(250);

type Slot = Arc<Mutex<LiveTournament>>;
pub type TournamentGuard = OwnedMutexGuard<LiveTournament>;

pub struct Arbiter {
    slots: DashMap<TournamentCode, Slot>,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
}

pub fn no_such_tournament() -> Refusal {
    Refusal::new(ErrorCode::TournamentNotFound, "no tournament has this code; check it")
}

impl Arbiter {
    pub fn new(store: Arc<Store>, rooms: Arc<Rooms>) -> Arc<Arbiter> {
        Arc::new(Arbiter { slots: DashMap::new(), store, rooms })
    }

    pub async fn create(&self, key: &Token, settings: &TournamentSettings) -> Result<TournamentCode, Refusal> {
        loop {
            let mut draft = Draft::new(&Tournament::new(TournamentCode::generate()));
            draft.create(key, settings)?;
            match self.store.append_to_tournament(&draft).await {
                Err(StoreError::Conflict) => {}
                outcome => return Ok(outcome.map(|()| draft.after.code)?),
            }
        }
    }

    /// Takes the tournament, as the store has it now.
    pub async fn open(self: &Arc<Self>, code: &TournamentCode) -> Result<TournamentGuard, Refusal> {
        if !self.holds(code) && self.store.tournament_seq(code).await?.is_none() {
            return Err(no_such_tournament());
        }
        let mut live = self.slot_for(code).lock_owned().await;
        live.catch_up().await?;
        if live.state().exists() { Ok(live) } else { Err(no_such_tournament()) }
    }

    /// Whether the tournament is in memory, as it is while anyone on this node follows it.
    pub fn holds(&self, code: &TournamentCode) -> bool {
        self.slots.contains_key(code)
    }

    pub async fn unfollow(&self, code: &TournamentCode, peer: &Peer) {
        if let Some(slot) = self.slots.get(code).map(|slot| slot.clone()) {
            slot.lock().await.followers.remove(peer);
        }
    }

    /// Deletes up to `most` abandoned tournaments, or the last traces of deleted ones.
    pub async fn clean_up(self: &Arc<Self>, most: usize) -> Result<(), StoreError> {
        for (code, seq) in self.store.tournaments_to_forget(most).await? {
            // One that can't be dealt with now is still due next time.
            let _ = self.forget(&code, seq).await;
        }
        Ok(())
    }

    async fn forget(self: &Arc<Self>, code: &TournamentCode, due_seq: u32) -> Result<(), Refusal> {
        let mut live = self.slot_for(code).lock_owned().await;
        live.tend().await?;
        if !live.state().exists() {
            return Ok(self.store.purge_tournament(code).await?);
        }
        let delete_if_untouched = move |draft: &mut Draft| {
            if draft.seq == due_seq { draft.organise(&TournamentChange::Delete, &mut rand::rng()) } else { Ok(()) }
        };
        live.change(delete_if_untouched).await
    }

    fn slot_for(self: &Arc<Self>, code: &TournamentCode) -> Slot {
        let new_slot = || {
            let changed = Arc::new(Notify::new());
            let live = LiveTournament::new(code.clone(), self.store.clone(), self.rooms.clone(), changed.clone());
            let slot = Arc::new(Mutex::new(live));
            tokio::spawn(self.clone().attend(code.clone(), slot.clone(), changed));
            slot
        };
        self.slots.entry(code.clone()).or_insert_with(new_slot).clone()
    }

    /// Polls and broadcasts for as long as the tournament is in use, and then drops it from memory.
    async fn attend(self: Arc<Self>, code: TournamentCode, slot: Slot, changed: Arc<Notify>) {
        // Held by the map and by this task alone. The map is locked meanwhile, so nobody can take it up.
        let is_unused = |_: &TournamentCode, slot: &Slot| {
            Arc::strong_count(slot) == 2 && slot.try_lock().is_ok_and(|live| live.followers.is_empty())
        };
        loop {
            sleep(BEAT).await;
            let _ = timeout(BEAT, changed.notified()).await;
            let mut live = slot.clone().lock_owned().await;
            // A task of its own, so that one panic doesn't end the polling for good.
            let _ = tokio::spawn(async move { live.beat().await }).await;
            if self.slots.remove_if(&code, is_unused).is_some() {
                return;
            }
        }
    }
}
