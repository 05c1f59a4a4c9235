//! Owning a room for a moment, and what happens on letting go.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use mangala_engine::{Level, Position};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::task::AbortHandle;

use super::{LiveRoom, Rooms};
use crate::model::room::{Action, Command, Occupant};
use crate::model::time::{Millis, duration};

/// How long a bot whose move could not be stored waits before it tries again.
const BOT_RETRY: Duration = Duration::from_secs(1);

pub struct Slot {
    live: LiveRoom,
    /// It may ring early: a move puts the deadline back without touching it.
    alarm: Option<(Millis, AbortHandle)>,
    bot_is_thinking: bool,
    /// The room has left the registry, and whoever was waiting for it must look again.
    evicted: bool,
}

impl Slot {
    pub fn new(live: LiveRoom) -> Slot {
        Slot { live, alarm: None, bot_is_thinking: false, evicted: false }
    }
}

pub struct RoomGuard {
    rooms: Arc<Rooms>,
    slot: OwnedMutexGuard<Slot>,
}

impl RoomGuard {
    pub(super) async fn lock(rooms: &Arc<Rooms>, slot: Arc<Mutex<Slot>>) -> Option<RoomGuard> {
        let slot = slot.lock_owned().await;
        (!slot.evicted).then(|| RoomGuard { rooms: rooms.clone(), slot })
    }

    fn evict(&mut self) {
        self.slot.evicted = true;
        self.rooms.slots.remove(&self.slot.live.state().code);
        self.silence_alarm();
    }

    fn silence_alarm(&mut self) {
        if let Some((_, alarm)) = self.slot.alarm.take() {
            alarm.abort();
        }
    }

    fn set_alarm(&mut self, at: Millis) {
        if self.slot.alarm.as_ref().is_some_and(|&(set_for, _)| set_for <= at) {
            return;
        }
        self.silence_alarm();
        let (rooms, slot) = self.handles();
        let sleep = duration(at - rooms.store.time().now);
        let alarm = tokio::spawn(async move {
            tokio::time::sleep(sleep).await;
            // A task of its own, so that silencing an alarm can never cut a commit short.
            tokio::spawn(ring(rooms, slot));
        });
        self.slot.alarm = Some((at, alarm.abort_handle()));
    }

    fn start_bot(&mut self) {
        let room = self.slot.live.state();
        let (Some(level), Some(game), false) = (room.bot_to_move(), &room.game, self.slot.bot_is_thinking) else {
            return;
        };
        if self.is_played_elsewhere() {
            return;
        }
        let (rooms, slot) = self.handles();
        tokio::spawn(play_bot(rooms, slot, level, game.position, room.round(), room.ply()));
        self.slot.bot_is_thinking = true;
    }

    fn handles(&self) -> (Arc<Rooms>, Arc<Mutex<Slot>>) {
        (self.rooms.clone(), OwnedMutexGuard::mutex(&self.slot).clone())
    }
}

impl Drop for RoomGuard {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.abandon();
            return self.evict();
        }
        self.start_bot();
        match self.next_wake() {
            Some(at) => self.set_alarm(at),
            None if self.is_followed() || self.slot.bot_is_thinking => {}
            None => self.evict(),
        }
    }
}

async fn ring(rooms: Arc<Rooms>, slot: Arc<Mutex<Slot>>) {
    let Some(mut room) = RoomGuard::lock(&rooms, slot).await else { return };
    room.silence_alarm();
    room.tend().await;
}

async fn play_bot(rooms: Arc<Rooms>, slot: Arc<Mutex<Slot>>, level: Level, position: Position, round: u32, ply: u32) {
    let choice = rooms.bots.choose(level, position).await;
    if choice.is_none() || !rooms.store.is_up() {
        tokio::time::sleep(BOT_RETRY).await;
    }
    let Some(mut room) = RoomGuard::lock(&rooms, slot).await else { return };
    room.slot.bot_is_thinking = false;
    if let Some(pit) = choice {
        let action = Action::Move { round: round.into(), ply: ply.into(), pit: pit.number().into() };
        // The game may have moved on meanwhile. If it is still the bot's turn, letting go starts it again.
        let _ = room.command(Command { by: Occupant::Bot(level), action }).await;
    }
}

impl Deref for RoomGuard {
    type Target = LiveRoom;

    fn deref(&self) -> &LiveRoom {
        &self.slot.live
    }
}

impl DerefMut for RoomGuard {
    fn deref_mut(&mut self) -> &mut LiveRoom {
        &mut self.slot.live
    }
}
