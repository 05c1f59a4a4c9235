//! What the nodes of a site tell each other: the time, who is where, searches, and what has just changed.
//!
//! A single node is the trivial case. It has nobody to tell and nothing to hear, so services never ask which case they
//! are in. `docs/developers/cluster.md` explains the other.

mod clock;
mod headcount;
mod looking;
mod messages;
mod notifications;
mod presence;
mod searches;

use std::sync::Arc;

pub use messages::NodeMessage;
pub use notifications::Notification;
use notifications::Notifications;
pub use presence::{FollowedRoom, NodeFollowers, RoomPresence};
pub use searches::{Ending, Searches, Ticket};

use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::{Event, Room};
use crate::model::time::Millis;
use crate::store::{Postgres, Result, Store, sql};

pub struct Cluster {
    store: Arc<Store>,
    /// `None` where this node is the whole site.
    shared: Option<Shared>,
    pub searches: Searches,
}

/// This node's way to the others.
struct Shared {
    database: Arc<Postgres>,
    notifications: Notifications,
    /// The messages that this node has read and not yet deleted.
    messages_read: tokio::sync::Mutex<Vec<i64>>,
}

impl Cluster {
    pub async fn join(store: Arc<Store>) -> Cluster {
        let shared = match &*store {
            Store::Sqlite(_) => None,
            Store::Postgres(database) => Some(Shared {
                database: database.clone(),
                notifications: Notifications::start(database).await,
                messages_read: Default::default(),
            }),
        };
        let searches = Searches::new(&store, shared.as_ref());
        Cluster { store, shared, searches }
    }

    /// For the jobs and routes that only a site of many nodes needs.
    pub fn may_have_other_nodes(&self) -> bool {
        self.shared.is_some()
    }

    /// Each room that concerns one of the players, with its `seq`, for finding out what other nodes have changed.
    pub async fn rooms_concerning(&self, players: &[PlayerId]) -> Result<Vec<(PlayerId, RoomCode, u32)>> {
        let Some(shared) = self.shared.as_ref().filter(|_| !players.is_empty()) else { return Ok(Vec::new()) };
        let query = "SELECT player, code, (SELECT max(seq) FROM events WHERE room = key) FROM (
                SELECT player0 AS player, key, code FROM rooms WHERE player0 = ANY (?1) AND status IN ('waiting', 'playing')
                UNION SELECT player1, key, code FROM rooms WHERE player1 = ANY (?1) AND status IN ('waiting', 'playing')
                UNION SELECT asked, key, code FROM rooms WHERE asked = ANY (?1)
            ) AS concerning";
        let players: Vec<String> = players.iter().map(PlayerId::to_string).collect();
        shared.database.select(sql!(query, players[..])).await
    }

    /// What other nodes have added to the room's log, each event with its time.
    pub async fn events_from_other_nodes(&self, room: &Room) -> Result<Vec<(Event, Millis)>> {
        match self.shared {
            Some(_) => self.store.events(room.key, room.seq + 1, None).await,
            None => Ok(Vec::new()),
        }
    }
}
