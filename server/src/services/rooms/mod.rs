//! The rooms in use. This is only a cache: any room can be read again from its log.
//!
//! Each room sits behind a fair lock, and whoever holds it is the room's one owner, so commands are handled in order
//! with no task to hand them to. Letting go sets the room's alarm, starts its bot, or drops it from memory.

mod changes;
mod followers;
mod guard;
mod live;
mod neighbours;
mod news;
mod showing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dashmap::DashMap;
use mangala_protocol::{ErrorCode, Refusal};
use tokio::sync::Mutex;

pub use guard::RoomGuard;
use guard::Slot;
use live::LiveRoom;

use crate::api::ws::Peer;
use crate::model::ids::{PlayerId, RoomCode, RoomKey};
use crate::model::room::{self, Event, Occupant, Room};
use crate::services::bots::Bots;
use crate::store::Store;
use crate::store::cluster::Letter;

pub struct Rooms {
    slots: DashMap<RoomCode, Arc<Mutex<Slot>>>,
    store: Arc<Store>,
    bots: Arc<Bots>,
    letters_read: Mutex<Vec<i64>>,
}

pub fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::RoomNotFound, "there is no such room; check the link")
}

impl Rooms {
    pub fn new(store: Arc<Store>, bots: Arc<Bots>) -> Arc<Rooms> {
        Arc::new(Rooms { slots: DashMap::new(), store, bots, letters_read: Mutex::default() })
    }

    /// Stores a new room that begins with `events`, and shows it to its first followers.
    pub async fn create(
        self: &Arc<Self>,
        events: Vec<Event>,
        followers: &[(&Arc<Peer>, PlayerId)],
    ) -> Result<(), Refusal> {
        let room = Room::new(RoomKey::generate(self.store.time().now), RoomCode::generate());
        let slot = self.slot_for(room, false);
        let mut guard = RoomGuard::lock(self, slot).await.ok_or_else(no_such_room)?;
        Ok(guard.begin(&events, followers).await?)
    }

    /// Takes the room, reading it from the store if need be.
    pub async fn open(self: &Arc<Self>, code: &RoomCode) -> Result<RoomGuard, Refusal> {
        let guard = self.load(code).await?;
        match guard.state() {
            Room { seq: 0, .. } => Err(no_such_room()),
            Room { expired: true, .. } => Err(room::expired()),
            _ => Ok(guard),
        }
    }

    async fn load(self: &Arc<Self>, code: &RoomCode) -> Result<RoomGuard, Refusal> {
        let mut guard = loop {
            if let Some(guard) = self.in_memory(code).await {
                break guard;
            }
            let key = self.store.find_room(code).await?.ok_or_else(no_such_room)?;
            if let Some(guard) = RoomGuard::lock(self, self.slot_for(Room::new(key, code.clone()), true)).await {
                break guard;
            }
        };
        guard.catch_up().await?;
        Ok(guard)
    }

    pub async fn unfollow(self: &Arc<Self>, code: &RoomCode, peer: &Peer) {
        if let Some(mut room) = self.in_memory(code).await {
            room.unfollow(peer).await;
        }
    }

    /// Shows the player's new name in a room, if they have a seat there.
    pub async fn renamed(self: &Arc<Self>, code: &RoomCode, player: PlayerId) {
        self.show_names(code, &[player]).await;
        if let Some(cluster) = self.store.cluster() {
            // If this fails, other nodes show the name at the room's next change but a move.
            let _ = cluster.post(code, &Letter::Renamed { room: code.clone(), player }).await;
        }
    }

    async fn show_names(self: &Arc<Self>, code: &RoomCode, players: &[PlayerId]) {
        if let Some(mut room) = self.in_memory(code).await
            && players.iter().any(|&player| room.state().seat_of(Occupant::Player(player)).is_some())
            && room.reload_people().await
        {
            room.broadcast();
        }
    }

    /// Does what is due in a room whose deadline has come, and stores the next one.
    pub async fn wake(self: &Arc<Self>, code: &RoomCode) {
        let Ok(mut room) = self.open(code).await else { return };
        room.tend().await;
        let state = room.state().clone();
        drop(room);
        // If this fails, the room is only woken once more than it needed.
        let _ = self.store.postpone(&state, state.deadline(self.store.time())).await;
    }

    /// Shows every room again, after an outage has started their clocks afresh.
    pub async fn show_clocks(self: &Arc<Self>) {
        let codes: Vec<RoomCode> = self.slots.iter().map(|slot| slot.key().clone()).collect();
        for code in codes {
            if let Some(mut room) = self.in_memory(&code).await
                && room.state().flag_falls(self.store.time()).is_some()
            {
                room.broadcast();
            }
        }
    }

    pub fn in_memory_count(&self) -> usize {
        self.slots.len()
    }

    /// Takes the names of deleted players out of every room in this node's memory, finished ones too.
    pub async fn forget_names(self: &Arc<Self>, players: &[PlayerId]) {
        let codes: Vec<RoomCode> = self.slots.iter().map(|slot| slot.key().clone()).collect();
        for code in codes {
            self.show_names(&code, players).await;
        }
    }

    async fn in_memory(self: &Arc<Self>, code: &RoomCode) -> Option<RoomGuard> {
        let slot = self.slots.get(code)?.clone();
        RoomGuard::lock(self, slot).await
    }

    fn slot_for(&self, room: Room, stored: bool) -> Arc<Mutex<Slot>> {
        let entry = self.slots.entry(room.code.clone());
        entry
            .or_insert_with(|| Arc::new(Mutex::new(Slot::new(LiveRoom::new(self.store.clone(), room, stored)))))
            .clone()
    }
}
