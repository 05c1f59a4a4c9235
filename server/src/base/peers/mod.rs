//! Open sockets, as the rest of the server sees them.

mod card;
mod outbox;

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;

use super::limits::{Address, SocketAllowances, TIME_FOR_HELLO};
use crate::model::ids::{PlayerId, RoomCode, Token, TournamentCode};
pub use card::Card;
pub use outbox::{CloseReason, Outbox, encode};

/// Heartbeats count ticks rather than time, so that no socket is closed because the server itself was paused.
pub const TICK: Duration = Duration::from_millis(250);
const PING_AFTER: u8 = ticks(Duration::from_secs(4));
const GIVE_UP_AFTER: u8 = ticks(Duration::from_secs(9));

const fn ticks(span: Duration) -> u8 {
    (span.as_millis() / TICK.as_millis()) as u8
}

/// How far a socket has come with `follow_me`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeState {
    Off,
    /// It has asked, and has not been answered yet.
    Loading,
    Current,
    /// It was spared a frame about a move in a room that it follows.
    Behind,
}

/// One open socket.
pub struct Peer {
    pub id: u64,
    pub address: Address,
    pub outbox: Outbox,
    /// Set by `hello`.
    pub player: OnceLock<PlayerId>,
    /// What made it that player. The socket closes if another one replaces it.
    pub token: Mutex<Option<Token>>,
    /// Set where that token is a card's.
    pub card: OnceLock<Box<Card>>,
    /// Whether the other nodes have been told of this socket.
    pub is_listed: AtomicBool,
    /// The rooms that it follows. The rooms themselves keep this up to date.
    pub rooms: Mutex<Vec<RoomCode>>,
    /// The tournaments that it follows, and perhaps some that have been deleted since.
    pub tournaments: Mutex<Vec<TournamentCode>>,
    pub me: Mutex<MeState>,
    /// Whether its page is in view, if it has said.
    pub looking: Mutex<Option<bool>>,
    pub allowances: SocketAllowances,
    is_being_served: AtomicBool,
    silent_ticks: AtomicU8,
    ticks_without_hello: AtomicU8,
}

impl Peer {
    /// Nothing is read from a socket while its request is handled, so its silence then is not held against it.
    pub fn begin_request(&self) {
        self.is_being_served.store(true, Relaxed);
        self.mark_alive();
    }

    pub fn end_request(&self) {
        self.mark_alive();
        self.is_being_served.store(false, Relaxed);
    }

    fn mark_alive(&self) {
        self.silent_ticks.store(0, Relaxed);
    }

    pub fn follows(&self, room: &RoomCode) -> bool {
        self.rooms.lock().contains(room)
    }

    fn tick(&self) {
        let is_being_served = self.is_being_served.load(Relaxed);
        match self.silent_ticks.fetch_add(1, Relaxed).saturating_add(1) {
            // The pings go on, for a proxy that drops quiet connections.
            PING_AFTER if is_being_served => {
                self.mark_alive();
                self.outbox.ping();
            }
            PING_AFTER => self.outbox.ping(),
            GIVE_UP_AFTER => self.outbox.close(CloseReason::SILENT),
            _ => {}
        }
        if self.player.get().is_none()
            && !is_being_served
            && self.ticks_without_hello.fetch_add(1, Relaxed) == ticks(TIME_FOR_HELLO)
        {
            self.outbox.close(CloseReason::NO_HELLO);
        }
    }
}

/// Every open socket on this node, and an index from each player to theirs.
#[derive(Default)]
pub struct Peers {
    by_id: DashMap<u64, Arc<Peer>>,
    by_player: DashMap<PlayerId, Vec<Arc<Peer>>>,
    next_id: AtomicU64,
}

