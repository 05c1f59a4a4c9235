//! Bringing what happens on other nodes to the rooms on this one: hints as they come, and a poll that backs them.

use std::sync::Arc;

use futures_util::{StreamExt, stream};

use super::Rooms;
use crate::model::ids::RoomCode;
use crate::store;
use crate::store::cluster::{Hint, Letter, Postgres};

const COMPARED_AT_ONCE: usize = 64;

impl Rooms {
    pub async fn hear(self: &Arc<Self>, code: &RoomCode, hint: Hint) {
        if let Some(mut room) = self.in_memory(code).await {
            room.hear(hint).await;
        }
    }

    /// Wanted every second. Its cost grows with this node's own rooms.
    pub async fn poll(self: &Arc<Self>, cluster: &Postgres) -> store::Result<()> {
        self.deliver_letters(cluster).await?;
        let compare = |stored: store::cluster::Followed| async move {
            // A room that has left memory is read again, only to report that nobody is here.
            if let Ok(mut room) = self.load(&stored.code).await {
                room.compare(stored, cluster.node()).await;
            }
        };
        stream::iter(cluster.followed_rooms().await?).for_each_concurrent(COMPARED_AT_ONCE, compare).await;
        Ok(())
    }

    pub async fn deliver_letters(self: &Arc<Self>, cluster: &Postgres) -> store::Result<()> {
        let mut read = self.letters_read.lock().await;
        for letter in cluster.letters(&mut read).await? {
            match letter {
                Letter::Said { room, seat, phrase } => {
                    if let Some(room) = self.in_memory(&room).await {
                        room.pass_on(seat, phrase, None);
                    }
                }
                Letter::Renamed { room, player } => self.show_names(&room, &[player]).await,
            }
        }
        Ok(())
    }
}
