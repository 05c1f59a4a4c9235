//! Which node has followers in which room. A node's rows count only while it is live.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Cluster, Notification};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::Room;
use crate::model::time::Millis;
use crate::store::{NodeId, Result, Statement, sql};

/// One node's followers in one room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeFollowers {
    /// Those who have a seat, or are about to take one.
    pub players: Vec<PlayerId>,
    pub watching: u32,
}

impl NodeFollowers {
    pub(super) fn upsert(&self, room: &Room, node: NodeId) -> Statement {
        let upsert = "INSERT INTO presence (code, node, room, visitors) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (code, node) DO UPDATE SET visitors = excluded.visitors";
        sql!(upsert, room.code, node, room.key, json!(self).to_string())
    }
}

/// Who follows a room on each node, as the database last said.
#[derive(Default, PartialEq)]
pub struct RoomPresence {
    pub here: NodeFollowers,
    pub elsewhere: Vec<NodeFollowers>,
}

impl RoomPresence {
    /// From each node's id and followers, in JSON.
    fn parse(json: &str, this: NodeId) -> Result<RoomPresence> {
        let mut presence = RoomPresence::default();
        for (node, followers) in serde_json::from_str::<Vec<(NodeId, NodeFollowers)>>(json)? {
            if node == this { presence.here = followers } else { presence.elsewhere.push(followers) }
        }
        Ok(presence)
    }
}

/// A room in which this node has followers, as the database has it.
pub struct FollowedRoom {
    pub code: RoomCode,
    pub seq: u32,
    pub presence: RoomPresence,
}

/// A query for the JSON that [`RoomPresence::parse`] reads.
macro_rules! presence_json {
    ($code:literal) => {
        concat!(
            "SELECT '[' || coalesce(string_agg('[' || node || ',' || visitors || ']', ',' ORDER BY node), '') || ']'
            FROM presence WHERE node = ANY (ARRAY(SELECT id FROM live_nodes)) AND code = ",
            $code
        )
    };
}

impl Cluster {
    /// Tells the other nodes who follows the room on this one, and notes in `known` that they have been told.
    pub async fn report_presence(&self, room: &Room, followers: NodeFollowers, known: &mut RoomPresence) -> Result<()> {
        let Some(shared) = &self.shared else { return Ok(()) };
        let statement = if followers == NodeFollowers::default() {
            sql!("DELETE FROM presence WHERE code = ?1 AND node = ?2", room.code, shared.database.node())
        } else {
            followers.upsert(room, shared.database.node())
        };
        Box::pin(shared.database.execute(vec![statement])).await?;
        shared.notifications.outgoing.notify(&room.code, Notification::Changed);
        known.here = followers;
        Ok(())
    }

    pub async fn presence(&self, room: &RoomCode) -> Result<RoomPresence> {
        let Some(shared) = &self.shared else { return Ok(RoomPresence::default()) };
        let rows: Vec<(String,)> = Box::pin(shared.database.select(sql!(presence_json!("?1"), room))).await?;
        RoomPresence::parse(rows.first().map_or("[]", |(json,)| json), shared.database.node())
    }

    /// The players whom other nodes have in these rooms.
    pub async fn players_elsewhere(&self, rooms: &[RoomCode]) -> Result<Vec<(RoomCode, PlayerId)>> {
        let Some(shared) = self.shared.as_ref().filter(|_| !rooms.is_empty()) else { return Ok(Vec::new()) };
        let query = "SELECT code, visitors FROM presence
            WHERE code = ANY (?1) AND node <> ?2 AND node = ANY (ARRAY(SELECT id FROM live_nodes))";
        let codes: Vec<String> = rooms.iter().map(RoomCode::to_string).collect();
        let rows: Vec<(RoomCode, String)> =
            shared.database.select(sql!(query, codes[..], shared.database.node())).await?;
        let mut present = Vec::new();
        for (code, json) in rows {
            let NodeFollowers { players, .. } = serde_json::from_str(&json)?;
            present.extend(players.into_iter().map(|player| (code.clone(), player)));
        }
        Ok(present)
    }

    /// The rooms that other nodes could have changed under this one's followers.
    pub async fn followed_rooms(&self) -> Result<Vec<FollowedRoom>> {
        let Some(shared) = &self.shared else { return Ok(Vec::new()) };
        let query = concat!(
            "SELECT code, (SELECT coalesce(max(seq), 0) FROM events WHERE room = mine.room), (",
            presence_json!("mine.code"),
            ") FROM presence AS mine WHERE node = ?1"
        );
        let node = shared.database.node();
        let followed = |(code, seq, json): (_, _, String)| {
            Ok(FollowedRoom { code, seq, presence: RoomPresence::parse(&json, node)? })
        };
        shared.database.select(sql!(query, node)).await?.into_iter().map(followed).collect()
    }

    /// Up to `most` rooms whose stored deadline is before `time`. A room that only other nodes follow is left to them.
    pub async fn overdue_rooms(&self, time: Millis, most: usize) -> Result<Vec<RoomCode>> {
        let Some(shared) = &self.shared else { return self.store.overdue_rooms(time, most).await };
        let query = "SELECT code FROM rooms WHERE wake_at < ?2 AND (
                SELECT coalesce(bool_or(node = ?1), TRUE) FROM presence
                WHERE code = rooms.code COLLATE \"C\" AND node = ANY (ARRAY(SELECT id FROM live_nodes))
            ) ORDER BY wake_at LIMIT ?3";
        let rows = shared.database.select(sql!(query, shared.database.node(), time, most)).await?;
        Ok(rows.into_iter().map(|(code,)| code).collect())
    }
}
