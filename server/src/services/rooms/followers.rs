//! The sockets on this node that follow one room.

use std::sync::Arc;

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{RoomView, ServerMessage};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::api::ws::{Peer, encode};
use crate::model::ids::PlayerId;
use crate::model::room::{Occupant, Presence, Room};

#[derive(Default)]
pub struct Audience(Vec<(Arc<Peer>, PlayerId)>);

/// A room's frame, encoded once however many receive it.
pub struct RoomFrame(Utf8Bytes);

impl RoomFrame {
    const UP_TO_SEAT: &str = r#"{"type":"room","you":"#;

    pub fn new(spectators_view: RoomView) -> RoomFrame {
        RoomFrame(encode(&ServerMessage::Room(Box::new(spectators_view))).into())
    }

    pub fn for_seat(&self, seat: Option<Seat>) -> Utf8Bytes {
        let Some(seat) = seat else { return self.0.clone() };
        let rest = &self.0[Self::UP_TO_SEAT.len() + "null".len()..];
        [Self::UP_TO_SEAT, if seat == Seat::Zero { "0" } else { "1" }, rest].concat().into()
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn peers(&self) -> impl Iterator<Item = &Arc<Peer>> {
        self.0.iter().map(|(peer, _)| peer)
    }

    pub fn add(&mut self, room: &Room, peer: &Arc<Peer>, player: PlayerId) {
        if !peer.follows(&room.code) {
            peer.following.lock().push(room.code.clone());
            self.0.push((peer.clone(), player));
        }
    }

    pub fn remove(&mut self, room: &Room, peer: &Peer) {
        peer.following.lock().retain(|code| *code != room.code);
        self.0.retain(|(follower, _)| follower.id != peer.id);
    }

    /// Lets every follower go, after a last word to each.
    pub fn dismiss(&mut self, room: &Room, last_word: impl Fn(&Peer)) {
        for (peer, _) in self.0.drain(..) {
            peer.following.lock().retain(|code| *code != room.code);
            last_word(&peer);
        }
    }

    pub fn presence(&self, room: &Room) -> Presence {
        let online = BySeat::from_fn(|seat| self.0.iter().any(|&(_, player)| room.holds(seat, player)));
        let watching = self.0.iter().filter(|&&(_, player)| room.seat_of(Occupant::Player(player)).is_none()).count();
        Presence { online, watching: watching as u32 }
    }

    /// The players come first: their clocks are running.
    pub fn broadcast(&self, room: &Room, frame: &RoomFrame) {
        for seated in [true, false] {
            for (peer, player) in &self.0 {
                let seat = room.seat_of(Occupant::Player(*player));
                if seat.is_some() == seated {
                    peer.outbox.room(room.key, frame.for_seat(seat));
                }
            }
        }
    }
}
