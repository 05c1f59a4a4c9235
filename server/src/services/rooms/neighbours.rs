//! A room in a cluster: who follows it on other nodes, and keeping this node's copy in step with theirs.
//!
//! With one node, all of this does nothing.

use mangala_engine::Seat;
use mangala_protocol::Status;

use super::live::LiveRoom;
use crate::model::ids::PlayerId;
use crate::model::room::{Event, Occupant, Presence, Room};
use crate::model::time::Millis;
use crate::store;
use crate::store::cluster::{Followed, Hint, NodeId, Visitors};

/// Who follows a room, as the store last said.
#[derive(Default, PartialEq)]
pub struct Attendance {
    here: Option<Visitors>,
    elsewhere: Vec<Visitors>,
}

impl Attendance {
    fn of(visitors: Vec<(NodeId, Visitors)>, this: NodeId) -> Attendance {
        let mut attendance = Attendance::default();
        for (node, visitors) in visitors {
            if node == this { attendance.here = Some(visitors) } else { attendance.elsewhere.push(visitors) }
        }
        attendance
    }

    /// This node's followers together with the others'.
    pub fn added_to(&self, mut presence: Presence, room: &Room) -> Presence {
        for visitors in &self.elsewhere {
            presence.watching += visitors.watching;
            for seat in Seat::BOTH {
                presence.online[seat] |= visitors.players.iter().any(|&player| room.holds(seat, player));
            }
        }
        presence
    }
}

impl LiveRoom {
    /// Says whether this copy may be out of date, and if so has it read again. Only a commit can prove a copy current,
    /// so whatever is decided without one, or from someone's absence, needs a `fresh` read.
    pub(super) fn doubt(&mut self, fresh: bool) -> bool {
        let doubtful = !fresh && self.store.cluster().is_some();
        self.behind |= doubtful;
        doubtful
    }

    pub(super) async fn read_attendance(&self) -> store::Result<Attendance> {
        let Some(cluster) = self.store.cluster() else { return Ok(Attendance::default()) };
        // Boxed, or every move's future would have room for it.
        Ok(Attendance::of(Box::pin(cluster.visitors(&self.room.code)).await?, cluster.node()))
    }

    /// Tells the other nodes if a player has come or gone here. The number watching is left to the poll.
    ///
    /// Someone `arriving` is announced before they take a seat, or another node would find them absent and free it.
    pub(super) async fn attend(&mut self, arriving: Option<PlayerId>) -> store::Result<()> {
        if self.store.cluster().is_none() {
            return Ok(());
        }
        let visitors = self.visitors(arriving);
        let [now, told] = [&visitors, &self.attendance.here].map(|visitors| Some(&visitors.as_ref()?.players));
        if now == told { Ok(()) } else { self.report(visitors).await }
    }

    pub(super) fn hint_at(&self, events: &[Event], at: Millis) {
        match (self.store.cluster(), events) {
            (None, _) | (_, []) => {}
            (Some(cluster), &[Event::Moved(pit)]) => cluster.hint(&self.room.code, Hint::Moved(self.room.seq, at, pit)),
            (Some(cluster), _) => cluster.hint(&self.room.code, Hint::Changed),
        }
    }

    pub(super) async fn hear(&mut self, hint: Hint) {
        if let Hint::Moved(seq, at, pit) = hint {
            if seq <= self.room.seq {
                return;
            }
            // The end of a game changes more than the room, such as ratings.
            if seq == self.room.seq + 1
                && let Ok(after) = self.room.after(&[Event::Moved(pit)], at)
                && after.status() == Status::Playing
            {
                self.room = after;
                return self.broadcast();
            }
        }
        self.behind = true;
        self.tend().await;
    }

    /// Makes up for any hint that was lost, any node that has died, and any report that failed.
    pub(super) async fn compare(&mut self, stored: Followed, this: NodeId) {
        if stored.seq > self.room.seq || Attendance::of(stored.visitors, this) != self.attendance {
            self.behind = true;
            self.tend().await;
        }
        let visitors = self.visitors(None);
        if visitors != self.attendance.here {
            let _ = self.report(visitors).await;
        }
    }

    /// A bot thinks on the node where its opponent is.
    pub(super) fn is_played_elsewhere(&self) -> bool {
        let here = || self.audience.presence(&self.room).online;
        !self.attendance.elsewhere.is_empty() && here().0 == [false; 2] && self.presence().online.0.contains(&true)
    }

    fn visitors(&self, arriving: Option<PlayerId>) -> Option<Visitors> {
        let Presence { online, watching } = self.audience.presence(&self.room);
        let holder = |seat| self.room.seats[seat].and_then(Occupant::player);
        let here = |seat| holder(seat).filter(|&player| online[seat] || arriving == Some(player));
        let mut players: Vec<PlayerId> = Seat::BOTH.into_iter().filter_map(here).collect();
        let newcomer = arriving.filter(|player| !players.contains(player));
        let sits = self.room.status() == Status::Waiting;
        players.extend(newcomer.filter(|_| sits));
        let watching = watching + u32::from(newcomer.is_some() && !sits);
        (!players.is_empty() || watching > 0).then_some(Visitors { players, watching })
    }

    async fn report(&mut self, visitors: Option<Visitors>) -> store::Result<()> {
        if let Some(cluster) = self.store.cluster() {
            cluster.attend(&self.room, visitors.as_ref()).await?;
            self.attendance.here = visitors;
        }
        Ok(())
    }
}
