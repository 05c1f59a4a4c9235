//! Whether a player is looking at the site, on any node.

use super::Cluster;
use crate::base::peers::{Peer, Peers};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::time::MINUTE;
use crate::store::{Result, sql};

impl Cluster {
    pub async fn set_looking(&self, peer: &Peer, player: PlayerId, looking: bool) -> Result<()> {
        *peer.looking.lock() = Some(looking);
        let Some(shared) = &self.shared else { return Ok(()) };
        let upsert = "INSERT INTO looking (node, socket, player, looking, at) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT (node, socket) DO UPDATE SET looking = excluded.looking";
        let (node, now) = (shared.database.node(), self.store.time().now);
        shared.database.execute(vec![sql!(upsert, node, peer.id as i64, player, looking, now)]).await
    }

    /// For a socket that has closed.
    pub async fn forget_looking(&self, peer: &Peer) -> Result<()> {
        let Some(shared) = self.shared.as_ref().filter(|_| peer.looking.lock().is_some()) else { return Ok(()) };
        let delete = "DELETE FROM looking WHERE node = ?1 AND socket = ?2";
        shared.database.execute(vec![sql!(delete, shared.database.node(), peer.id as i64)]).await
    }

    /// A socket that has never said so is looking while it follows `room`.
    pub async fn is_looking(&self, here: &Peers, player: PlayerId, room: &RoomCode) -> Result<bool> {
        if here.of_player(player).iter().any(|peer| peer.looking.lock().unwrap_or_else(|| peer.follows(room))) {
            return Ok(true);
        }
        let Some(shared) = &self.shared else { return Ok(false) };
        let query = "SELECT id FROM live_nodes WHERE id <> ?1 AND coalesce(
            (SELECT bool_or(looking) FROM looking WHERE player = ?2 AND node = id),
            EXISTS (SELECT FROM presence WHERE code = ?3 AND node = id AND strpos(visitors, ?2) > 0))";
        Ok(!shared.database.select::<(i64,)>(sql!(query, shared.database.node(), player, room)).await?.is_empty())
    }

    /// Deletes the rows of dead nodes, and of this node's sockets that closed while the database was away.
    pub async fn clean_up_looking(&self, here: &Peers) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        // A new row's socket may have opened since the list was made.
        let delete = "DELETE FROM looking
            WHERE node NOT IN (SELECT id FROM nodes) OR (node = ?1 AND at < ?2 AND socket <> ALL (?3))";
        let (before, open) = (self.store.time().now - MINUTE, here.ids().map(|id| id as i64).collect::<Vec<_>>());
        shared.database.execute(vec![sql!(delete, shared.database.node(), before, open[..])]).await
    }
}
