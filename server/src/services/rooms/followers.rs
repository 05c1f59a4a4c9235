//! Who follows one room, on this node and on others, and the frames that this node sends them.

use std::sync::Arc;

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{Phrase, RoomView, ServerMessage, Status};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::base::peers::{Peer, encode};
use crate::cluster::{Cluster, NodeFollowers, RoomPresence};
use crate::model::ids::PlayerId;
use crate::model::room::{Occupant, Presence, Room};
use crate::model::time::{Millis, SECOND};
use crate::services::Caller;
use crate::store;

/// How often a change in the number of spectators is worth a frame to everyone.
const SPECTATORS_SENT_EVERY: Millis = SECOND / 2;

/// A room's frame, encoded once however many receive it.
pub struct RoomFrame(Utf8Bytes);

impl RoomFrame {
    const UP_TO_SEAT: &str = r#"{"type":"room","you":"#;

    pub fn new(view: RoomView) -> RoomFrame {
        RoomFrame(encode(&ServerMessage::Room(Box::new(view))))
    }

    /// Sends the frame as the answer to the caller's request.
    pub fn answer(&self, room: &Room, caller: &Caller) {
        let frame = self.for_seat(room.seat_of(caller.occupant()));
        match &caller.id {
            Some(id) => caller.peer.outbox.answer(frame, Some(id)),
            None => caller.peer.outbox.send_room(room.key, frame),
        }
    }

    fn for_seat(&self, seat: Option<Seat>) -> Utf8Bytes {
        let Some(seat) = seat else { return self.0.clone() };
        let rest = &self.0[Self::UP_TO_SEAT.len() + "null".len()..];
        [Self::UP_TO_SEAT, if seat == Seat::Zero { "0" } else { "1" }, rest].concat().into()
    }
}

#[derive(Default)]
pub struct Followers {
    local: Vec<(Arc<Peer>, PlayerId)>,
    /// What every node has reported, this one included.
    pub reported: RoomPresence,
    /// Who the last broadcast said was there, and when it was sent.
    last_sent: (Presence, Millis),
}

impl Followers {
    /// Whether no socket on this node follows the room.
    pub fn is_empty(&self) -> bool {
        self.local.is_empty()
    }

    pub fn add(&mut self, room: &Room, caller: &Caller) {
        if !caller.peer.follows(&room.code) {
            caller.peer.rooms.lock().push(room.code.clone());
            self.local.push((caller.peer.clone(), caller.player));
        }
    }

    pub fn remove(&mut self, room: &Room, peer: &Peer) {
        peer.rooms.lock().retain(|code| *code != room.code);
        self.local.retain(|(follower, _)| follower.id != peer.id);
    }

    /// Removes every follower on this node, and returns them.
    pub fn remove_all(&mut self, room: &Room) -> Vec<Arc<Peer>> {
        self.local.iter().for_each(|(peer, _)| peer.rooms.lock().retain(|code| *code != room.code));
        self.local.drain(..).map(|(peer, _)| peer).collect()
    }

    /// Who is there, on all nodes together.
    pub fn presence(&self, room: &Room) -> Presence {
        let mut presence = self.local_presence(room);
        for node in &self.reported.elsewhere {
            presence.watching += node.watching;
            for seat in Seat::BOTH {
                presence.online[seat] |= node.players.iter().any(|&player| room.holds(seat, player));
            }
        }
        presence
    }

    /// Whether a player is online in the room, but none on this node.
    pub fn players_are_elsewhere(&self, room: &Room) -> bool {
        !self.local_presence(room).online.0.contains(&true) && self.presence(room).online.0.contains(&true)
    }

    /// When a change of presence is next owed a frame. A player's is at once. A spectator's can wait, or each arrival in
    /// a crowd would cost a frame to them all.
    pub fn presence_due_at(&self, room: &Room) -> Option<Millis> {
        let (presence, (sent, sent_at)) = (self.presence(room), self.last_sent);
        (presence != sent).then_some(if presence.online == sent.online { sent_at + SPECTATORS_SENT_EVERY } else { 0 })
    }