impl Peers {
    pub fn add(&self, address: Address) -> Arc<Peer> {
        let peer = Arc::new(Peer {
            id: self.next_id.fetch_add(1, Relaxed),
            address,
            outbox: Outbox::default(),
            player: OnceLock::new(),
            token: Mutex::default(),
            card: OnceLock::new(),
            is_listed: AtomicBool::new(false),
            rooms: Mutex::default(),
            tournaments: Mutex::default(),
            me: Mutex::new(MeState::Off),
            looking: Mutex::default(),
            allowances: SocketAllowances::default(),
            is_being_served: AtomicBool::new(false),
            silent_ticks: AtomicU8::new(0),
            ticks_without_hello: AtomicU8::new(0),
        });
        self.by_id.insert(peer.id, peer.clone());
        peer
    }

    pub fn remove(&self, peer: &Peer) {
        self.by_id.remove(&peer.id);
        if let Some(player) = peer.player.get() {
            self.by_player.remove_if_mut(player, |_, peers| {
                peers.retain(|other| other.id != peer.id);
                peers.is_empty()
            });
        }
    }

    pub fn identify(&self, peer: &Arc<Peer>, player: PlayerId) {
        if peer.player.set(player).is_ok() {
            self.by_player.entry(player).or_insert_with(|| Vec::with_capacity(1)).push(peer.clone());
        }
    }

    pub fn of_player(&self, player: PlayerId) -> Vec<Arc<Peer>> {
        self.by_player.get(&player).map(|peers| peers.clone()).unwrap_or_default()
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.by_id.iter().map(|peer| peer.id)
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.by_id.iter().map(|peer| peer.address)
    }

    pub fn player_count(&self) -> usize {
        self.by_player.len()
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.by_player.iter().map(|entry| *entry.key())
    }

    /// Pings the quiet sockets and closes the dead ones. One pass costs far less than a timer for each.
    pub fn tick(&self) {
        self.by_id.iter().for_each(|peer| peer.tick());
    }

    pub fn close_all(&self, reason: CloseReason) {
        self.by_id.iter().for_each(|peer| peer.outbox.close(reason));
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
        let [alive, dead] = [(); 2].map(|()| peers.add(Address::LOOPBACK));
        [&alive, &dead].iter().for_each(|peer| peer.player.set(PlayerId::generate()).unwrap());
        seconds_pass(&peers, 4);
        assert!(alive.outbox.pop().unwrap().is_ping());
        alive.mark_alive();
        seconds_pass(&peers, 5);
        assert_eq!((alive.outbox.close_reason(), dead.outbox.close_reason()), (None, Some(CloseReason::SILENT)));
    }

    #[test]
    fn a_slow_request_never_costs_its_socket() {
        let peers = Peers::default();
        let peer = peers.add(Address::LOOPBACK);
        peer.begin_request();
        for _ in 0..20 {
            seconds_pass(&peers, 4);
            assert!(peer.outbox.pop().unwrap().is_ping());
        }
        peer.end_request();
        seconds_pass(&peers, 8);
        assert_eq!(peer.outbox.close_reason(), None);
        seconds_pass(&peers, 1);
        assert_eq!(peer.outbox.close_reason(), Some(CloseReason::SILENT));
    }

    #[test]
    fn a_player_is_online_until_their_last_socket_closes() {
        let (peers, player) = (Peers::default(), PlayerId::generate());
        let tabs = [(); 2].map(|()| peers.add(Address::LOOPBACK));
        tabs.iter().for_each(|tab| peers.identify(tab, player));
        peers.remove(&tabs[0]);
        assert!(peers.of_player(player).iter().map(|peer| peer.id).eq([tabs[1].id]));
        peers.remove(&tabs[1]);
        assert_eq!(peers.player_count(), 0);
    }

    #[test]
    fn answering_pings_is_no_substitute_for_hello() {
        let peers = Peers::default();
        let peer = peers.add(Address::LOOPBACK);
        for _ in 0..11 {
            peer.mark_alive();
            seconds_pass(&peers, 1);
        }
        assert_eq!(peer.outbox.close_reason(), Some(CloseReason::NO_HELLO));
    }
}
