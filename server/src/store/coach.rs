//! Reviews and the claims on them, and who may be coached.

use mangala_engine::coach::Findings;

use super::{Result, Store, damage, sql};
use crate::model::ids::{GameId, PlayerId};
use crate::model::time::Millis;

/// The right to work on a game's review, which lapses unless it is renewed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub game: GameId,
    pub attempt: u32,
}

pub struct StoredReview {
    pub attempt: u32,
    /// `None` once it is finished.
    pub renewed_at: Option<Millis>,
    pub findings: Findings,
}

impl Store {
    /// The latest attempt at a game's review.
    pub async fn review(&self, game: GameId) -> Result<Option<StoredReview>> {
        // The bounds and the cast keep a damaged attempt from hiding the next.
        let query = "SELECT attempt, CAST(renewed_at AS BIGINT), findings FROM reviews
            WHERE game = ?1 AND attempt BETWEEN 1 AND 1000000 ORDER BY attempt DESC LIMIT 1";
        let row: Option<(u32, Option<Millis>, String)> = self.read_one(sql!(query, game)).await?;
        let Some((attempt, renewed_at, findings)) = row else { return Ok(None) };
        let findings = serde_json::from_str(&findings).unwrap_or_else(|_| {
            damage::report(format!("the review of game {game}"), "it will be worked out again");
            Findings::default()
        });
        Ok(Some(StoredReview { attempt, renewed_at, findings }))
    }

    /// `Conflict` if another node has made this attempt.
    pub async fn claim_review(&self, claim: Claim, findings: &Findings) -> Result<()> {
        let insert = "INSERT INTO reviews (game, attempt, renewed_at, findings) VALUES (?1, ?2, ?3, ?4)";
        let findings = serde_json::to_string(findings)?;
        self.write(vec![sql!(insert, claim.game, claim.attempt, self.time().now, findings)]).await
    }

    /// Renews the claim, or ends it if the review is finished.
    pub async fn save_review(&self, claim: Claim, findings: &Findings, finished: bool) -> Result<()> {
        let update = "UPDATE reviews SET renewed_at = ?3, findings = ?4 WHERE game = ?1 AND attempt = ?2";
        let (renewed_at, findings) = ((!finished).then(|| self.time().now), serde_json::to_string(findings)?);
        self.write(vec![sql!(update, claim.game, claim.attempt, renewed_at, findings)]).await
    }

    /// Whether the player has a game running against someone else, on any node. A slow game is not counted.
    pub async fn is_playing_a_person(&self, player: PlayerId) -> Result<bool> {
        // The first condition on `status` is the index's own.
        let query = "SELECT key FROM rooms
            WHERE player0 = ?1 AND status IN ('waiting', 'playing') AND status <> 'waiting' AND player1 <> ?1 AND slow = 0
            UNION ALL SELECT key FROM rooms
            WHERE player1 = ?1 AND status IN ('waiting', 'playing') AND status <> 'waiting' AND player0 <> ?1 AND slow = 0";
        for room in self.read_column(sql!(query, player)).await? {
            // A game that can't be read can't be finished either.
            if self.is_sound(room).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
