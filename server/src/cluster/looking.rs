//! Whether a player is looking at the site, on any node.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use super::Cluster;
use crate::base::peers::{Peer, Peers};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::time::MINUTE;
use crate::store::{Result, sql};

impl Cluster {
    pub async fn set_looking(&self, peer: &Peer, player: PlayerId, looking: bool) -> Result<()> {
        *peer.looking.lock() = Some(looking);
        self.list_socket(peer, player).await
    }

    /// Those of the pupils' players who have a socket whose page is not known to be out of view.
    pub async fn pupils_here(&self, here: &Peers, players: &[PlayerId]) -> Result<HashSet<PlayerId>> {
        let is_local =
            |&player: &PlayerId| here.of_player(player).iter().any(|peer| *peer.looking.lock() != Some(false));
        let mut found: HashSet<PlayerId> = players.iter().copied().filter(is_local).collect();
        if let Some(shared) = &self.shared {
            let query = "SELECT player FROM looking
                WHERE player = ANY (?2) AND looking IS NOT FALSE AND node <> ?1 AND node IN (SELECT id FROM live_nodes)";
            let players: Vec<String> = players.iter().map(PlayerId::to_string).collect();
            let rows: Vec<(PlayerId,)> =
                shared.database.select(sql!(query, shared.database.node(), players[..])).await?;
            found.extend(rows.into_iter().map(|(player,)| player));
        }
        Ok(found)
    }

    /// Tells the other nodes of a socket: one that has said whether it is looking, or a pupil's.
    pub async fn list_socket(&self, peer: &Peer, player: PlayerId) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let upsert = "INSERT INTO looking (node, socket, player, looking, at) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT (node, socket) DO UPDATE SET looking = excluded.looking";
        let (node, looking, now) = (shared.database.node(), *peer.looking.lock(), self.store.time().now);
        peer.is_listed.store(true, Relaxed);
        shared.database.execute(vec![sql!(upsert, node, peer.id as i64, player, looking, now)]).await
    }

    /// For a socket that has closed.
    pub async fn forget_looking(&self, peer: &Peer) -> Result<()> {
        let Some(shared) = self.shared.as_ref().filter(|_| peer.is_listed.load(Relaxed)) else { return Ok(()) };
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
