//! News that is in no room's log, and so must not be lost. It waits in a table until its node collects it.

use mangala_engine::Seat;
use mangala_protocol::Phrase;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Cluster, Notification};
use crate::model::ids::{PlayerId, RoomCode};
use crate::store::{Result, sql};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeMessage {
    Said {
        room: RoomCode,
        seat: Seat,
        phrase: Phrase,
    },
    /// Their names, blocks or bar have changed.
    Renamed {
        player: PlayerId,
    },
    AllRenamed,
}

impl Cluster {
    /// Sends a message to each other node that has followers in the room.
    pub async fn send_to_room(&self, room: &RoomCode, message: &NodeMessage) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let insert = "INSERT INTO letters (node, letter) SELECT node, ?3 FROM presence WHERE code = ?1 AND node <> ?2";
        shared.database.execute(vec![sql!(insert, room, shared.database.node(), json!(message).to_string())]).await?;
        shared.notifications.outgoing.notify(room, Notification::Message);
        Ok(())
    }

    /// Sends a message to every other node. Each finds it at its next poll.
    pub async fn send_to_all(&self, message: &NodeMessage) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let insert = "INSERT INTO letters (node, letter) SELECT id, ?2 FROM live_nodes WHERE id <> ?1";
        shared.database.execute(vec![sql!(insert, shared.database.node(), json!(message).to_string())]).await
    }

    /// Hands this node's new messages to `deliver`, in order. They are deleted only by the next call, so that a lost
    /// answer from the database loses none.
    pub async fn receive_messages<F: Future<Output = ()>>(&self, deliver: impl Fn(NodeMessage) -> F) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let query = "WITH done AS (DELETE FROM letters WHERE node = ?1 AND id = ANY (?2))
            SELECT id, letter FROM letters WHERE node = ?1 AND id <> ALL (?2) ORDER BY id";
        let mut read = shared.messages_read.lock().await;
        let rows: Vec<(i64, String)> = shared.database.select(sql!(query, shared.database.node(), read[..])).await?;
        *read = rows.iter().map(|&(id, _)| id).collect();
        for (_, text) in rows {
            // Another release may write messages that this one has no use for.
            if let Ok(message) = serde_json::from_str(&text) {
                deliver(message).await;
            }
        }
        Ok(())
    }
}
