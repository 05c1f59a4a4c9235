//! The sockets on this node that follow one tournament.
//!
//! A frame is the whole state and can be large, so none is queued behind another: a follower is only marked as behind,
//! and gets the newest state when it is ready for one.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use mangala_protocol::{ServerMessage, TournamentView};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::api::ws::{Peer, encode};
use crate::model::ids::{PlayerId, TournamentCode};
use crate::model::tournament::Views;

/// What one follower is sent unasked, at most. A school shares one line.
const BYTES_A_SECOND: f64 = 200_000.0;

/// What a follower is to see.
#[derive(Clone, Copy)]
pub struct Wish {
    pub player: PlayerId,
    pub organiser: bool,
    pub brief: bool,
}

/// One state's frames. The whole is encoded once for the organiser and once for everyone else.
pub struct Frames {
    views: Views,
    whole: [OnceLock<Utf8Bytes>; 2],
}

impl Frames {
    const UP_TO_ENTRANT: &str = r#"{"type":"tournament","you":"#;

    pub fn new(views: Views) -> Frames {
        Frames { views, whole: Default::default() }
    }

    fn for_wish(&self, Wish { player, organiser, brief }: Wish) -> Utf8Bytes {
        let frame = |view: TournamentView| Utf8Bytes::from(encode(&ServerMessage::Tournament(Box::new(view))));
        let you = self.views.entrant_of(player);
        if brief {
            return frame(self.views.brief(you, organiser));
        }
        let whole = self.whole[usize::from(organiser)].get_or_init(|| frame(self.views.whole(organiser)));
        let Some(you) = you else { return whole.clone() };
        [Self::UP_TO_ENTRANT, &you.to_string(), &whole[Self::UP_TO_ENTRANT.len() + "null".len()..]].concat().into()
    }
}

struct Follower {
    peer: Arc<Peer>,
    wish: Wish,
    behind: bool,
    /// A hash of the last brief frame. Most changes leave most of those as they were.
    digest: Option<u64>,
    rests_until: Instant,
}

#[derive(Default)]
pub struct Followers {
    by_peer: HashMap<u64, Follower>,
    hasher: RandomState,
}

impl Follower {
    fn update(&mut self, frames: &Frames, hasher: &RandomState) {
        let frame = frames.for_wish(self.wish);
        let digest = self.wish.brief.then(|| hasher.hash_one(frame.as_str()));
        if digest.is_none() || digest != self.digest {
            self.rests_until = Instant::now() + Duration::from_secs_f64(frame.len() as f64 / BYTES_A_SECOND);
            self.peer.outbox.encoded(frame);
        }
        (self.behind, self.digest) = (false, digest);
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

    pub fn add(&mut self, peer: &Arc<Peer>, wish: Wish) {
        let follower = Follower { peer: peer.clone(), wish, behind: true, digest: None, rests_until: Instant::now() };
        self.by_peer.insert(peer.id, follower);
    }

    pub(super) fn remove(&mut self, peer: &Peer) {
        self.by_peer.remove(&peer.id);
    }

    pub(super) fn forget_closed(&mut self) {
        self.by_peer.retain(|_, follower| follower.peer.outbox.farewell().is_none());
    }

    pub(super) fn outdate(&mut self) {
        self.by_peer.values_mut().for_each(|follower| follower.behind = true);
    }

    pub(super) fn show(&mut self, peer: &Peer, frames: &Frames) {
        if let Some(follower) = self.by_peer.get_mut(&peer.id).filter(|follower| follower.behind) {
            follower.update(frames, &self.hasher);
        }
    }

    pub(super) fn broadcast(&mut self, frames: &Frames) {
        let now = Instant::now();
        for follower in self.by_peer.values_mut() {
            if follower.behind && follower.rests_until <= now && follower.peer.outbox.is_empty() {
                follower.update(frames, &self.hasher);
            }
        }
    }

    /// Tells them all that the tournament is gone.
    pub(super) fn dismiss(&mut self, code: &TournamentCode) {
        let deleted = ServerMessage::TournamentDeleted { tournament: code.to_string() };
        self.by_peer.drain().for_each(|(_, follower)| follower.peer.outbox.answer(&deleted));
    }
}
