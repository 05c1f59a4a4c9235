//! A room in use: its state, its followers, and what can be asked of it.

use std::sync::Arc;

use mangala_engine::BySeat;
use mangala_protocol::{Phrase, Refusal};

use super::followers::Audience;
use super::neighbours::Attendance;
use crate::api::ws::{Farewell, Peer};
use crate::model::ids::PlayerId;
use crate::model::room::{Action, Command, Event, Occupant, Presence, Room, Sitter};
use crate::model::time::{Millis, SECOND};
use crate::store::cluster::Letter;
use crate::store::{self, Store};

/// How soon something that was due is tried again after the store refused it.
const RETRY_AFTER: Millis = SECOND / 2;

pub struct LiveRoom {
    pub(super) store: Arc<Store>,
    pub(super) room: Room,
    pub(super) people: BySeat<Option<Sitter>>,
    pub(super) audience: Audience,
    pub(super) attendance: Attendance,
    /// The store may hold events, names or followers that this copy lacks.
    pub(super) behind: bool,
    /// Who the last broadcast said was there, and when it was.
    pub(super) shown: (Presence, Millis),
    /// Set while something that is due can't be written.
    retry_at: Option<Millis>,
    pub(super) linger_until: Millis,
}

impl LiveRoom {
    /// A stored room is `behind` until it has caught up with its log.
    pub(super) fn new(store: Arc<Store>, room: Room, behind: bool) -> LiveRoom {
        let shown = (Presence::default(), 0);
        LiveRoom {
            store,
            room,
            people: BySeat::default(),
            audience: Audience::default(),
            attendance: Attendance::default(),
            behind,
            shown,
            retry_at: None,
            linger_until: 0,
        }
    }

    pub fn state(&self) -> &Room {
        &self.room
    }

    pub fn presence(&self) -> Presence {
        self.attendance.added_to(self.audience.presence(&self.room), &self.room)
    }

    pub async fn join(&mut self, peer: &Arc<Peer>, player: PlayerId) -> Result<(), Refusal> {
        let (who, seq) = (Occupant::Player(player), self.room.seq);
        self.attend(Some(player)).await?;
        // They may have seen more on another node than this one has heard of yet.
        self.doubt(false);
        self.perform(Command { by: who, action: Action::Join }).await?;
        let renamed = self.room.seat_of(who).is_some() && self.reload_people().await;
        self.audience.add(&self.room, peer, player);
        self.attend_or_retry().await;
        if renamed || self.room.seq != seq || self.presence_is_news() {
            self.broadcast();
        } else {
            self.show(peer);
        }
        Ok(())
    }

    pub async fn act(&mut self, peer: &Peer, player: PlayerId, action: Action) -> Result<(), Refusal> {
        self.command(Command { by: Occupant::Player(player), action }).await?;
        if !peer.follows(&self.room.code) {
            // An offer from someone who isn't here lapses at once.
            self.tend().await;
            self.show(peer);
        }
        Ok(())
    }

    /// Makes a change that is the server's own doing, such as [`Room::stop`].
    pub async fn impose(&mut self, change: impl Fn(&Room) -> Vec<Event>) -> Result<(), Refusal> {
        self.change(|room, _| Ok(change(room))).await?;
        self.show_change();
        // A seat may have gone to someone who is here already.
        self.tend().await;
        Ok(())
    }

    pub async fn say(&mut self, peer: &Peer, player: PlayerId, phrase: Phrase) -> Result<(), Refusal> {
        self.doubt(peer.follows(&self.room.code));
        self.catch_up().await?;
        let seat = self
            .room
            .authorize(Command { by: Occupant::Player(player), action: Action::Say }, Sitter::deleted(&self.people))?;
        if let Some(cluster) = self.store.cluster() {
            cluster.post(&self.room.code, &Letter::Said { room: self.room.code.clone(), seat, phrase }).await?;
        }
        self.pass_on(seat, phrase, Some(peer));
        Ok(())
    }

    pub(super) async fn begin(&mut self, events: &[Event], followers: &[(&Arc<Peer>, PlayerId)]) -> store::Result<()> {
        self.commit(events).await?;
        self.admit(followers).await;
        Ok(())
    }

    /// Shows a new room to those who were seated in it.
    pub async fn admit(&mut self, followers: &[(&Arc<Peer>, PlayerId)]) {
        followers.iter().for_each(|&(peer, player)| self.audience.add(&self.room, peer, player));
        self.attend_or_retry().await;
        self.broadcast();
    }

    pub(super) async fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.perform(command).await?;
        self.broadcast();
        Ok(())
    }

    pub(super) async fn unfollow(&mut self, peer: &Peer) {
        self.audience.remove(&self.room, peer);
        self.tend().await;
    }

    /// Does whatever has come due, and tells the followers who has come or gone.
    pub(super) async fn tend(&mut self) {
        let failed = self.settle().await.is_err();
        self.retry_at = failed.then(|| self.store.time().now + RETRY_AFTER);
        if self.presence_is_news() {
            self.broadcast();
        }
        self.attend_or_retry().await;
    }

    async fn attend_or_retry(&mut self) {
        if self.attend(None).await.is_err() {
            self.retry_at = Some(self.store.time().now + RETRY_AFTER);
        }
    }

    /// When [`LiveRoom::tend`] is next needed. An empty room's deadline is left to the sweep, unless it is a clock's and
    /// no other node can stop it.
    pub(super) fn next_wake(&self) -> Option<Millis> {
        let time = self.store.time();
        if self.audience.is_empty() {
            let falls = self.room.flag_falls(time).filter(|_| self.store.cluster().is_none());
            let lingering = Some(self.linger_until).filter(|&until| until > time.now);
            return falls.map(|falls| self.retry_at.unwrap_or(falls)).or(lingering);
        }
        self.retry_at.or(self.room.deadline(time)).into_iter().chain(self.headcount_due()).min()
    }

    pub(super) fn is_followed(&self) -> bool {
        !self.audience.is_empty()
    }

    /// After a panic nothing here can be trusted. The followers reconnect, to a room read afresh from its log.
    pub(super) fn abandon(&mut self) {
        self.audience.dismiss(&self.room, |peer| peer.outbox.close(Farewell::FAULT));
    }
}
