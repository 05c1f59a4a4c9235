//! The sockets on this node that follow one tournament.
//!
//! A frame is the whole state and can be large, so none is queued behind another: a follower is only marked as stale,
//! and gets the newest state when it is ready for one.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mangala_protocol::{RequestId, ServerMessage, TournamentView};
use parking_lot::Mutex;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::base::peers::{CloseReason, Peer, encode};
use crate::model::ids::{PlayerId, TournamentCode};
use crate::model::tournament::{Viewer, Views};

/// The most that one follower is sent without asking, since a whole school shares one connection.
const BYTES_A_SECOND: f64 = 200_000.0;

/// What a follower is to see.
#[derive(Clone, Copy)]
pub struct Subscription {
    pub player: PlayerId,
    pub organiser: bool,
    pub brief: bool,
}

/// One state's frames. The whole is encoded once for each kind of viewer.
pub struct Frames {
    views: Views,
    whole: Mutex<HashMap<Viewer, Utf8Bytes>>,
}

impl Frames {
    const UP_TO_ENTRANT: &str = r#"{"type":"tournament","you":"#;

    pub fn new(views: Views) -> Frames {
        Frames { views, whole: Default::default() }
    }

    fn for_subscription(&self, Subscription { player, organiser, brief }: Subscription) -> Utf8Bytes {
        let frame = |view: TournamentView| encode(&ServerMessage::Tournament(Box::new(view)));
        let (you, removed) = (self.views.entrant_of(player), self.views.was_removed(player).then_some(true));
        let viewer = self.views.viewer(player, organiser);
        if brief {
            return frame(TournamentView { removed, ..self.views.brief(you, viewer) });
        }
        let whole = self.whole.lock().entry(viewer).or_insert_with(|| frame(self.views.whole(viewer))).clone();
        let own = match (you, removed) {
            (Some(you), _) => you.to_string(),
            (None, Some(_)) => r#"null,"removed":true"#.to_owned(),
            (None, None) => return whole,
        };
        [Self::UP_TO_ENTRANT, &own, &whole[Self::UP_TO_ENTRANT.len() + "null".len()..]].concat().into()
    }
}

struct Follower {
    peer: Arc<Peer>,
    subscription: Subscription,
    stale: bool,
    /// A hash of the last brief frame. Most changes leave most of those as they were.
    last_hash: Option<u64>,
    next_frame_at: Instant,
}

#[derive(Default)]
pub struct Followers {
    by_peer: HashMap<u64, Follower>,
    hasher: RandomState,
}

impl Follower {
    fn update(&mut self, frames: &Frames, hasher: &RandomState, id: Option<&RequestId>) {
        let frame = frames.for_subscription(self.subscription);
        let last_hash = self.subscription.brief.then(|| hasher.hash_one(frame.as_str()));
        if last_hash.is_none() || last_hash != self.last_hash {
            self.next_frame_at = Instant::now() + Duration::from_secs_f64(frame.len() as f64 / BYTES_A_SECOND);
            self.peer.outbox.answer(frame, id);
        }
        (self.stale, self.last_hash) = (false, last_hash);
    }
}

impl Followers {
    pub fn count(&self) -> usize {
        self.by_peer.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_peer.is_empty()
    }

    pub fn contains(&self, peer: &Peer) -> bool {
        self.by_peer.contains_key(&peer.id)
    }

    pub fn add(&mut self, peer: &Arc<Peer>, subscription: Subscription) {
        let follower =
            Follower { peer: peer.clone(), subscription, stale: true, last_hash: None, next_frame_at: Instant::now() };
        self.by_peer.insert(peer.id, follower);
    }

    pub(super) fn remove(&mut self, peer: &Peer) {
        self.by_peer.remove(&peer.id);
    }

    pub(super) fn forget_closed(&mut self) {
        self.by_peer.retain(|_, follower| follower.peer.outbox.close_reason().is_none());
    }

    /// Makes the organisers connect again, and so show their keys again.
    pub(super) fn dismiss_organisers(&mut self) {
        let organisers = self.by_peer.extract_if(|_, follower| follower.subscription.organiser);
        organisers.for_each(|(_, follower)| follower.peer.outbox.close(CloseReason::KEY_CHANGED));
    }

    pub(super) fn mark_stale(&mut self) {
        self.by_peer.values_mut().for_each(|follower| follower.stale = true);
    }

    pub(super) fn send_to(&mut self, peer: &Peer, frames: &Frames, id: Option<&RequestId>) {
        if let Some(follower) = self.by_peer.get_mut(&peer.id).filter(|follower| follower.stale) {
            follower.update(frames, &self.hasher, id);
        }
    }

    pub(super) fn broadcast(&mut self, frames: &Frames) {
        let now = Instant::now();
        for follower in self.by_peer.values_mut() {
            if follower.stale && follower.next_frame_at <= now && follower.peer.outbox.is_empty() {
                follower.update(frames, &self.hasher, None);
            }
        }
    }

    /// Tells them all that the tournament is gone.
    pub(super) fn notify_deleted(&mut self, code: &TournamentCode) {
        let deleted = ServerMessage::TournamentDeleted { tournament: code.to_string() };
        self.by_peer.drain().for_each(|(_, follower)| follower.peer.outbox.send(&deleted));
    }
}
