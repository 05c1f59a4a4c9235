//! Players and their names.

use mangala_engine::Level;
use mangala_protocol::Person;
use serde::Deserialize;

use super::{Result, Store, log_clean_up, sql};
use crate::model::ids::{PlayerId, Token};
use crate::model::room::Occupant;
use crate::model::time::{DAY, Millis, SECOND};

/// How long a player who never plays is remembered, at least half of it counted from their last visit.
const VISITOR_LIFETIME: Millis = 60 * DAY;
/// How long every node has to hear of a deleted identity. One that is cut off for longer has closed all its sockets.
pub const DELETION_REMEMBERED_FOR: Millis = 60 * SECOND;

#[derive(Debug, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    forget_at: Option<Millis>,
}

impl Store {
    pub async fn create_player(&self, token: &Token, name: String) -> Result<Player> {
        let now = self.time().now;
        let player = Player { id: PlayerId::generate(), name, forget_at: Some(now + VISITOR_LIFETIME) };
        let insert = "INSERT INTO players (id, token_hash, name, created_at, forget_at) VALUES (?1, ?2, ?3, ?4, ?5)";
        self.write(vec![sql!(insert, player.id, token.hash(), player.name, now, player.forget_at)]).await?;
        Ok(player)
    }

    /// The token's player, who is then remembered for a while longer.
    pub async fn recognise(&self, token: &Token) -> Result<Option<Player>> {
        // The cast keeps a damaged date from costing the player their identity.
        let query = sql!("SELECT id, name, CAST(forget_at AS BIGINT) FROM players WHERE token_hash = ?1", token.hash());
        let Some(player) = self.read_one::<Player>(query).await? else { return Ok(None) };
        let now = self.time().now;
        if player.forget_at.is_some_and(|at| at < now + VISITOR_LIFETIME / 2) {
            self.write(vec![sql!(
                "UPDATE players SET forget_at = ?2 WHERE id = ?1",
                player.id,
                now + VISITOR_LIFETIME
            )])
            .await?;
        }
        Ok(Some(player))
    }

    pub async fn rename(&self, player: PlayerId, name: &str) -> Result<()> {
        self.write(vec![sql!("UPDATE players SET name = ?2 WHERE id = ?1", player, name)]).await
    }

    pub async fn name_of(&self, player: PlayerId) -> Result<Option<String>> {
        Ok(self.read_column(sql!("SELECT name FROM players WHERE id = ?1", player)).await?.pop())
    }

    /// Deletes the player's token, name, ratings, opponents and subscriptions. Their games are their opponents' too, and stay.
    pub async fn delete_player(&self, player: PlayerId) -> Result<()> {
        let now = self.time().now;
        self.write(vec![
            sql!("DELETE FROM players WHERE id = ?1", player),
            sql!("DELETE FROM rating_history WHERE player = ?1", player),
            sql!("DELETE FROM results WHERE player = ?1", player),
            sql!("DELETE FROM ratings WHERE player = ?1", player),
            sql!(
                "DELETE FROM opponents WHERE opponent = ?1 AND player IN (SELECT opponent FROM opponents WHERE player = ?1)",
                player
            ),
            sql!("DELETE FROM opponents WHERE player = ?1", player),
            sql!("DELETE FROM challenges WHERE player0 = ?1 OR player1 = ?1", player),
            sql!("DELETE FROM walk_outs WHERE player = ?1", player),
            sql!("DELETE FROM push_subscriptions WHERE player = ?1", player),
            sql!("DELETE FROM departures WHERE at < ?1", now - DELETION_REMEMBERED_FOR),
            sql!("INSERT INTO departures (player, at) VALUES (?1, ?2) ON CONFLICT DO NOTHING", player, now),
        ])
        .await
    }

    pub async fn recently_deleted_players(&self) -> Result<Vec<PlayerId>> {
        self.read_column(sql!(
            "SELECT player FROM departures WHERE at >= ?1",
            self.time().now - DELETION_REMEMBERED_FOR
        ))
        .await
    }

    /// Forgets up to `most` players whose time is up and who never played, and says whether there may be more.
    pub async fn forget_visitors(&self, now: Millis, most: usize) -> Result<bool> {
        let query = sql!("SELECT id FROM players WHERE forget_at < ?1 LIMIT ?2", now, most);
        let due: Vec<PlayerId> = self.read_column(query).await?;
        let keep = "UPDATE players SET forget_at = NULL WHERE id = ?1 AND (
            EXISTS (SELECT 1 FROM games WHERE player0 = ?1) OR EXISTS (SELECT 1 FROM games WHERE player1 = ?1))";
        let forget = "DELETE FROM players WHERE id = ?1 AND forget_at < ?2";
        let unsubscribe = "DELETE FROM push_subscriptions
            WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = ?1)";
        let statements = |id| [sql!(keep, id), sql!(forget, id, now), sql!(unsubscribe, id)];
        self.write(due.iter().flat_map(statements).collect()).await?;
        let mut forgotten = 0;
        for &player in &due {
            forgotten += usize::from(self.name_of(player).await?.is_none());
        }
        log_clean_up("visitors who never played", forgotten);
        Ok(due.len() == most)
    }
}

/// `name` is `None` for a bot, and for a player who is no longer stored.
pub fn person(who: Occupant, name: Option<String>) -> Person {
    match who {
        Occupant::Player(id) => Person { id: id.to_string(), name: name.unwrap_or_else(|| "?".into()), bot: None },
        Occupant::Bot(level) => Person { id: format!("bot-{level}"), name: bot_name(level).into(), bot: Some(level) },
    }
}

fn bot_name(level: Level) -> &'static str {
    match level {
        Level::Easy => "Computer (easy)",
        Level::Medium => "Computer (medium)",
        Level::Hard => "Computer (hard)",
        Level::Master => "Computer (master)",
    }
}
