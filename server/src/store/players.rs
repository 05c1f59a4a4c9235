//! Players and their names.

use mangala_protocol::Person;
use serde::Deserialize;

use super::classes::cards;
use super::{Result, Statement, Store, log_clean_up, progress, safety, sql, tournaments};
use crate::model::class::Enrolment;
use crate::model::ids::{PlayerId, Token};
use crate::model::names::Names;
use crate::model::person::{Audience, person};
use crate::model::room::Occupant;
use crate::model::time::{DAY, Millis, SECOND};

/// How long a player who never plays is remembered, at least half of it counted from their last visit.
pub const VISITOR_LIFETIME: Millis = 60 * DAY;
/// How long every node has to hear of a deleted identity. One that is cut off for longer has closed all its sockets.
pub const DELETION_REMEMBERED_FOR: Millis = 60 * SECOND;

#[derive(Debug)]
pub struct Player {
    pub id: PlayerId,
    pub names: Names,
    pub unlisted: bool,
    pub barred: bool,
    pub pupil: Option<Enrolment>,
    /// The last day on which they were counted.
    pub seen_day: i64,
    forget_at: Option<Millis>,
}

/// The casts keep a damaged number from costing the player their identity.
macro_rules! select_player {
    ($condition:literal) => {
        concat!(
            "SELECT p.id, p.name, alias, private_name, CAST(unlisted AS BIGINT), CAST(barred AS BIGINT),
                CAST(seen_day AS BIGINT), CAST(p.forget_at AS BIGINT),
                u.id, u.class, u.name, u.class_player, CAST(u.added_at AS BIGINT), c.name, CAST(c.strangers AS BIGINT)
            FROM players p LEFT JOIN pupils u ON u.player = p.id LEFT JOIN classes c ON c.id = u.class WHERE ",
            $condition
        )
    };
}

#[derive(Deserialize)]
struct PlayerRow {
    id: PlayerId,
    name: String,
    alias: Option<String>,
    private_name: Option<String>,
    unlisted: i64,
    barred: i64,
    seen_day: i64,
    forget_at: Option<Millis>,
    pupil: Option<String>,
    class: Option<String>,
    pupil_name: Option<String>,
    class_player: Option<String>,
    added_at: Option<Millis>,
    class_name: Option<String>,
    strangers: Option<i64>,
}

impl PlayerRow {
    fn into_player(self) -> Player {
        Player {
            id: self.id,
            pupil: self.enrolment(),
            names: Names::from_stored(self.id, self.name, self.alias, self.private_name),
            unlisted: self.unlisted == 1,
            barred: self.barred == 1,
            seen_day: self.seen_day,
            forget_at: self.forget_at,
        }
    }

    fn enrolment(&self) -> Option<Enrolment> {
        Some(Enrolment {
            pupil: self.pupil.as_ref()?.parse().ok()?,
            class: self.class.as_ref()?.parse().ok()?,
            class_name: self.class_name.clone()?,
            name: self.pupil_name.clone()?,
            strangers: self.strangers? == 1,
            is_linked: self.class_player.as_ref()?.parse() != Ok(self.id),
            since: self.added_at?,
        })
    }
}

impl Store {
    pub async fn create_player(&self, token: &Token, names: Names) -> Result<Player> {
        let (id, now) = (PlayerId::generate(), self.time().now);
        let (seen_day, forget_at) = (now / DAY, Some(now + VISITOR_LIFETIME));
        let insert = "INSERT INTO players (id, token_hash, name, alias, created_at, seen_day, forget_at)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
        self.write(vec![sql!(insert, id, token.hash(), names.public(), names.alias, now, seen_day, forget_at)]).await?;
        Ok(Player { id, names, unlisted: false, barred: false, pupil: None, seen_day, forget_at })
    }

    /// The token's player, who is then remembered for a while longer.
    pub async fn recognise(&self, token: &Token) -> Result<Option<Player>> {
        let query = sql!(select_player!("token_hash = ?1"), token.hash());
        let Some(player) = self.read_player(query).await? else { return Ok(None) };
        let now = self.time().now;
        if player.forget_at.is_some_and(|at| at < now + VISITOR_LIFETIME / 2) {
            let renew = "UPDATE players SET forget_at = ?2 WHERE id = ?1";
            self.write(vec![sql!(renew, player.id, now + VISITOR_LIFETIME)]).await?;
        }
        Ok(Some(player))
    }

