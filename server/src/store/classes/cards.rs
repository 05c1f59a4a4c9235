//! The tokens that a pupil's card gives out, and what they may list.

use crate::model::class::{Pupil, TOKENS_A_CARD};
use crate::model::ids::{PlayerId, PupilId, RoomCode, Token};
use crate::model::time::Millis;
use crate::store::{Result, Statement, Store, sql};

/// Whether the card token with the hash `$hash` may list room `r` of player `?1`. `Room::is_in_class` must agree.
macro_rules! card_sees_room {
    ($hash:literal) => {
        concat!(
            "(r.player1 IS NULL AND r.status <> 'waiting'
            OR EXISTS (SELECT 1 FROM card_visits v WHERE v.token_hash = ",
            $hash,
            " AND v.code = r.code)
            OR EXISTS (SELECT 1 FROM pupils me WHERE me.player = ?1 AND (r.class_board = 1 AND r.created_at >= me.added_at
                OR EXISTS (SELECT 1 FROM pupils u
                    WHERE u.player IN (r.player0, r.player1, r.asked) AND u.player <> ?1 AND u.class = me.class))))"
        )
    };
}
pub(crate) use card_sees_room;

/// The name that player `?1` knows the player `$other` by, if they are classmates.
macro_rules! classmate_name {
    ($other:literal) => {
        concat!(
            "(SELECT u.name FROM pupils u JOIN pupils me ON me.class = u.class WHERE me.player = ?1 AND u.player = ",
            $other,
            ")"
        )
    };
}
pub(crate) use classmate_name;

impl Store {
    /// The card's oldest tokens make way for it.
    pub async fn add_card_token(&self, pupil: &Pupil, player: PlayerId, token: &Token) -> Result<()> {
        let insert = "INSERT INTO card_tokens (token_hash, pupil, code, player, created_at)
            SELECT ?4, id, code, player, ?5 FROM pupils WHERE id = ?1 AND code = ?2 AND player = ?3";
        let now = self.time().now;
        let add = sql!(insert, pupil.id, pupil.code, player, token.hash(), now);
        self.write(revoking(pupil.id, TOKENS_A_CARD - 1, now).into_iter().chain([add]).collect()).await
    }

    pub async fn card_holder(&self, token: &Token) -> Result<Option<PlayerId>> {
        let query = "SELECT u.player FROM card_tokens t
            JOIN pupils u ON u.id = t.pupil AND u.code = t.code AND u.player = t.player WHERE token_hash = ?1";
        Ok(self.read_column(sql!(query, token.hash())).await?.pop())
    }

    /// Those of the token's visits that are to rooms where it may yet be needed.
    pub async fn card_visits(&self, token_hash: &str) -> Result<Vec<RoomCode>> {
        let query = "SELECT r.code FROM card_visits v JOIN rooms r ON r.code = v.code
            WHERE token_hash = ?1 AND r.status <> 'expired' ORDER BY r.key DESC LIMIT 200";
        self.read_column(sql!(query, token_hash)).await
    }

    pub async fn note_card_visit(&self, token_hash: &str, code: &str) -> Result<()> {
        let insert = "INSERT INTO card_visits (token_hash, code)
            SELECT token_hash, ?2 FROM card_tokens WHERE token_hash = ?1 ON CONFLICT DO NOTHING";
        self.write(vec![sql!(insert, token_hash, code)]).await
    }

    pub async fn card_may_list(&self, player: PlayerId, token_hash: &str, room: &RoomCode) -> Result<bool> {
        let query = concat!("SELECT key FROM rooms r WHERE r.code = ?3 AND ", card_sees_room!("?2"));
        Ok(!self.rows(sql!(query, player, token_hash, room)).await?.is_empty())
    }
}

/// Revokes all but the `kept` latest of a pupil's tokens. Every node then closes their sockets.
pub(super) fn revoking(pupil: PupilId, kept: usize, now: Millis) -> [Statement; 3] {
    macro_rules! revoked {
        ($before:literal, $after:literal) => {
            concat!(
                $before,
                " FROM card_tokens WHERE pupil = ?1 AND token_hash NOT IN (
                    SELECT token_hash FROM card_tokens WHERE pupil = ?1 ORDER BY created_at DESC, token_hash LIMIT ?2)",
                $after
            )
        };
    }
    let note = revoked!(
        "INSERT INTO replaced_tokens (token_hash, player, at) SELECT token_hash, player, CAST(?3 AS BIGINT)",
        " ON CONFLICT DO NOTHING"
    );
    [
        sql!(note, pupil, kept, now),
        sql!(revoked!("DELETE FROM card_visits WHERE token_hash IN (SELECT token_hash", ")"), pupil, kept),
        sql!(revoked!("DELETE", ""), pupil, kept),
    ]
}

/// For an identity that is deleted. If it was linked, the class's own player takes its place again.
pub fn forgetting(player: PlayerId) -> Vec<Statement> {
    let changes = [
        "UPDATE classes SET version = version + 1 WHERE id IN (SELECT class FROM pupils WHERE player = ?1)",
        "DELETE FROM card_visits WHERE token_hash IN (
            SELECT token_hash FROM card_tokens WHERE pupil IN (SELECT id FROM pupils WHERE player = ?1))",
        "DELETE FROM card_tokens WHERE pupil IN (SELECT id FROM pupils WHERE player = ?1)",
        "UPDATE pupils SET player = class_player, seen_at = NULL WHERE player = ?1",
    ];
    changes.map(|change| sql!(change, player)).into()
}
