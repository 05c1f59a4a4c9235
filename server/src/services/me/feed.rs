//! The `me` state of each player who follows it on this node. Rooms publish their changes into it, so that keeping it
//! up to date reads nothing from the store.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use dashmap::DashMap;
use mangala_engine::{BySeat, Seat};
use mangala_protocol::{Me, MyRoom, Need, ServerMessage, Status};

use crate::base::peers::{Card, MeState, Peer, encode};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::person::as_themselves;
use crate::model::room::{Room, SeatInfo};
use crate::model::time::Millis;
use crate::services::{Caller, Node};
use crate::store::Player;

pub struct MeFeed {
    node: Arc<Node>,
    players: DashMap<PlayerId, Concerns>,
}

#[derive(Default)]
struct Concerns {
    /// `None` until it has been read.
    player: Option<Player>,
    /// By the rooms' keys, which are in order of creation.
    rooms: BTreeMap<i64, Entry>,
}

struct Entry {
    code: RoomCode,
    seq: u32,
    /// Its `clock_ms` is worked out from `clock_ends_at` for each frame.
    room: MyRoom,
    clock_ends_at: Option<Millis>,
    is_in_class: bool,
}

impl Concerns {
    fn message(&self, now: Millis, card: Option<&Card>) -> Option<ServerMessage> {
        let room = |entry: &Entry| MyRoom {
            clock_ms: entry.clock_ends_at.map(|at| u32::try_from(at - now).unwrap_or(0)),
            ..entry.room.clone()
        };
        let is_listed =
            |entry: &&Entry| card.is_none_or(|card| entry.is_in_class || card.visits.lock().contains(&entry.code));
        let Player { id, names, barred, pupil, .. } = self.player.as_ref()?;
        let names = &if card.is_some() { pupil.as_ref()?.names_by_card(names) } else { names.clone() };
        Some(ServerMessage::Me(Me {
            player: as_themselves(*id, names),
            name_is: names.kind(),
            barred: *barred,
            pupil: pupil.as_ref().map(|pupil| pupil.view(card.is_some())),
            rooms: self.rooms.values().rev().filter(is_listed).map(room).collect(),
        }))
    }
}

impl MeFeed {
    pub fn new(node: Arc<Node>) -> Arc<MeFeed> {
        Arc::new(MeFeed { node, players: DashMap::new() })
    }

    /// Brings the room's entry up to date for each of its players. Call it with the room locked, so that entries change
    /// in the order in which the room did.
    pub fn publish(&self, room: &Room, seats: &BySeat<Option<SeatInfo>>) {
        let players = room.participants();
        for seat in Seat::BOTH {
            let Some(player) = players[seat].filter(|_| seat == Seat::Zero || players[seat] != players[!seat]) else {
                continue;
            };
            let Some(mut concerns) = self.players.get_mut(&player) else { continue };
            let time = self.node.store.time();
            let Some(new) = room.entry_for(seat, seats) else {
                drop(concerns);
                self.remove(room, player);
                continue;
            };
            let entry = Entry {
                code: room.code.clone(),
                seq: room.seq,
                room: new,
                clock_ends_at: room.clock_ends_at(time),
                is_in_class: room.is_in_class(seat, seats),
            };
            let change = concerns.rooms.get(&room.key.0).map_or(Some(Change::Other), |old| old.change_to(&entry));
            concerns.rooms.insert(room.key.0, entry);
            if let Some(change) = change {
                self.send(player, &concerns, |peer| change == Change::Other || !peer.follows(&room.code));
            }
        }
    }

    /// Takes the room off the list of a player whom it no longer concerns.
    pub fn remove(&self, room: &Room, player: PlayerId) {
        if let Some(mut concerns) = self.players.get_mut(&player)
            && concerns.rooms.remove(&room.key.0).is_some()
        {
            self.send(player, &concerns, |_| true);
        }
    }

    pub fn remove_for_all(&self, room: &Room) {
        for mut concerns in self.players.iter_mut() {
            if concerns.rooms.remove(&room.key.0).is_some() {
                self.send(*concerns.key(), &concerns, |_| true);
            }
        }
    }

    pub fn set_player(&self, player: Player) {
        let Some(mut concerns) = self.players.get_mut(&player.id) else { return };
        let is_same =
            |old: &Player| (&old.names, old.barred, &old.pupil) == (&player.names, player.barred, &player.pupil);
        if !concerns.player.as_ref().is_some_and(is_same) {
            concerns.player = Some(player);
            self.send(*concerns.key(), &concerns, |_| true);
        }
    }

