//! What nodes tell each other about their sockets. It counts only while its node is live.

use mangala_engine::Seat;
use mangala_protocol::Phrase;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Hint, NodeId, Postgres};
use crate::cluster::headcount::Headcount;
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::Room;
use crate::model::time::{Millis, SECOND};
use crate::store::{Result, Statement, sql};

/// How long the rows of a dead node, or of an ended search, are kept.
const KEPT_FOR: Millis = 600 * SECOND;

/// One node's followers in one room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visitors {
    /// Those who have a seat, or are about to take one.
    pub players: Vec<PlayerId>,
    pub watching: u32,
}

impl Visitors {
    pub(super) fn attending(&self, room: &Room, node: NodeId) -> Statement {
        let set = "INSERT INTO presence (code, node, room, visitors) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (code, node) DO UPDATE SET visitors = excluded.visitors";
        sql!(set, room.code, node, room.key, json!(self).to_string())
    }
}

/// A room in which this node has followers, as the store has it.
pub struct Followed {
    pub code: RoomCode,
    pub seq: u32,
    pub visitors: Vec<(NodeId, Visitors)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Letter {
    Said { room: RoomCode, seat: Seat, phrase: Phrase },
    Renamed { room: RoomCode, player: PlayerId },
}

fn parsed<Key, T: DeserializeOwned>((key, text): (Key, String)) -> Result<(Key, T)> {
    Ok((key, serde_json::from_str(&text)?))
}

impl Postgres {
    /// Says who follows the room on this node, or that nobody does.
    pub async fn attend(&self, room: &Room, visitors: Option<&Visitors>) -> Result<()> {
        self.execute(vec![match visitors {
            Some(visitors) => visitors.attending(room, self.node()),
            None => sql!("DELETE FROM presence WHERE code = ?1 AND node = ?2", room.code, self.node()),
        }])
        .await?;
        self.hint(&room.code, Hint::Changed);
        Ok(())
    }

    /// Who follows the room on each node, this one included.
    pub async fn visitors(&self, room: &RoomCode) -> Result<Vec<(NodeId, Visitors)>> {
        let query = "SELECT node, visitors FROM presence WHERE code = ?1 AND node IN (SELECT id FROM live_nodes)
            ORDER BY node";
        self.select(sql!(query, room)).await?.into_iter().map(parsed).collect()
    }

    pub async fn followed_rooms(&self) -> Result<Vec<Followed>> {
        let query = "SELECT code, (SELECT coalesce(max(seq), 0) FROM events WHERE room = mine.room),
                (SELECT '[' || coalesce(string_agg('[' || node || ',' || visitors || ']', ',' ORDER BY node), '') || ']'
                FROM presence WHERE code = mine.code AND node = ANY (ARRAY(SELECT id FROM live_nodes)))
            FROM presence AS mine WHERE node = ?1";
        let followed = |(code, seq, visitors): (_, _, String)| {
            Ok(Followed { code, seq, visitors: serde_json::from_str(&visitors)? })
        };
        self.select(sql!(query, self.node())).await?.into_iter().map(followed).collect()
    }

    /// Up to `most` rooms whose stored deadline is before `time`, and that are not left to another node's followers.
    pub(in crate::store) async fn overdue_rooms(&self, time: Millis, most: usize) -> Result<Vec<RoomCode>> {
        let query = "SELECT code FROM rooms WHERE wake_at < ?2 AND (
                SELECT coalesce(bool_or(node = ?1), TRUE) FROM presence
                WHERE code = rooms.code COLLATE \"C\" AND node = ANY (ARRAY(SELECT id FROM live_nodes))
            ) ORDER BY wake_at LIMIT ?3";
        Ok(self.select(sql!(query, self.node(), time, most)).await?.into_iter().map(|(code,)| code).collect())
    }

    /// Sends a letter to each other node that has followers in the room.
    pub async fn post(&self, room: &RoomCode, letter: &Letter) -> Result<()> {
        let insert = "INSERT INTO letters (node, letter) SELECT node, ?3 FROM presence WHERE code = ?1 AND node <> ?2";
        self.execute(vec![sql!(insert, room, self.node(), json!(letter).to_string())]).await?;
        self.hint(room, Hint::Mail);
        Ok(())
    }

    /// This node's new letters. `read` remembers them until the next call deletes them, so a lost answer loses none.
    pub async fn letters(&self, read: &mut Vec<i64>) -> Result<Vec<Letter>> {
        let query = "WITH done AS (DELETE FROM letters WHERE node = ?1 AND id = ANY (?2))
            SELECT id, letter FROM letters WHERE node = ?1 AND id <> ALL (?2) ORDER BY id";
        let rows: Vec<(i64, String)> = self.select(sql!(query, self.node(), read)).await?;
        *read = rows.iter().map(|&(id, _)| id).collect();
        // A later release may write letters that this one has no use for.
        Ok(rows.into_iter().filter_map(|(_, text)| serde_json::from_str(&text).ok()).collect())
    }

    pub async fn report_headcount(&self, headcount: &Headcount) -> Result<()> {
        let set = "INSERT INTO headcounts VALUES (?1, ?2)
            ON CONFLICT (node) DO UPDATE SET headcount = excluded.headcount WHERE headcounts.headcount <> ?2";
        self.execute(vec![sql!(set, self.node(), json!(headcount).to_string())]).await
    }

    pub async fn other_headcounts(&self) -> Result<Vec<Headcount>> {
        let query = "SELECT node, headcount FROM headcounts WHERE node <> ?1 AND node IN (SELECT id FROM live_nodes)";
        let rows: Vec<(NodeId, String)> = self.select(sql!(query, self.node())).await?;
        rows.into_iter().map(|row| Ok(parsed(row)?.1)).collect()
    }

    /// Lets the others know at once that this node is gone.
    pub async fn leave(&self) -> Result<()> {
        self.execute(vec![sql!("UPDATE nodes SET seen_at = seen_at - 60000 WHERE id = ?1", self.node())]).await
    }

    pub async fn forget_dead_nodes(&self) -> Result<()> {
        let forget = "WITH dead AS (DELETE FROM nodes WHERE seen_at < ?1 RETURNING id),
                a AS (DELETE FROM presence WHERE node IN (SELECT id FROM dead)),
                b AS (DELETE FROM letters WHERE node IN (SELECT id FROM dead)),
                c AS (DELETE FROM headcounts WHERE node IN (SELECT id FROM dead)),
                d AS (DELETE FROM receipts WHERE node IN (SELECT id FROM dead))
            DELETE FROM searches WHERE until < ?1";
        self.execute(vec![sql!(forget, self.time().now - KEPT_FOR)]).await
    }
}
