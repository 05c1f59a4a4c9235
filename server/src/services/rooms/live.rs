//! A room while its lock is held, and the way of every change: catch up, decide, commit, and only then broadcast.
//!
//! The lock is fair, so commands are handled in order with no task to hand them to. Letting go of it sets the room's
//! alarm, starts its bot, or drops it from memory.

use std::sync::Arc;
use std::time::Duration;

use mangala_engine::{Pit, Position, Seat};
use mangala_protocol::{Phrase, Refusal, ServerMessage};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::cache::RoomCache;
use super::followers::{Followers, RoomFrame};
use super::log::RoomLog;
use super::timers::Timers;
use crate::base::peers::{CloseReason, Peer};
use crate::cluster::{FollowedRoom, NodeMessage};
use crate::model::ids::PlayerId;
use crate::model::push::Call;
use crate::model::room::{self, Action, Attendance, Bot, Command, Context, Event, Occupant, Presence, Room};
use crate::model::time::Millis;
use crate::services::{Caller, Outcome};
use crate::store::{self, StoreError};

/// A commit conflicts only when someone else's has succeeded, so a few tries are plenty.
const MAX_TRIES: usize = 12;
/// A log this long is kept in memory for a while once read, or each coming and going would read it again.
const LONG_LOG: usize = 500;
/// How long a bot whose move could not be stored waits before it tries again.
const BOT_RETRY: Duration = Duration::from_secs(1);

/// All that memory holds of one room.
pub struct Slot {
    log: RoomLog,
    followers: Followers,
    timers: Timers,
    /// The room has left the cache, so whoever was waiting for its lock must look it up again.
    evicted: bool,
}

impl Slot {
    pub fn new(log: RoomLog) -> Slot {
        Slot { log, followers: Followers::default(), timers: Timers::default(), evicted: false }
    }
}

pub struct LiveRoom {
    cache: Arc<RoomCache>,
    slot: OwnedMutexGuard<Slot>,
    /// The room has caught up with other nodes since the lock was taken. A commit proves that by succeeding, but a
    /// refusal, a request that changes nothing, or an event caused by time or absence must not rest on an old copy.
    caught_up: bool,
    is_set_aside: bool,
}

impl LiveRoom {
    pub async fn lock(cache: &Arc<RoomCache>, slot: Arc<Mutex<Slot>>) -> Option<LiveRoom> {
        let slot = slot.lock_owned().await;
        (!slot.evicted).then(|| LiveRoom { cache: cache.clone(), slot, caught_up: false, is_set_aside: false })
    }

    pub fn room(&self) -> &Room {
        self.slot.log.room()
    }

    pub fn presence(&self) -> Presence {
        self.slot.followers.presence(self.room())
    }

    /// Those with a seat who follow the room on this node.
    pub fn players_here(&self) -> Vec<PlayerId> {
        self.slot.followers.summary(self.room(), None).players
    }

    pub async fn join(&mut self, caller: &Caller) -> Outcome {
        let seq = self.room().seq;
        // Report first and read second. Of two players who join on two nodes at once, one then sees the other.
        self.report_players(Some(caller.player)).await?;
        self.catch_up().await?;
        self.change(|room, context| room.decide(Command { by: caller.occupant(), action: Action::Join }, context))
            .await?;
        let Slot { log, followers, .. } = &mut *self.slot;
        let seats_changed = log.room().seat_of(caller.occupant()).is_some() && log.reload_seats(&self.cache).await;
        followers.add(log.room(), caller);
        self.note_card_visit(caller).await;
        self.report_players_or_retry().await;
        if seats_changed || self.room().seq != seq || self.presence_is_due() {
            self.broadcast(std::slice::from_ref(caller));
        } else {
            self.send_to(caller);
        }
        Ok(())
    }

    pub async fn act(&mut self, caller: &Caller, action: Action) -> Outcome {
        self.change(|room, context| room.decide(Command { by: caller.occupant(), action }, context)).await?;
        self.broadcast(std::slice::from_ref(caller));
        if !caller.peer.follows(&self.room().code) {
            // An offer from someone who isn't here lapses at once.
            Box::pin(self.run_due()).await;
            self.send_to(caller);
        }
        Ok(())
    }

    pub async fn cancel(&mut self, caller: &Caller) -> Outcome {
        self.change(|room, context| room.decide(Command { by: caller.occupant(), action: Action::Cancel }, context))
            .await?;
        self.remove_follower(&caller.peer).await;
        self.broadcast(&[]);
        self.report_players_or_retry().await;
        Ok(())
    }

