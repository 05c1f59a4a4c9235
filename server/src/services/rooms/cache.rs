//! The rooms in this node's memory. Any of them can be dropped, and read again from its log.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashmap::DashMap;
use mangala_engine::BySeat;
use tokio::sync::Mutex;

use super::live::{LiveRoom, Slot};
use super::log::RoomLog;
use super::no_such_room;
use crate::model::ids::{PlayerId, RoomCode, RoomKey};
use crate::model::room::{Event, Room};
use crate::services::bots::Bots;
use crate::services::me::MeFeed;
use crate::services::push::Push;
use crate::services::{Node, Outcome};

pub struct RoomCache {
    pub node: Arc<Node>,
    pub bots: Arc<Bots>,
    pub me: Arc<MeFeed>,
    pub push: Arc<Push>,
    slots: DashMap<RoomCode, Arc<Mutex<Slot>>>,
    /// The rooms in `slots` by who has a seat in them, so that a new name finds them all.
    by_player: parking_lot::Mutex<BTreeMap<(PlayerId, i64), RoomCode>>,
}

impl RoomCache {
    pub fn new(node: Arc<Node>, bots: Arc<Bots>, me: Arc<MeFeed>, push: Arc<Push>) -> Arc<RoomCache> {
        Arc::new(RoomCache { node, bots, me, push, slots: DashMap::new(), by_player: Default::default() })
    }

    /// Stores a new room that begins with `events`.
    pub async fn create(self: &Arc<Self>, events: &[Event]) -> Outcome<LiveRoom> {
        let room = Room::new(RoomKey::generate(self.node.store.time().now), RoomCode::generate());
        let mut live = LiveRoom::lock(self, self.slot_for(RoomLog::new(room))).await.ok_or_else(no_such_room)?;
        live.commit(events).await?;
        Ok(live)
    }

    /// Locks a room that can still be used, reading it from the store if need be.
    pub async fn open(self: &Arc<Self>, code: &RoomCode) -> Outcome<LiveRoom> {
        let live = self.load(code).await?;
        live.room().check_not_expired()?;
        if live.room().seq == 0 { Err(no_such_room()) } else { Ok(live) }
    }

    /// As [`RoomCache::open`], for an expired room too.
    pub async fn load(self: &Arc<Self>, code: &RoomCode) -> Outcome<LiveRoom> {
        let mut live = loop {
            if let Some(live) = self.in_memory(code).await {
                break live;
            }
            let row = self.node.store.find_room(code).await?.ok_or_else(no_such_room)?;
            let log = RoomLog::unread(row, code.clone());
            if let Some(live) = LiveRoom::lock(self, self.slot_for(log)).await {
                break live;
            }
        };
        live.catch_up_if_stale().await?;
        Ok(live)
    }

    pub async fn in_memory(self: &Arc<Self>, code: &RoomCode) -> Option<LiveRoom> {
        let slot = self.slots.get(code)?.clone();
        LiveRoom::lock(self, slot).await
    }

    pub fn remove(&self, code: &RoomCode) {
        self.slots.remove(code);
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn codes(&self) -> Vec<RoomCode> {
        self.slots.iter().map(|slot| slot.key().clone()).collect()
    }

    pub fn rooms_of(&self, player: PlayerId) -> Vec<RoomCode> {
        self.by_player.lock().range((player, i64::MIN)..=(player, i64::MAX)).map(|(_, code)| code.clone()).collect()
    }

    /// Lists the room under `players`, in place of those it was `listed` under.
    pub fn index(&self, room: &Room, listed: &mut BySeat<Option<PlayerId>>, players: BySeat<Option<PlayerId>>) {
        if *listed != players {
            let mut index = self.by_player.lock();
            listed.0.into_iter().flatten().for_each(|player| drop(index.remove(&(player, room.key.0))));
            index.extend(players.0.into_iter().flatten().map(|player| ((player, room.key.0), room.code.clone())));
            *listed = players;
        }
    }

    fn slot_for(&self, log: RoomLog) -> Arc<Mutex<Slot>> {
        self.slots.entry(log.room().code.clone()).or_insert_with(|| Arc::new(Mutex::new(Slot::new(log)))).clone()
    }
}