    pub async fn player(&self, id: PlayerId) -> Result<Option<Player>> {
        self.read_player(sql!(select_player!("p.id = ?1"), id)).await
    }

    pub async fn names_of(&self, player: PlayerId) -> Result<Option<Names>> {
        Ok(self.player(player).await?.map(|player| player.names))
    }

    pub async fn rename(&self, player: PlayerId, names: &Names) -> Result<()> {
        self.write(vec![renaming(player, names)]).await
    }

    async fn read_player(&self, query: Statement) -> Result<Option<Player>> {
        Ok(self.read_one(query).await?.map(PlayerRow::into_player))
    }

    /// Deletes all but their games, which are their opponents' too.
    pub async fn delete_player(&self, player: PlayerId) -> Result<()> {
        let now = self.time().now;
        let statements = vec![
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
            sql!("DELETE FROM rated_places WHERE player0 = ?1 OR player1 = ?1", player),
            sql!("DELETE FROM walk_outs WHERE player = ?1", player),
            sql!("DELETE FROM push_subscriptions WHERE player = ?1", player),
            sql!("DELETE FROM transfer_codes WHERE player = ?1", player),
            sql!("DELETE FROM replaced_tokens WHERE player = ?1", player),
            sql!("INSERT INTO departures (player, at) VALUES (?1, ?2) ON CONFLICT DO NOTHING", player, now),
        ];
        self.write(
            [
                cards::forgetting(player),
                statements,
                progress::deleting(player),
                safety::forgetting(player),
                tournaments::unlinking(player).into(),
            ]
            .concat(),
        )
        .await
    }

    pub async fn recently_deleted_players(&self) -> Result<Vec<PlayerId>> {
        self.read_column(sql!(
            "SELECT player FROM departures WHERE at >= ?1",
            self.time().now - DELETION_REMEMBERED_FOR
        ))
        .await
    }

    /// Deletes the notes of deletions that every node has had time to hear of.
    pub async fn forget_deletions(&self, now: Millis) -> Result<()> {
        let before = now - DELETION_REMEMBERED_FOR;
        let old = self.rows(sql!("SELECT player FROM departures WHERE at < ?1", before)).await?.len();
        // An idle server leaves the disk alone.
        if old > 0 {
            self.write(vec![sql!("DELETE FROM departures WHERE at < ?1", before)]).await?;
        }
        log_clean_up("notes of deleted identities", old);
        Ok(())
    }

    /// Forgets up to `most` players whose time is up and who are in no class and never played a game, a lesson or a
    /// puzzle, and says whether there may be more.
    pub async fn forget_visitors(&self, now: Millis, most: usize) -> Result<bool> {
        let query = sql!("SELECT id FROM players WHERE forget_at < ?1 LIMIT ?2", now, most);
        let due: Vec<PlayerId> = self.read_column(query).await?;
        let keep = "UPDATE players SET forget_at = NULL WHERE id = ?1 AND (
            EXISTS (SELECT 1 FROM games WHERE player0 = ?1) OR EXISTS (SELECT 1 FROM games WHERE player1 = ?1)
            OR EXISTS (SELECT 1 FROM lesson_records WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM puzzle_records WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM pupils WHERE player = ?1))";
        let forget = "DELETE FROM players WHERE id = ?1 AND forget_at < ?2";
        let unsubscribe = "DELETE FROM push_subscriptions
            WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = ?1)";
        let statements =
            |&id| [vec![sql!(keep, id), sql!(forget, id, now), sql!(unsubscribe, id)], safety::forgetting(id)].concat();
        self.write(due.iter().flat_map(statements).collect()).await?;
        let mut forgotten = 0;
        for &player in &due {
            forgotten += usize::from(self.player(player).await?.is_none());
        }
        log_clean_up("visitors who never played", forgotten);
        Ok(due.len() == most)
    }
}

pub fn renaming(player: PlayerId, names: &Names) -> Statement {
    let update = "UPDATE players SET name = ?2, alias = ?3, private_name = ?4, hidden_by = NULL WHERE id = ?1";
    sql!(update, player, names.public(), names.alias, names.private())
}

/// A player from a join that selects `name`, `alias` and, for a friend, `private_name`.
pub fn joined(who: Occupant, [name, alias, private]: [Option<String>; 3], audience: Audience) -> Person {
    let names = who.player().zip(name).map(|(id, name)| Names::from_stored(id, name, alias, private));
    person(who, names.as_ref(), audience)
}
