//! Who has played whom, the challenges between them, and who walks out.

use mangala_engine::{BySeat, Seat, Variant};
use mangala_protocol::{Opponent, Status};

use super::classes::cards::classmate_name;
use super::players::joined;
use super::{Result, Statement, Store, log_clean_up, sql};
use crate::model::ids::{GameId, PlayerId};
use crate::model::person::{Audience, in_class};
use crate::model::room::{Occupant, Room, WALK_OUTS_COUNT_FOR};
use crate::model::time::{DAY, MINUTE, Millis};

const RECENT_OPPONENTS: usize = 10;
/// A rematch within this time leaves the pair's rows alone, which saves writing several pages.
const SAME_SITTING: Millis = 10 * MINUTE;
/// How long after a decline the pair can have no challenge.
const PAUSE_AFTER_DECLINE: Millis = DAY;

/// What stands in the way of a new challenge between two players.
pub enum StandingChallenge {
    Waiting,
    DeclinedUntil(Millis),
}

impl Store {
    /// Newest first, without those whom the player has blocked.
    pub async fn recent_opponents(&self, player: PlayerId) -> Result<Vec<Opponent>> {
        type Row = (PlayerId, Option<String>, Option<String>, Option<String>, i64, Variant, Millis, Option<String>);
        let query = concat!(
            "SELECT id, name, alias, private_name, friends, variant, played_at, ",
            classmate_name!("opponent"),
            "
            FROM opponents JOIN players ON id = opponent
            WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = ?1 AND b.blocked = opponent)
            ORDER BY played_at DESC LIMIT ?2"
        );
        let opponent = |(id, name, alias, private, friends, variant, played_at, listed): Row| Opponent {
            player: in_class(
                joined(Occupant::Player(id), [name, alias, private], Audience::friend_if(friends == 1)),
                listed,
            ),
            variant,
            played_at,
        };
        Ok(self.read(sql!(query, player, RECENT_OPPONENTS).for_page()).await?.into_iter().map(opponent).collect())
    }

    /// What the two are to each other, if they have finished a game in which both moved.
    pub async fn acquaintance(&self, player: PlayerId, opponent: PlayerId) -> Result<Option<Audience>> {
        let query = "SELECT CAST(friends AS BIGINT) FROM opponents WHERE player = ?1 AND opponent = ?2";
        Ok(self
            .read_one(sql!(query, player, opponent))
            .await?
            .map(|(friends,): (i64,)| Audience::friend_if(friends == 1)))
    }

    pub async fn standing_challenge(&self, one: PlayerId, other: PlayerId) -> Result<Option<StandingChallenge>> {
        let query = "SELECT declined_until FROM challenges
            WHERE player0 = ?1 AND player1 = ?2 AND (declined_until IS NULL OR CAST(declined_until AS BIGINT) > ?3)";
        let found = self.read_column(sql!(query, one.min(other), one.max(other), self.time().now)).await?.pop();
        Ok(found.map(|until: Option<_>| until.map_or(StandingChallenge::Waiting, StandingChallenge::DeclinedUntil)))
    }

    /// How often the player has walked out lately, and when they last did.
    pub async fn walk_outs(&self, player: PlayerId) -> Result<(usize, Millis)> {
        let query = "SELECT count(*), coalesce(max(at), 0) FROM walk_outs WHERE player = ?1 AND at > ?2";
        Ok(self.read_one(sql!(query, player, self.time().now - WALK_OUTS_COUNT_FOR)).await?.unwrap_or_default())
    }

    /// Deletes the walk-outs and declines that no longer count.
    pub async fn forget_walk_outs_and_declines(&self, now: Millis) -> Result<()> {
        let count = "SELECT (SELECT count(*) FROM walk_outs WHERE at <= ?1)
            + (SELECT count(*) FROM challenges WHERE declined_until <= ?2)";
        let old = self.read_column(sql!(count, now - WALK_OUTS_COUNT_FOR, now)).await?.pop().unwrap_or(0);
        // An idle server leaves the disk alone.
        if old > 0 {
            self.write(vec![
                sql!("DELETE FROM walk_outs WHERE at <= ?1", now - WALK_OUTS_COUNT_FOR),
                sql!("DELETE FROM challenges WHERE declined_until <= ?1", now),
            ])
            .await?;
        }
        log_clean_up("walk-outs and declined challenges", old);
        Ok(())
    }
}

pub fn walked_out(player: PlayerId, game: GameId, at: Millis) -> Statement {
    sql!("INSERT INTO walk_outs (player, game, at) SELECT id, ?2, ?3 FROM players WHERE id = ?1", player, game, at)
}

/// What the change from `before` to `after` means for the two players as a pair.
pub fn changes(before: &Room, after: &Room, now: Millis) -> Vec<Statement> {
    let BySeat([Some(host), Some(guest)]) = after.participants() else { return Vec::new() };
    // In one order everywhere, or two games between the same players could deadlock in PostgreSQL.
    let (low, high) = (host.min(guest), host.max(guest));
    if after.introduced_since(before).is_some() {
        // Selected from `players`, so that an identity that has just been deleted gets no row.
        let upsert = "INSERT INTO opponents (player, opponent, variant, played_at, friends)
            SELECT one.id, other.id, ?3, ?4, ?6 FROM players one, players other WHERE one.id = ?1 AND other.id = ?2
            ON CONFLICT (player, opponent) DO UPDATE SET variant = excluded.variant, played_at = excluded.played_at,
                friends = opponents.friends | excluded.friends
            WHERE opponents.variant <> excluded.variant OR opponents.played_at < excluded.played_at - ?5
                OR opponents.friends < excluded.friends";
        let friends = u8::from(after.is_between_friends());
        return [(low, high), (high, low)]
            .map(|(one, other)| sql!(upsert, one, other, after.settings.variant, now, SAME_SITTING, friends))
            .into();
    }
    let is_waiting =
        |room: &Room| room.settings.challenged.is_some() && room.status() == Status::Waiting && !room.expired;
    match (is_waiting(before), is_waiting(after)) {
        (false, true) => vec![
            sql!(
                "DELETE FROM challenges WHERE player0 = ?1 AND player1 = ?2 AND CAST(declined_until AS BIGINT) <= ?3",
                low,
                high,
                now
            ),
            sql!("INSERT INTO challenges (player0, player1) VALUES (?1, ?2)", low, high),
        ],
        (true, false) if after.cancelled_by == Some(Seat::One) => {
            let decline = "UPDATE challenges SET declined_until = ?3 WHERE player0 = ?1 AND player1 = ?2";
            vec![sql!(decline, low, high, now + PAUSE_AFTER_DECLINE)]
        }
        (true, false) => vec![sql!("DELETE FROM challenges WHERE player0 = ?1 AND player1 = ?2", low, high)],
        _ => Vec::new(),
    }
}
