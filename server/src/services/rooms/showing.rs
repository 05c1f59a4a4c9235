//! What a room's followers on this node are sent, and when.

use mangala_engine::Seat;
use mangala_protocol::{Phrase, Refusal, ServerMessage};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::followers::RoomFrame;
use super::live::LiveRoom;
use crate::api::ws::{Peer, encode};
use crate::model::room::{self, Occupant, Presence};
use crate::model::time::{Millis, SECOND};

/// How often a change in the number watching is worth a frame to everyone.
const HEADCOUNT_EVERY: Millis = SECOND / 2;

impl LiveRoom {
    /// Sends the room to one socket.
    pub fn show(&self, peer: &Peer) {
        let seat = peer.player.get().and_then(|&player| self.room.seat_of(Occupant::Player(player)));
        peer.outbox.room(self.room.key, self.frame(self.presence()).for_seat(seat));
    }

    pub(super) fn broadcast(&mut self) {
        self.shown = (self.presence(), self.store.time().now);
        if !self.audience.is_empty() {
            self.audience.broadcast(&self.room, &self.frame(self.shown.0));
        }
    }

    pub(super) fn show_change(&mut self) {
        if self.room.expired {
            let notice = ServerMessage::Error(Refusal { room: Some(self.room.code.to_string()), ..room::expired() });
            self.audience.dismiss(&self.room, |peer| peer.outbox.answer(&notice));
        }
        self.broadcast();
    }

    /// Sends a phrase to this node's followers. To its `speaker` it is an answer.
    pub(super) fn pass_on(&self, seat: Seat, phrase: Phrase, speaker: Option<&Peer>) {
        let said = ServerMessage::Said { room: self.room.code.to_string(), seat, phrase };
        let frame = Utf8Bytes::from(encode(&said));
        speaker.inspect(|speaker| speaker.outbox.answer(&said));
        let listeners = self.audience.peers().filter(|peer| speaker.is_none_or(|speaker| speaker.id != peer.id));
        listeners.for_each(|peer| peer.outbox.passing(frame.clone()));
    }

    /// A player's coming or going is news at once; a crowd's is not, or each arrival would cost a frame to them all.
    pub(super) fn presence_is_news(&self) -> bool {
        let (now, (shown, shown_at)) = (self.presence(), self.shown);
        now.online != shown.online || now != shown && self.store.time().now >= shown_at + HEADCOUNT_EVERY
    }

    /// When the followers are owed a new number watching, if they are.
    pub(super) fn headcount_due(&self) -> Option<Millis> {
        (self.presence() != self.shown.0).then_some(self.shown.1 + HEADCOUNT_EVERY)
    }

    fn frame(&self, presence: Presence) -> RoomFrame {
        RoomFrame::new(self.room.view(&self.people, presence, self.store.time()))
    }
}