    /// Sends the room to this node's followers. To those among `callers`, it is the answer to their request.
    pub fn broadcast(
        &mut self,
        room: &Room,
        now: Millis,
        view: impl Fn(Option<Seat>, Presence) -> RoomView,
        callers: &[Caller],
    ) {
        self.last_sent = (self.presence(room), now);
        let (presence, mut frames) = (self.last_sent.0, [None, None, None]);
        // The players come first: their clocks are running.
        for seated in [true, false] {
            for (peer, player) in &self.local {
                let seat = room.seat_of(Occupant::Player(*player));
                if seat.is_some() != seated {
                    continue;
                }
                let viewer = seat.map(|seat| if room.players_share_view() { Seat::Zero } else { seat });
                let frame = frames[viewer.map_or(2, |seat| seat as usize)]
                    .get_or_insert_with(|| RoomFrame::new(view(viewer, presence)));
                match callers.iter().find(|caller| caller.peer.id == peer.id) {
                    Some(caller) => frame.answer(room, caller),
                    None => peer.outbox.send_room(room.key, frame.for_seat(seat)),
                }
            }
        }
    }

    /// It reaches everyone but `except`.
    pub fn send_phrase(
        &self,
        room: &Room,
        seat: Seat,
        phrase: Phrase,
        speaker: Option<&Caller>,
        except: Option<PlayerId>,
    ) {
        let frame = encode(&ServerMessage::Said { room: room.code.to_string(), seat, phrase });
        speaker.inspect(|speaker| speaker.peer.outbox.answer(frame.clone(), speaker.id.as_ref()));
        for (peer, player) in &self.local {
            if Some(*player) != except && speaker.is_none_or(|speaker| speaker.peer.id != peer.id) {
                peer.outbox.send_droppable(frame.clone());
            }
        }
    }

    /// Tells the other nodes if a player has come or gone here. The number of spectators is left to the poll.
    ///
    /// A player who is `arriving` is reported before they take a seat. Otherwise another node could see the seat taken
    /// before it saw the player, find them absent, and free it.
    pub async fn report_players(
        &mut self,
        cluster: &Cluster,
        room: &Room,
        arriving: Option<PlayerId>,
    ) -> store::Result<()> {
        let here = self.summary(room, arriving);
        let is_empty = |followers: &NodeFollowers| *followers == NodeFollowers::default();
        if here.players == self.reported.here.players && is_empty(&here) == is_empty(&self.reported.here) {
            return Ok(());
        }
        cluster.report_presence(room, here, &mut self.reported).await
    }

    /// Tells the other nodes of any difference, spectators included.
    pub async fn report_all(&mut self, cluster: &Cluster, room: &Room) -> store::Result<()> {
        let here = self.summary(room, None);
        if here == self.reported.here { Ok(()) } else { cluster.report_presence(room, here, &mut self.reported).await }
    }

    fn local_presence(&self, room: &Room) -> Presence {
        let online = BySeat::from_fn(|seat| self.local.iter().any(|&(_, player)| room.holds(seat, player)));
        let spectators = self.local.iter().filter(|&&(_, player)| room.seat_of(Occupant::Player(player)).is_none());
        Presence { online, watching: spectators.count() as u32 }
    }

    pub fn summary(&self, room: &Room, arriving: Option<PlayerId>) -> NodeFollowers {
        let Presence { online, watching } = self.local_presence(room);
        let here = |seat| room.players()[seat].filter(|&player| online[seat] || arriving == Some(player));
        let mut players: Vec<PlayerId> = Seat::BOTH.into_iter().filter_map(here).collect();
        let newcomer = arriving.filter(|player| !players.contains(player));
        let may_sit = room.status() == Status::Waiting;
        players.extend(newcomer.filter(|_| may_sit));
        NodeFollowers { players, watching: watching + u32::from(newcomer.is_some() && !may_sit) }
    }
}
