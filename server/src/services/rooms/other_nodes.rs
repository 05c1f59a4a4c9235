//! Bringing what happens on other nodes to the rooms on this one: notifications as they come, and a poll behind them.

use futures_util::{StreamExt, stream};
use mangala_engine::Seat;
use mangala_protocol::Phrase;

use super::{Rooms, done_if_gone};
use crate::cluster::{FollowedRoom, Notification};
use crate::model::ids::RoomCode;
use crate::services::Outcome;

const COMPARED_AT_ONCE: usize = 64;

impl Rooms {
    pub async fn on_notification(&self, code: &RoomCode, notification: Notification) {
        let Some(mut live) = self.cache.in_memory(code).await else { return };
        match notification {
            Notification::Moved(seq, at, pit) => live.on_remote_move(seq, at, pit).await,
            _ => live.on_remote_change().await,
        }
    }

    pub async fn on_phrase(&self, code: &RoomCode, seat: Seat, phrase: Phrase) {
        if let Some(live) = self.cache.in_memory(code).await {
            live.send_phrase(seat, phrase, None);
        }
    }

    /// Makes up for lost notifications, dead nodes and failed reports. Its cost grows with this node's own rooms.
    pub async fn poll(&self) -> Outcome {
        let compare = |stored: FollowedRoom| async move {
            // A room that has left memory is read again, only to report that nobody is here.
            self.cache.load(&stored.code).await?.compare_with(stored).await
        };
        let comparisons = stream::iter(self.node.cluster.followed_rooms().await?).map(compare);
        comparisons
            .buffer_unordered(COMPARED_AT_ONCE)
            .fold(Ok(()), async |all, one| all.and(one.or_else(done_if_gone)))
            .await
    }
}