    pub async fn say(&mut self, caller: &Caller, phrase: Phrase) -> Outcome {
        if !caller.peer.follows(&self.room().code) {
            self.catch_up().await?;
        }
        let seat =
            self.room().authorize(Command { by: caller.occupant(), action: Action::Say }, self.context().players)?;
        let room = self.room().code.clone();
        self.cache.node.cluster.send_to_room(&room, &NodeMessage::Said { room: room.clone(), seat, phrase }).await?;
        self.send_phrase(seat, phrase, Some(caller));
        Ok(())
    }

    pub async fn apply_system_change(&mut self, change: impl Fn(&Room) -> Vec<Event>) -> Outcome {
        self.change(|room, _| Ok(change(room))).await?;
        self.broadcast(&[]);
        // A seat may have gone to someone who is here already.
        self.run_due().await;
        Ok(())
    }

    pub async fn add_followers(&mut self, callers: &[Caller]) {
        let Slot { log, followers, .. } = &mut *self.slot;
        callers.iter().for_each(|caller| followers.add(log.room(), caller));
        for caller in callers {
            self.note_card_visit(caller).await;
        }
        self.report_players_or_retry().await;
        self.broadcast(callers);
    }

    pub async fn remove_follower(&mut self, peer: &Peer) {
        let Slot { log, followers, .. } = &mut *self.slot;
        followers.remove(log.room(), peer);
        self.run_due().await;
    }

    pub async fn reload_seats(&mut self) {
        if self.slot.log.reload_seats(&self.cache).await {
            self.broadcast(&[]);
            // A rematch offer to a player who has been deleted lapses.
            self.run_due().await;
        }
    }

    /// Does whatever has come due, and tells the followers who has come or gone. What fails is tried again shortly.
    pub async fn run_due(&mut self) {
        let (failed, now) = (self.commit_due().await.is_err(), self.now());
        self.slot.timers.set_retry(failed, now);
        if self.presence_is_due() {
            self.broadcast(&[]);
        }
        self.report_players_or_retry().await;
    }

    pub async fn on_remote_move(&mut self, seq: u32, at: Millis, pit: Pit) {
        if self.slot.log.apply_remote_move(seq, at, pit) {
            self.broadcast(&[]);
        } else if seq > self.room().seq {
            self.on_remote_change().await;
        }
    }

    pub async fn on_remote_change(&mut self) {
        self.slot.log.mark_stale();
        self.run_due().await;
    }

    pub async fn compare_with(&mut self, stored: FollowedRoom) -> Outcome {
        if stored.seq > self.room().seq || stored.presence != self.slot.followers.reported {
            self.on_remote_change().await;
        }
        let Slot { log, followers, .. } = &mut *self.slot;
        Ok(followers.report_all(&self.cache.node.cluster, log.room()).await?)
    }

    /// Sends the room to this node's followers, or tells them that it has expired. It answers `callers`.
    pub fn broadcast(&mut self, callers: &[Caller]) {
        if let Err(expired) = self.room().check_not_expired() {
            self.dismiss_followers(expired);
        }
        let (Slot { log, followers, .. }, time) = (&mut *self.slot, self.cache.node.store.time());
        let room = log.room();
        followers.broadcast(room, time.now, |viewer, presence| room.view(viewer, log.seats(), presence, time), callers);
        self.cache.me.publish(room, log.seats());
    }

    pub fn send_to(&self, caller: &Caller) {
        let view = self.room().view(
            self.room().seat_of(caller.occupant()),
            self.slot.log.seats(),
            self.presence(),
            self.cache.node.store.time(),
        );
        RoomFrame::new(view).answer(self.room(), caller);
    }

    pub fn send_phrase(&self, seat: Seat, phrase: Phrase, speaker: Option<&Caller>) {
        let kept_from = self.room().players()[!seat].filter(|_| self.context().players.kept_apart);
        self.slot.followers.send_phrase(self.room(), seat, phrase, speaker, kept_from);
    }

