//! `follow_me`: what concerns a player, on each of their sockets that asks.

mod feed;

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::join_all;

pub use feed::MeFeed;

use super::players::no_such_player;
use super::rooms::Rooms;
use super::{Caller, Node, Outcome};
use crate::base::peers::Peer;
use crate::model::ids::RoomCode;

pub struct Me {
    node: Arc<Node>,
    rooms: Arc<Rooms>,
    feed: Arc<MeFeed>,
}

impl Me {
    pub fn new(node: Arc<Node>, rooms: Arc<Rooms>, feed: Arc<MeFeed>) -> Me {
        Me { node, rooms, feed }
    }

    /// Answers with `me`.
    pub async fn follow(&self, caller: &Caller) -> Outcome {
        // Subscribing comes before reading, so that a change in between is either read or published.
        self.feed.subscribe(caller);
        let loaded = self.load(caller).await;
        if loaded.is_ok() {
            self.feed.answer(caller)
        } else {
            self.feed.unsubscribe(&caller.peer)
        }
        loaded
    }

    pub fn unfollow(&self, peer: &Peer) {
        self.feed.unsubscribe(peer);
    }

    /// Reads again each room that another node has changed for a player who follows here.
    pub async fn poll(&self) -> Outcome {
        let mut known = self.feed.known_rooms();
        let players: Vec<_> = known.keys().copied().collect();
        let mut changed = HashMap::<RoomCode, Vec<_>>::new();
        for (player, code, seq) in self.node.cluster.rooms_concerning(&players).await? {
            if known.get_mut(&player).and_then(|rooms| rooms.remove(&code)) != Some(Some(seq)) {
                changed.entry(code).or_default().push(player);
            }
        }
        // What is left is no longer listed in the store.
        for (player, rooms) in known {
            rooms.into_keys().for_each(|code| changed.entry(code).or_default().push(player));
        }
        let refresh = changed.iter().map(|(code, players)| self.rooms.publish(code, players));
        join_all(refresh).await.into_iter().collect()
    }

    async fn load(&self, caller: &Caller) -> Outcome {
        self.feed.set_player(self.node.store.player(caller.player).await?.ok_or_else(no_such_player)?);
        let codes = self.node.store.rooms_concerning(caller.player).await?;
        for outcome in join_all(codes.iter().map(|code| self.rooms.publish(code, &[]))).await {
            // One room that can't be read is left out, rather than hiding all the others.
            if let Err(refusal) = outcome {
                tracing::debug!(cause = refusal.message, "a room is missing from a player's list");
            }
        }
        Ok(())
    }
}
