//! The searches that all nodes share. A constraint in the database lets each end only once.

use std::sync::Arc;

use mangala_engine::{ByVariant, Variant};
use serde_json::json;

use super::{Ending, OpenSearch, Ticket};
use crate::cluster::notifications::Notifier;
use crate::cluster::{NodeFollowers, Notification, Shared};
use crate::model::ids::PlayerId;
use crate::model::matching::Search;
use crate::model::room::{Event, Room};
use crate::model::time::Millis;
use crate::store::{NodeId, Postgres, Result, Statement, Store, sql};

pub struct InPostgres {
    store: Arc<Store>,
    database: Arc<Postgres>,
    notifier: Notifier,
}

fn end(ticket: Ticket, ending: &Ending) -> Statement {
    // The row stays for a while, and must not outlast its player's identity with their id in it.
    let update = "UPDATE searches SET ending = ?2, endings = endings + 1, player = ?3 WHERE ticket = ?1";
    sql!(update, ticket, json!(ending).to_string(), PlayerId::NOBODY)
}

impl InPostgres {
    pub(super) fn new(store: Arc<Store>, shared: &Shared) -> InPostgres {
        InPostgres { store, database: shared.database.clone(), notifier: shared.notifications.outgoing.clone() }
    }

    pub fn node(&self) -> NodeId {
        self.database.node()
    }

    pub async fn add(
        &self,
        Search { player, variant, rating, since, patient }: Search,
        until: Millis,
    ) -> Result<Ticket> {
        let ticket: Ticket = rand::random();
        let insert = "INSERT INTO searches (ticket, node, player, variant, rating, since, patient, until)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
        self.database
            .execute(vec![sql!(insert, ticket, self.node(), player, variant, rating, since, patient, until)])
            .await?;
        Ok(ticket)
    }

    /// Nobody is paired with a player whose node has just missed its heartbeats.
    pub async fn open(&self) -> Result<Vec<OpenSearch>> {
        let query = "SELECT ticket, node, player, variant, rating, since, patient FROM searches
            WHERE ending IS NULL AND until > ?1 AND node IN (SELECT id FROM nodes WHERE seen_at > ?1 - 1500)
            ORDER BY place";
        let open = |(ticket, node, player, variant, rating, since, patient)| OpenSearch {
            ticket,
            node,
            search: Search { player, variant, rating, since, patient },
        };
        Ok(self.database.select(sql!(query, self.store.time().now)).await?.into_iter().map(open).collect())
    }

    pub async fn arrivals(&self, since: Millis) -> Result<ByVariant<usize>> {
        let mut arrivals = ByVariant::from_fn(|_| 0);
        let query = sql!("SELECT variant, count(*) FROM searches WHERE since > ?1 GROUP BY variant", since);
        for (variant, count) in self.database.select::<(Variant, usize)>(query).await? {
            arrivals[variant] = count;
        }
        Ok(arrivals)
    }

    pub async fn end(&self, ticket: Ticket, ending: Ending) -> Result<()> {
        self.database.execute(vec![end(ticket, &ending)]).await
    }

    /// Also stores the players' presence, so that both are online in the room's first frame.
    pub async fn pair(&self, pair: [OpenSearch; 2], events: &[Event]) -> Result<()> {
        let statements = |room: &Room, OpenSearch { ticket, node, .. }| {
            let players = pair.iter().filter(|open| open.node == node).map(|open| open.search.player).collect();
            [end(ticket, &Ending::Paired(room.code.clone())), NodeFollowers { players, watching: 0 }.upsert(room, node)]
        };
        let also = |room: &Room| pair.into_iter().flat_map(|search| statements(room, search)).collect();
        self.notifier.notify(&self.store.insert_room(events, also).await?, Notification::Paired);
        Ok(())
    }

    /// A search whose row was cleaned up counts as withdrawn.
    pub async fn endings(&self, tickets: &[Ticket]) -> Result<Vec<(Ticket, Ending)>> {
        let query = "SELECT asked.ticket, coalesce(s.ending, ?2) FROM unnest(?1::BIGINT[]) AS asked (ticket)
            LEFT JOIN searches s ON s.ticket = asked.ticket WHERE s.ending IS NOT NULL OR s.ticket IS NULL";
        let rows: Vec<(Ticket, String)> =
            self.database.select(sql!(query, tickets, json!(Ending::Withdrawn).to_string())).await?;
        rows.into_iter().map(|(ticket, ending)| Ok((ticket, serde_json::from_str(&ending)?))).collect()
    }
}
