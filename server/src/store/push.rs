//! Web Push subscriptions, and the site's key.

use super::{Result, Store, StoreError, sql};
use crate::model::ids::PlayerId;
use crate::model::push::Subscription;

/// A further one takes the place of the oldest.
const SUBSCRIPTIONS_A_PLAYER: usize = 10;

impl Store {
    pub async fn subscriptions(&self, player: PlayerId) -> Result<Vec<Subscription>> {
        self.read(sql!("SELECT endpoint, p256dh, auth, language FROM push_subscriptions WHERE player = ?1", player))
            .await
    }

    /// Takes the endpoint from whoever had it. A player who has just been deleted gets nothing.
    pub async fn subscribe(&self, player: PlayerId, subscription: &Subscription) -> Result<()> {
        let Subscription { endpoint, p256dh, auth, language } = subscription;
        let upsert = "INSERT INTO push_subscriptions (endpoint, player, p256dh, auth, language, subscribed_at)
            SELECT ?2, id, ?3, ?4, ?5, CAST(?6 AS BIGINT) FROM players WHERE id = ?1
            ON CONFLICT (endpoint) DO UPDATE SET player = excluded.player, p256dh = excluded.p256dh,
                auth = excluded.auth, language = excluded.language, subscribed_at = excluded.subscribed_at";
        let trim = "DELETE FROM push_subscriptions WHERE player = ?1 AND endpoint NOT IN (
            SELECT endpoint FROM push_subscriptions WHERE player = ?1 ORDER BY subscribed_at DESC LIMIT ?2)";
        self.write(vec![
            sql!(upsert, player, endpoint, p256dh, auth, language, self.time().now),
            sql!(trim, player, SUBSCRIPTIONS_A_PLAYER),
        ])
        .await
    }

    pub async fn unsubscribe(&self, player: PlayerId, endpoint: &str) -> Result<()> {
        self.write(vec![sql!("DELETE FROM push_subscriptions WHERE player = ?1 AND endpoint = ?2", player, endpoint)])
            .await
    }

    /// The site's key, which is `candidate` if it had none. Of two nodes that race, both get the winner's.
    pub async fn push_key_or(&self, candidate: &str) -> Result<String> {
        self.write(vec![sql!("INSERT INTO push_key (id, secret) VALUES (1, ?1) ON CONFLICT DO NOTHING", candidate)])
            .await?;
        self.read_column(sql!("SELECT secret FROM push_key")).await?.pop().ok_or(StoreError::Conflict)
    }
}
