//! Blocks and reports.

use mangala_protocol::{Person, ReportCause};

use super::classes::cards::classmate_name;
use super::players::joined;
use super::{Result, Statement, Store, log_clean_up, sql};
use crate::model::ids::PlayerId;
use crate::model::person::{Audience, in_class};
use crate::model::room::Occupant;
use crate::model::time::{DAY, Millis};

/// So are the host's actions, unless one still keeps a player off the leaderboard or from strangers.
pub const REPORTS_KEPT_FOR: Millis = 90 * DAY;
/// A report's games are looked for among so many of its sender's latest at each seat.
const GAMES_SEARCHED: usize = 100;
const GAMES_A_REPORT: usize = 3;

impl Store {
    pub async fn set_block(&self, player: PlayerId, blocked: PlayerId, on: bool) -> Result<()> {
        // Selected from `players`, so that an identity that has just been deleted gets no row.
        let insert = "INSERT INTO blocks (player, blocked, at)
            SELECT one.id, other.id, ?3 FROM players one, players other WHERE one.id = ?1 AND other.id = ?2
            ON CONFLICT DO NOTHING";
        let delete = "DELETE FROM blocks WHERE player = ?1 AND blocked = ?2";
        self.write(vec![if on {
            sql!(insert, player, blocked, self.time().now)
        } else {
            sql!(delete, player, blocked)
        }])
        .await
    }

    /// Whom the player has blocked, newest first.
    pub async fn blocks(&self, player: PlayerId) -> Result<Vec<Person>> {
        type Row = (PlayerId, Option<String>, Option<String>, Option<String>, Option<i64>, Option<String>);
        let query = concat!(
            "SELECT id, name, alias, private_name, friends, ",
            classmate_name!("blocked"),
            " FROM blocks b JOIN players ON id = blocked
            LEFT JOIN opponents o ON o.player = b.player AND o.opponent = blocked WHERE b.player = ?1 ORDER BY at DESC"
        );
        let person = |(id, name, alias, private, friends, listed): Row| {
            in_class(
                joined(Occupant::Player(id), [name, alias, private], Audience::friend_if(friends == Some(1))),
                listed,
            )
        };
        Ok(self.read(sql!(query, player).for_page()).await?.into_iter().map(person).collect())
    }

    /// Whether either has blocked the other or, if they meet `as_strangers` and are neither friends nor
    /// classmates, is barred or kept from strangers by their teacher.
    pub async fn are_kept_apart(&self, one: PlayerId, other: PlayerId, as_strangers: bool) -> Result<bool> {
        let query = "SELECT player FROM blocks WHERE player = ?1 AND blocked = ?2
            UNION ALL SELECT player FROM blocks WHERE player = ?2 AND blocked = ?1
            UNION ALL SELECT p.id FROM players p WHERE p.id IN (?1, ?2) AND ?3
                AND (barred = 1 OR EXISTS (
                    SELECT 1 FROM pupils u JOIN classes c ON c.id = u.class WHERE u.player = p.id AND c.strangers = 0))
                AND NOT EXISTS (SELECT 1 FROM opponents WHERE player = ?1 AND opponent = ?2 AND friends = 1)
                AND NOT EXISTS (SELECT 1 FROM pupils a JOIN pupils b ON b.class = a.class WHERE a.player = ?1 AND b.player = ?2)";
        Ok(!self.rows(sql!(query, one, other, as_strangers)).await?.is_empty())
    }

    pub async fn count_reports_by(&self, reporter: PlayerId) -> Result<usize> {
        let query = sql!("SELECT count(*) FROM reports WHERE reporter = ?1 AND closed_by IS NULL", reporter);
        Ok(self.read_column(query).await?.pop().unwrap_or(0))
    }

    /// A report that the host has closed opens again only if the two have played since.
    pub async fn report(&self, reporter: PlayerId, player: PlayerId, cause: ReportCause) -> Result<()> {
        let query = "SELECT id FROM (
                SELECT * FROM (SELECT id, player1 AS other FROM games WHERE player0 = ?1 ORDER BY started_at DESC LIMIT ?3) AS seat0
                UNION ALL
                SELECT * FROM (SELECT id, player0 AS other FROM games WHERE player1 = ?1 ORDER BY started_at DESC LIMIT ?3) AS seat1
            ) AS latest WHERE other = ?2 ORDER BY id DESC LIMIT ?4";
        let games: Vec<String> =
            self.read_column(sql!(query, reporter, player, GAMES_SEARCHED, GAMES_A_REPORT).for_page()).await?;
        let upsert = "INSERT INTO reports (player, reporter, cause, at, games)
            SELECT one.id, other.id, ?3, ?4, ?5 FROM players one, players other WHERE one.id = ?1 AND other.id = ?2
            ON CONFLICT (player, reporter, cause) DO UPDATE SET at = excluded.at, games = excluded.games, closed_by = NULL
            WHERE excluded.games NOT IN (reports.games, '')";
        self.write(vec![sql!(upsert, player, reporter, cause, self.time().now, games.join(" "))]).await
    }

    pub async fn forget_reports_and_actions(&self, now: Millis) -> Result<()> {
        let count = "SELECT (SELECT count(*) FROM reports WHERE at < ?1) + (
            SELECT count(*) FROM admin_actions WHERE at < ?1 AND (undone = 1 OR action NOT IN ('unlist', 'bar')))";
        let actions = "DELETE FROM admin_actions WHERE at < ?1 AND (undone = 1 OR action NOT IN ('unlist', 'bar'))";
        let before = now - REPORTS_KEPT_FOR;
        let old = self.read_column(sql!(count, before)).await?.pop().unwrap_or(0);
        // An idle server leaves the disk alone.
        if old > 0 {
            self.write(vec![sql!("DELETE FROM reports WHERE at < ?1", before), sql!(actions, before)]).await?;
        }
        log_clean_up("reports and the host's actions", old);
        Ok(())
    }
}

/// Deletes what names a player, provided that their own row is gone.
pub fn forgetting(player: PlayerId) -> Vec<Statement> {
    let deletes = [
        "DELETE FROM blocks WHERE (player = ?1 OR blocked = ?1) AND NOT EXISTS (SELECT 1 FROM players WHERE id = ?1)",
        "DELETE FROM reports WHERE (player = ?1 OR reporter = ?1) AND NOT EXISTS (SELECT 1 FROM players WHERE id = ?1)",
        "DELETE FROM admin_actions WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = ?1)",
    ];
    deletes.map(|delete| sql!(delete, player)).into()
}
