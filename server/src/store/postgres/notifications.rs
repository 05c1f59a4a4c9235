//! Telling the other nodes in a room that it has changed. A hint may be lost: it only saves waiting for the next poll.

use std::sync::Arc;

use mangala_engine::Pit;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, mpsc};

use super::address::Address;
use super::link::Link;
use super::{NodeId, Postgres};
use crate::model::ids::RoomCode;
use crate::model::time::Millis;
use crate::store::sql;

/// A notification holds 8,000 bytes, and a hint is under 80.
const MOST_A_NOTIFICATION: usize = 100;

/// Who is in the room is looked up after the commit, so a node that joins meanwhile either reads the change or is told.
const NOTIFY: &str = "SELECT count(*) FROM (
    SELECT pg_notify('mangala_' || p.node, string_agg(h.hint, E'\\n' ORDER BY h.n))
    FROM unnest(?2::TEXT[], ?3::TEXT[]) WITH ORDINALITY AS h (code, hint, n)
    JOIN presence p ON p.code = h.code AND p.node <> ?1 GROUP BY p.node) AS notified";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    /// The event's `seq` and time, and its pit: the commonest change spares its receiver a read.
    Moved(u32, Millis, Pit),
    Changed,
    /// A letter is waiting.
    Mail,
    /// One of the receiver's searches has been paired into this room.
    Paired,
}

pub struct Hints {
    outgoing: mpsc::UnboundedSender<(RoomCode, Hint)>,
    incoming: Mutex<mpsc::UnboundedReceiver<String>>,
    /// It does nothing else, because notifications wait for whatever their connection is doing.
    listening: Link,
}

impl Hints {
    pub fn start(address: &Arc<Address>, node: NodeId) -> Hints {
        let ((outgoing, to_send), (received, incoming)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        tokio::spawn(send(Link::new(address, None), node, to_send));
        let listening = Link::new(address, Some((format!("mangala_{}", node.0), received)));
        Hints { outgoing, incoming: Mutex::new(incoming), listening }
    }

    pub async fn keep_listening(&self) {
        let _ = self.listening.query(&sql!("SELECT 1")).await;
    }
}

/// Outside the writing transaction, because `NOTIFY` holds a database-wide lock until its commit.
async fn send(link: Link, node: NodeId, mut queue: mpsc::UnboundedReceiver<(RoomCode, Hint)>) {
    let mut hints = Vec::new();
    while queue.recv_many(&mut hints, MOST_A_NOTIFICATION).await > 0 {
        let (codes, texts): (Vec<_>, Vec<_>) =
            hints.drain(..).map(|hint| (hint.0.clone(), serde_json::json!(hint).to_string())).unzip();
        if link.query(&sql!(NOTIFY, node, codes, texts)).await.is_err() {
            while queue.try_recv().is_ok() {}
        }
    }
}

impl Postgres {
    pub fn hint(&self, room: &RoomCode, hint: Hint) {
        let _ = self.hints.outgoing.send((room.clone(), hint));
    }

    /// The next hints for this node. One from a later release that can't be read is left to the poll.
    pub async fn hints(&self) -> Vec<(RoomCode, Hint)> {
        let text = self.hints.incoming.lock().await.recv().await.unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Connects again if hints have stopped arriving. Wanted every second.
    pub async fn keep_listening(&self) {
        self.hints.keep_listening().await;
    }
}
