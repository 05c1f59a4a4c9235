//! The queue that all nodes share. A search ends once: whoever tries to end it again gets a `Conflict`.

use mangala_engine::Variant;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{NodeId, Postgres, Visitors};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::Room;
use crate::model::time::Millis;
use crate::store::{Result, Statement, sql};

pub type Ticket = i64;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct OpenSearch {
    pub ticket: Ticket,
    pub node: NodeId,
    pub player: PlayerId,
    pub variant: Variant,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Paired(RoomCode),
    Withdrawn,
    /// By the same player's later search.
    Replaced,
    NobodyCame,
}

impl OpenSearch {
    /// Ends both, and has their players online in the room from its first frame.
    pub(in crate::store) fn pairing(searches: [OpenSearch; 2], room: &Room) -> Vec<Statement> {
        let statements = |OpenSearch { ticket, node, .. }| {
            let players = searches.iter().filter(|search| search.node == node).map(|search| search.player).collect();
            [Ending::Paired(room.code.clone()).of(ticket), Visitors { players, watching: 0 }.attending(room, node)]
        };
        searches.into_iter().flat_map(statements).collect()
    }
}

impl Ending {
    fn of(&self, ticket: Ticket) -> Statement {
        sql!(
            "UPDATE searches SET ending = ?2, endings = endings + 1 WHERE ticket = ?1",
            ticket,
            json!(self).to_string()
        )
    }
}

impl Postgres {
    pub async fn open_search(&self, player: PlayerId, variant: Variant, until: Millis) -> Result<Ticket> {
        let ticket = rand::random();
        let insert = "INSERT INTO searches (ticket, node, player, variant, until) VALUES (?1, ?2, ?3, ?4, ?5)";
        self.execute(vec![sql!(insert, ticket, self.node(), player, variant, until)]).await?;
        Ok(ticket)
    }

    pub async fn end_search(&self, ticket: Ticket, ending: Ending) -> Result<()> {
        self.execute(vec![ending.of(ticket)]).await
    }

    /// Longest wait first. Nobody is paired with a node that has just missed its pulses.
    pub async fn open_searches(&self) -> Result<Vec<OpenSearch>> {
        let query = "SELECT ticket, node, player, variant FROM searches WHERE ending IS NULL AND until > ?1
            AND node IN (SELECT id FROM nodes WHERE seen_at > ?1 - 1500) ORDER BY place";
        self.select(sql!(query, self.time().now)).await
    }

    /// Those of the searches that have ended. One that was cleared away counts as withdrawn.
    pub async fn endings(&self, tickets: &[Ticket]) -> Result<Vec<(Ticket, Ending)>> {
        let query = "SELECT asked.ticket, coalesce(s.ending, ?2) FROM unnest(?1::BIGINT[]) AS asked (ticket)
            LEFT JOIN searches s ON s.ticket = asked.ticket WHERE s.ending IS NOT NULL OR s.ticket IS NULL";
        let rows: Vec<(Ticket, String)> =
            self.select(sql!(query, tickets, json!(Ending::Withdrawn).to_string())).await?;
        rows.into_iter().map(|(ticket, ending)| Ok((ticket, serde_json::from_str(&ending)?))).collect()
    }
}
