//! One process's queue. No lock is held while a room is stored, so a rush of searches shares its commits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mangala_engine::{BySeat, Variant};
use mangala_protocol::{Refusal, ServerMessage};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::queue::{Busy, Entered, Queue, Search};
use crate::api::ws::Peer;
use crate::base::config::Config;
use crate::model::ids::PlayerId;
use crate::model::room::{Opening, draw_lot};
use crate::services::rooms::Rooms;

pub struct LocalQueue {
    rooms: Arc<Rooms>,
    move_ms: u32,
    search_ms: u32,
    queue: Mutex<Queue<Arc<Peer>>>,
    settled: Notify,
    tickets: AtomicU64,
}

/// Settles a pairing when dropped, so that not even a panic leaves the partner's search stuck.
struct Pairing<'a> {
    owner: &'a LocalQueue,
    ticket: u64,
    paired: bool,
}

impl Drop for Pairing<'_> {
    fn drop(&mut self) {
        self.owner.queue.lock().settle(self.ticket, self.paired);
        self.owner.settled.notify_waiters();
    }
}

impl LocalQueue {
    pub fn new(rooms: Arc<Rooms>, config: &Config) -> Arc<LocalQueue> {
        Arc::new(LocalQueue {
            rooms,
            move_ms: config.move_seconds * 1000,
            search_ms: config.seek_seconds * 1000,
            queue: Mutex::default(),
            settled: Notify::new(),
            tickets: AtomicU64::new(0),
        })
    }

    pub async fn seek(self: &Arc<Self>, peer: &Arc<Peer>, player: PlayerId, variant: Variant) -> Result<(), Refusal> {
        let ticket = self.tickets.fetch_add(1, Ordering::Relaxed);
        let enter = |queue: &mut Queue<Arc<Peer>>| {
            let Entered { replaced, partner } =
                queue.enter(Search { ticket, player, variant, socket: peer.clone() })?;
            if let Some(replaced) = replaced.filter(|replaced| replaced.socket.id != peer.id) {
                replaced.socket.outbox.answer(&ServerMessage::SeekCancelled);
            }
            // Said under the lock, so that it comes before the room of whoever arrives next.
            if partner.is_none() {
                peer.outbox.answer(&ServerMessage::Seeking { variant, timeout_ms: self.search_ms });
            }
            Ok(partner)
        };
        let Some(partner) = self.with_queue(enter).await else {
            tokio::spawn(self.clone().give_up_later(ticket));
            return Ok(());
        };
        let mut pairing = Pairing { owner: self, ticket: partner.ticket, paired: false };
        let opening =
            Opening::Queue { players: BySeat([partner.player, player]), move_ms: self.move_ms, lot: draw_lot() };
        self.rooms.create(opening.events(variant), &[(&partner.socket, partner.player), (peer, player)]).await?;
        pairing.paired = true;
        Ok(())
    }

    pub async fn cancel(&self, peer: &Peer) {
        self.with_queue(|queue| queue.withdraw(|search| search.socket.id == peer.id)).await;
    }

    pub fn waiting(&self, variant: Variant) -> usize {
        self.queue.lock().waiting(variant)
    }

    async fn give_up_later(self: Arc<Self>, ticket: u64) {
        tokio::time::sleep(Duration::from_millis(self.search_ms.into())).await;
        let give_up = |queue: &mut Queue<Arc<Peer>>| {
            let search = queue.withdraw(|search| search.ticket == ticket)?;
            Ok(search.map(|search| search.socket.outbox.answer(&ServerMessage::NoOpponent { variant: search.variant })))
        };
        self.with_queue(give_up).await;
    }

    async fn with_queue<T>(&self, change: impl Fn(&mut Queue<Arc<Peer>>) -> Result<T, Busy>) -> T {
        loop {
            let settled = self.settled.notified();
            if let Ok(outcome) = change(&mut self.queue.lock()) {
                return outcome;
            }
            settled.await;
        }
    }
}
