//! Telling other nodes at once that something has changed. A notification may be lost: it only saves waiting for the
//! next poll.

use mangala_engine::Pit;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, mpsc};

use super::Cluster;
use crate::model::ids::RoomCode;
use crate::model::room::{Event, Room};
use crate::model::time::Millis;
use crate::store::{NodeId, Postgres, ReconnectingClient, Result, sql};

/// PostgreSQL's `NOTIFY` carries 8,000 bytes, and one of ours is under 80.
const MAX_A_NOTIFY: usize = 100;

/// The nodes in the room are looked up after the commit, so one that joins meanwhile either reads the change or is told.
const NOTIFY: &str = "SELECT count(*) FROM (
    SELECT pg_notify('mangala_' || p.node, string_agg(h.text, E'\\n' ORDER BY h.n))
    FROM unnest(?2::TEXT[], ?3::TEXT[]) WITH ORDINALITY AS h (code, text, n)
    JOIN presence p ON p.code = h.code AND p.node <> ?1 GROUP BY p.node) AS notified";

/// News of one room, for the nodes that have followers in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notification {
    /// The event's `seq` and time, and its pit. This is the commonest change, so it spares its receiver a read.
    Moved(u32, Millis, Pit),
    Changed,
    /// A [`NodeMessage`](super::NodeMessage) is waiting.
    #[serde(rename = "mail")]
    Message,
    /// One of the receiver's searches has been paired into this room.
    Paired,
}

/// Queues notifications for the task that sends them.
#[derive(Clone)]
pub struct Notifier(mpsc::UnboundedSender<(RoomCode, Notification)>);

impl Notifier {
    pub fn notify(&self, room: &RoomCode, notification: Notification) {
        let _ = self.0.send((room.clone(), notification));
    }
}

pub struct Notifications {
    pub outgoing: Notifier,
    incoming: Mutex<mpsc::UnboundedReceiver<String>>,
    /// This connection does nothing else, because notifications wait for whatever their connection is doing.
    listening: ReconnectingClient,
}

impl Notifications {
    pub async fn start(database: &Postgres) -> Notifications {
        let ((outgoing, to_send), (received, incoming)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        tokio::spawn(send(database.client(None), database.node(), to_send));
        let listening = database.client(Some((format!("mangala_{}", database.node().0), received)));
        let notifications = Notifications { outgoing: Notifier(outgoing), incoming: Mutex::new(incoming), listening };
        // A job tries again every second.
        let _ = notifications.keep_listening().await;
        notifications
    }

    async fn keep_listening(&self) -> Result<()> {
        Ok(self.listening.query(&sql!("SELECT 1")).await.map(drop)?)
    }
}

/// Sends outside the writing transaction, because `NOTIFY` holds a database-wide lock until its commit.
async fn send(client: ReconnectingClient, node: NodeId, mut queue: mpsc::UnboundedReceiver<(RoomCode, Notification)>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MAX_A_NOTIFY).await > 0 {
        let (codes, texts): (Vec<_>, Vec<_>) =
            batch.drain(..).map(|item| (item.0.to_string(), serde_json::json!(item).to_string())).unzip();
        if client.query(&sql!(NOTIFY, node, codes[..], texts[..])).await.is_err() {
            while queue.try_recv().is_ok() {}
        }
    }
}

impl Cluster {
    /// Tells the other nodes in the room that `events` have just been committed.
    pub fn notify_of_commit(&self, room: &Room, events: &[Event], at: Millis) {
        let Some(shared) = &self.shared else { return };
        let notification = match *events {
            [Event::Moved(pit)] => Notification::Moved(room.seq, at, pit),
            _ => Notification::Changed,
        };
        shared.notifications.outgoing.notify(&room.code, notification);
    }

    /// Waits for the next notifications to this node. One that only a later release can read is left to the poll.
    pub async fn next_notifications(&self) -> Vec<(RoomCode, Notification)> {
        let Some(shared) = &self.shared else { return std::future::pending().await };
        let text = shared.notifications.incoming.lock().await.recv().await.unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Connects again if the connection that receives notifications has broken.
    pub async fn keep_listening(&self) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        shared.notifications.keep_listening().await
    }
}
