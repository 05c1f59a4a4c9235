//! Open sockets, as the rest of the server sees them.

mod outbox;

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;

use crate::base::limits::TIME_FOR_HELLO;
use crate::base::tally::Tally;
use crate::cluster::headcount::Headcount;
use crate::model::ids::{PlayerId, RoomCode};
pub use outbox::{Farewell, Outbox, encode};

/// Heartbeats count ticks rather than time, so that a pause of the server's own is held against nobody.
pub const TICK: Duration = Duration::from_millis(250);
const PING_AFTER: u8 = ticks(Duration::from_secs(4));
const GIVE_UP_AFTER: u8 = ticks(Duration::from_secs(9));

const fn ticks(span: Duration) -> u8 {
    (span.as_millis() / TICK.as_millis()) as u8
}

#[derive(Default)]
pub struct Peer {
    pub id: u64,
    pub outbox: Outbox,
    /// Set by `hello`.
    pub player: OnceLock<PlayerId>,
    /// Kept in step by the rooms themselves.
    pub following: Mutex<Vec<RoomCode>>,
    silent_ticks: AtomicU8,
    nameless_ticks: AtomicU8,
}

impl Peer {
    pub fn heard(&self) {
        self.silent_ticks.store(0, Relaxed);
    }

    pub fn follows(&self, room: &RoomCode) -> bool {
        self.following.lock().contains(room)
    }

    fn tick(&self) {
        match self.silent_ticks.fetch_add(1, Relaxed).saturating_add(1) {
            PING_AFTER => self.outbox.ping(),
            GIVE_UP_AFTER => self.outbox.close(Farewell::SILENT),
            _ => {}
        }
        if self.player.get().is_none() && self.nameless_ticks.fetch_add(1, Relaxed) == ticks(TIME_FOR_HELLO) {
            self.outbox.close(Farewell::NO_HELLO);
        }
    }
}

#[derive(Default)]
pub struct Peers {
    open: DashMap<u64, Arc<Peer>>,
    opened: AtomicU64,
    /// How many sockets each player has open.
    players: Tally<PlayerId>,
}

impl Peers {
    pub fn add(&self) -> Arc<Peer> {
        let peer = Arc::new(Peer { id: self.opened.fetch_add(1, Relaxed), ..Peer::default() });
        self.open.insert(peer.id, peer.clone());
        peer
    }

    pub fn remove(&self, peer: &Peer) {
        self.open.remove(&peer.id);
        peer.player.get().inspect(|player| self.players.remove(player));
    }

    pub fn identify(&self, peer: &Peer, player: PlayerId) {
        if peer.player.set(player).is_ok() {
            self.players.add(player);
        }
    }

    pub fn players_online(&self) -> usize {
        self.players.distinct()
    }

    pub fn headcount(&self) -> Headcount {
        Headcount::of(self.players.keys(PlayerId::fingerprint))
    }

    /// Pings the quiet sockets and closes the dead ones. One pass costs far less than a timer for each.
    pub fn tick(&self) {
        self.open.iter().for_each(|peer| peer.tick());
    }

    pub fn close_players(&self, players: &[PlayerId], farewell: Farewell) {
        let theirs = self.open.iter().filter(|peer| peer.player.get().is_some_and(|player| players.contains(player)));
        theirs.for_each(|peer| peer.outbox.close(farewell));
    }

    pub fn close_all(&self, farewell: Farewell) {
        self.open.iter().for_each(|peer| peer.outbox.close(farewell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_pass(peers: &Peers, seconds: u64) {
        (0..ticks(Duration::from_secs(seconds))).for_each(|_| peers.tick());
    }

    #[test]
    fn a_quiet_socket_is_pinged_and_a_dead_one_is_closed_within_ten_seconds() {
        let peers = Peers::default();
        let [alive, dead] = [(); 2].map(|()| peers.add());
        [&alive, &dead].iter().for_each(|peer| peer.player.set(PlayerId::generate()).unwrap());
        seconds_pass(&peers, 4);
        assert!(alive.outbox.pop().unwrap().is_ping());
        alive.heard();
        seconds_pass(&peers, 5);
        assert_eq!((alive.outbox.farewell(), dead.outbox.farewell()), (None, Some(Farewell::SILENT)));
    }

    #[test]
    fn answering_pings_is_no_substitute_for_hello() {
        let peers = Peers::default();
        let peer = peers.add();
        for _ in 0..11 {
            peer.heard();
            seconds_pass(&peers, 1);
        }
        assert_eq!(peer.outbox.farewell(), Some(Farewell::NO_HELLO));
    }
}