    pub async fn commit(&mut self, events: &[Event]) -> store::Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        let walked_out = self.room().walk_out(events, &self.context());
        let before = self.slot.log.commit(&self.cache, events, walked_out).await?;
        self.unlist_for(before.participants().0.into_iter().flatten());
        if events.iter().any(|event| matches!(event, Event::Started { .. }) && before.game_reopened_by(event).is_none())
        {
            self.cache.node.tally.lock().games += 1;
        }
        let time = self.cache.node.store.time();
        if let Some(call) = Call::after(self.room(), &before, events, self.slot.log.seats(), time) {
            self.cache.push.call(call);
        }
        Ok(())
    }

    /// Brings the room up to date in its players' `me`, and takes it out of that of any of `listed_for` who has left it.
    pub async fn publish(&mut self, listed_for: &[PlayerId]) -> store::Result<()> {
        if !self.caught_up {
            self.catch_up().await?;
        }
        self.run_due().await;
        self.cache.me.publish(self.room(), self.slot.log.seats());
        self.unlist_for(listed_for.iter().copied());
        Ok(())
    }

    fn unlist_for(&self, players: impl Iterator<Item = PlayerId>) {
        let gone = players.filter(|&player| !self.room().participants().0.contains(&Some(player)));
        gone.for_each(|player| self.cache.me.remove(self.room(), player));
    }

    pub async fn catch_up_if_stale(&mut self) -> store::Result<()> {
        if self.slot.log.is_stale() { self.catch_up().await } else { Ok(()) }
    }

    /// Decides and commits, again if another node came first. The caller broadcasts.
    async fn change(&mut self, decide: impl Fn(&Room, &Context) -> Outcome<Vec<Event>>) -> Outcome {
        for _ in 0..MAX_TRIES {
            self.commit_due().await?;
            let decision = decide(self.room(), &self.context());
            if !self.caught_up && decision.as_ref().map_or(true, Vec::is_empty) {
                self.catch_up().await?;
                continue;
            }
            match self.commit(&decision?).await {
                Err(StoreError::Conflict) => {}
                outcome => return Ok(outcome?),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Commits and broadcasts each event that time and presence have brought about.
    async fn commit_due(&mut self) -> store::Result<()> {
        for _ in 0..MAX_TRIES {
            self.catch_up_if_stale().await?;
            let mut due = self.room().due(&self.context());
            if due.is_some() && !self.caught_up {
                self.catch_up().await?;
                continue;
            }
            if matches!(due, Some(Event::TimedOut(_))) {
                // Nobody loses on time before the store has confirmed that the site was up all along.
                self.cache.node.cluster.heartbeat().await?;
                due = self.room().due(&self.context());
            }
            let Some(event) = due else { return Ok(()) };
            match self.commit(&[event]).await {
                Err(StoreError::Conflict) => {}
                outcome => outcome.map(|()| self.broadcast(&[]))?,
            }
        }
        Err(StoreError::Conflict)
    }

    /// It is boxed, or every move's future would have room for it.
    fn catch_up(&mut self) -> impl Future<Output = store::Result<()>> {
        Box::pin(async {
            let outcome = self.read_missing().await;
            if let Err(StoreError::SetAside(damage)) = &outcome {
                self.dismiss_followers(damage.clone().into());
                self.cache.me.remove_for_all(self.room());
                self.is_set_aside = true;
                let _ = self.report_players(None).await;
            }
            outcome
        })
    }

    /// Reads the events and presence that this copy lacks, and sends the followers a frame for each ply they missed.
    async fn read_missing(&mut self) -> store::Result<()> {
        let (Slot { log, followers, timers, .. }, node) = (&mut *self.slot, &self.cache.node);
        // Events first: a player reports their presence before the event that seats them, so it is there by now.
        let events = log.read_missing(&self.cache).await?;
        let reported = node.cluster.presence(&log.room().code).await?;
        let missed = log.catch_up(&self.cache, &events, !followers.is_empty()).await?;
        (followers.reported, self.caught_up) = (reported, true);
        let time = node.store.time();
        for room in &missed {
            followers.broadcast(room, time.now, |viewer, presence| room.view(viewer, log.seats(), presence, time), &[]);
        }
        if events.len() > LONG_LOG {
            timers.keep_in_memory(time.now);
        }
        if !events.is_empty() {
            self.broadcast(&[]);
        }
        Ok(())
    }

    /// Lets a card's token list a room outside the class in which it has itself sat down.
    async fn note_card_visit(&mut self, caller: &Caller) {
        let (room, node) = (self.room(), &self.cache.node);
        let is_outside = |seat| !room.is_in_class(seat, self.slot.log.seats());
        let Some(card) = caller.card().filter(|_| room.seat_of(caller.occupant()).is_some_and(is_outside)) else {
            return;
        };
        // If this fails the game goes on, and the token's next join tries again.
        if !card.visits.lock().contains(&room.code)
            && Box::pin(node.store.note_card_visit(&card.token_hash, &room.code.to_string())).await.is_ok()
        {
            for tab in node.peers.of_player(caller.player) {
                let same = tab.card.get().filter(|other| other.token_hash == card.token_hash);
                same.inspect(|same| same.visits.lock().extend([room.code.clone()]));
            }
        }
    }

    fn dismiss_followers(&mut self, why: Refusal) {
        let Slot { log, followers, .. } = &mut *self.slot;
        let notice = ServerMessage::Error(Refusal { room: Some(log.room().code.to_string()), ..why });
        followers.remove_all(log.room()).iter().for_each(|peer| peer.outbox.send(&notice));
    }

    async fn report_players(&mut self, arriving: Option<PlayerId>) -> store::Result<()> {
        let Slot { log, followers, .. } = &mut *self.slot;
        followers.report_players(&self.cache.node.cluster, log.room(), arriving).await
    }

    async fn report_players_or_retry(&mut self) {
        if self.report_players(None).await.is_err() {
            let now = self.now();
            self.slot.timers.set_retry(true, now);
        }
    }

    fn presence_is_due(&self) -> bool {
        self.slot.followers.presence_due_at(self.room()).is_some_and(|at| at <= self.now())
    }

    fn context(&self) -> Context {
        let players = Attendance::of(self.slot.log.seats(), self.presence());
        Context { time: self.cache.node.store.time(), players, lot: room::draw_lot() }
    }

    fn now(&self) -> Millis {
        self.cache.node.store.time().now
    }

    fn evict(&mut self) {
        self.slot.evicted = true;
        self.slot.timers.cancel_alarm();
        self.slot.log.unindex(&self.cache);
        self.cache.remove(&self.room().code);
    }

    /// A bot thinks on the node where its opponent is.
    fn start_bot(&mut self) {
        let room = self.room();
        if let Some(bot) = room.bot_to_move()
            && !self.slot.timers.bot_is_thinking
            && !self.slot.followers.players_are_elsewhere(room)
        {
            tokio::spawn(play_bot(self.handle(), bot, room.position(), room.round(), room.ply()));
            self.slot.timers.bot_is_thinking = true;
        }
    }

    fn handle(&self) -> Handle {
        (self.cache.clone(), OwnedMutexGuard::mutex(&self.slot).clone())
    }
}

impl Drop for LiveRoom {
    fn drop(&mut self) {
        let Slot { log, followers, .. } = &mut *self.slot;
        if std::thread::panicking() || self.is_set_aside {
            // Nothing here can be trusted now. The followers reconnect, to a room read afresh from its log.
            followers.remove_all(log.room()).iter().for_each(|peer| peer.outbox.close(CloseReason::FAULT));
            return self.evict();
        }
        log.release();
        self.start_bot();
        let time = self.cache.node.store.time();
        match self.slot.timers.next_wake(self.room(), &self.slot.followers, time) {
            Some(at) if self.slot.timers.rings_by(at) => {}
            Some(at) => {
                let handle = self.handle();
                self.slot.timers.set_alarm(at, time.now, || wake(handle));
            }
            None if !self.slot.followers.is_empty() || self.slot.timers.bot_is_thinking => {}
            None => self.evict(),
        }
    }
}

/// What a background task needs to lock the room later.
type Handle = (Arc<RoomCache>, Arc<Mutex<Slot>>);

async fn wake((cache, slot): Handle) {
    let Some(mut live) = LiveRoom::lock(&cache, slot).await else { return };
    live.slot.timers.cancel_alarm();
    live.run_due().await;
}

async fn play_bot((cache, slot): Handle, bot: Bot, position: Position, round: u32, ply: u32) {
    let choice = cache.bots.choose(bot, position).await;
    if choice.is_none() || !cache.node.store.is_up() {
        tokio::time::sleep(BOT_RETRY).await;
    }
    let Some(mut live) = LiveRoom::lock(&cache, slot).await else { return };
    live.slot.timers.bot_is_thinking = false;
    let Some(pit) = choice else { return };
    let action = Action::Move { round: round.into(), ply: ply.into(), pit: pit.number().into() };
    // The game may have moved on meanwhile. If it is still the bot's turn, letting go of the room starts it again.
    if live.change(|room, context| room.decide(Command { by: Occupant::Bot(bot), action }, context)).await.is_ok() {
        live.broadcast(&[]);
    }
}