    /// The player if they follow `me` here, or for `None` everyone who does.
    pub fn followed(&self, player: Option<PlayerId>) -> Vec<PlayerId> {
        match player {
            Some(player) => self.is_followed(player).then_some(player).into_iter().collect(),
            None => self.players.iter().map(|concerns| *concerns.key()).collect(),
        }
    }

    /// The listed rooms whose opponent is the player, or for `None` anyone.
    pub fn rooms_against(&self, player: Option<PlayerId>) -> HashSet<RoomCode> {
        let (id, mut rooms) = (player.map(|player| player.to_string()), HashSet::new());
        let is_against = |entry: &&Entry| {
            entry.room.opponent.as_ref().is_some_and(|opponent| id.as_ref().is_none_or(|id| *id == opponent.id))
        };
        for concerns in &self.players {
            rooms.extend(concerns.rooms.values().filter(is_against).map(|entry| entry.code.clone()));
        }
        rooms
    }

    /// Sends what was held back while the socket followed a room.
    pub fn flush(&self, caller: &Caller) {
        if let Some(concerns) = self.players.get(&caller.player) {
            self.send(caller.player, &concerns, |peer| peer.id == caller.peer.id && *peer.me.lock() == MeState::Behind);
        }
    }

    pub fn is_followed(&self, player: PlayerId) -> bool {
        self.players.contains_key(&player)
    }

    pub(super) fn unsubscribe(&self, peer: &Peer) {
        *peer.me.lock() = MeState::Off;
        if let Some(&player) = peer.player.get() {
            let is_off = |peer: &Arc<Peer>| *peer.me.lock() == MeState::Off;
            self.players.remove_if(&player, |_, _| self.node.peers.of_player(player).iter().all(is_off));
        }
    }

    pub(super) fn subscribe(&self, caller: &Caller) {
        *caller.peer.me.lock() = MeState::Loading;
        self.players.entry(caller.player).or_default();
    }

    pub(super) fn answer(&self, caller: &Caller) {
        if let Some(concerns) = self.players.get(&caller.player) {
            *caller.peer.me.lock() = MeState::Current;
            concerns.message(self.node.store.time().now, caller.card()).inspect(|message| caller.answer(message));
        }
    }

    /// Each following player's rooms, with the `seq` that was published. It is `None` where the entry rests on someone
    /// being online, since their node could die without a change to the log.
    pub(super) fn known_rooms(&self) -> HashMap<PlayerId, HashMap<RoomCode, Option<u32>>> {
        let known = |entry: &Entry| {
            let rests_on_presence = matches!(entry.room.needs_you, Some(Need::Guest | Need::Rematch));
            (entry.code.clone(), (!rests_on_presence || entry.room.days.is_some()).then_some(entry.seq))
        };
        self.players.iter().map(|concerns| (*concerns.key(), concerns.rooms.values().map(known).collect())).collect()
    }

    /// Sends the state to those of the player's sockets that are `wanted`, and marks their others as behind.
    fn send(&self, player: PlayerId, concerns: &Concerns, wanted: impl Fn(&Peer) -> bool) {
        let mut frame = None;
        for peer in self.node.peers.of_player(player) {
            let (is_wanted, mut state) = (wanted(&peer), peer.me.lock());
            match *state {
                MeState::Off | MeState::Loading => {}
                _ if !is_wanted => *state = MeState::Behind,
                _ => {
                    *state = MeState::Current;
                    let encoded = |card| concerns.message(self.node.store.time().now, card).as_ref().map(encode);
                    let frame = match peer.card.get() {
                        Some(card) => encoded(Some(card)),
                        None => frame.get_or_insert_with(|| encoded(None)).clone(),
                    };
                    frame.into_iter().for_each(|frame| peer.outbox.send_me(frame));
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// A socket that follows the room has seen it there.
    Move,
    Other,
}

impl Entry {
    fn change_to(&self, new: &Entry) -> Option<Change> {
        if (&self.room, self.clock_ends_at, self.is_in_class) == (&new.room, new.clock_ends_at, new.is_in_class) {
            return None;
        }
        let is_move = new.room.status == Status::Playing
            && MyRoom { needs_you: new.room.needs_you, ..self.room.clone() } == new.room;
        Some(if is_move { Change::Move } else { Change::Other })
    }
}
