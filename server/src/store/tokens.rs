//! Replacing a player's token, and the codes that take it to another device.

use mangala_protocol::TokenOwner;

use super::players::VISITOR_LIFETIME;
use super::{DELETION_REMEMBERED_FOR, Result, Store, log_clean_up, sql};
use crate::model::ids::{PlayerId, Token, TransferCode};
use crate::model::time::{MINUTE, Millis};

pub const TRANSFER_CODE_LIFETIME: Millis = 10 * MINUTE;

impl Store {
    /// Also drops whatever the old token's holders had set up. `Conflict` means that `old` has been replaced already,
    /// or that `new` is taken.
    pub async fn replace_token(&self, player: PlayerId, old: &Token, new: &Token) -> Result<()> {
        let note = "INSERT INTO replaced_tokens (token_hash, player, at)
            SELECT ?2, id, CAST(?3 AS BIGINT) FROM players WHERE id = ?1";
        let replace = "UPDATE players SET token_hash = ?3 WHERE id = ?1 AND token_hash = ?2";
        self.write(vec![
            sql!(note, player, old.hash(), self.time().now),
            sql!(replace, player, old.hash(), new.hash()),
            sql!("DELETE FROM push_subscriptions WHERE player = ?1", player),
            sql!("DELETE FROM transfer_codes WHERE player = ?1", player),
        ])
        .await
    }

    /// Each token's player and hash.
    pub async fn recently_replaced_tokens(&self) -> Result<Vec<(PlayerId, String)>> {
        let since = self.time().now - DELETION_REMEMBERED_FOR;
        self.read(sql!("SELECT player, token_hash FROM replaced_tokens WHERE at >= ?1", since)).await
    }

    /// Why a token that was this player's is no longer known. A deletion leaves no record, so it is inferred: only a
    /// visitor who never played is forgotten, and not before their time.
    pub async fn why_token_is_gone(&self, player: PlayerId) -> Result<TokenOwner> {
        let query = "SELECT (SELECT count(*) FROM players WHERE id = ?1), CAST(CASE WHEN
            EXISTS (SELECT 1 FROM games WHERE player0 = ?1) OR EXISTS (SELECT 1 FROM games WHERE player1 = ?1)
            THEN 1 ELSE 0 END AS BIGINT)";
        let (exists, has_played): (u8, u8) = self.read_one(sql!(query, player).for_page()).await?.unwrap_or_default();
        let is_young = player.created_at().is_some_and(|at| self.time().now - at < VISITOR_LIFETIME);
        Ok(match (exists > 0, has_played > 0 || is_young) {
            (true, _) => TokenOwner::Replaced,
            (false, true) => TokenOwner::Deleted,
            (false, false) => TokenOwner::Unknown,
        })
    }

    /// Stores nothing if the token has just been replaced.
    pub async fn save_transfer_code(&self, token: Token, code: &TransferCode) -> Result<()> {
        let upsert = "INSERT INTO transfer_codes (player, code_hash, sealed_token, expires_at)
            SELECT id, ?2, ?3, CAST(?4 AS BIGINT) FROM players WHERE token_hash = ?1
            ON CONFLICT (player) DO UPDATE SET code_hash = excluded.code_hash, sealed_token = excluded.sealed_token,
                expires_at = excluded.expires_at, taken_by = NULL";
        let expires_at = self.time().now + TRANSFER_CODE_LIFETIME;
        self.write(vec![sql!(upsert, token.hash(), code.hash(), code.seal(token), expires_at)]).await
    }

    /// Uses the code up. Of two requests that race, on whichever nodes, only the one whose mark stays gets the token.
    pub async fn take_transfer_code(&self, code: &TransferCode, now: Millis) -> Result<Option<Token>> {
        let find = "SELECT sealed_token FROM transfer_codes WHERE code_hash = ?1 AND expires_at > ?2";
        let Some(sealed) = self.read_column::<String>(sql!(find, code.hash(), now)).await?.pop() else {
            return Ok(None);
        };
        let mark = Token::generate().reveal();
        let take =
            "UPDATE transfer_codes SET taken_by = ?2, sealed_token = '' WHERE code_hash = ?1 AND taken_by IS NULL";
        self.write(vec![sql!(take, code.hash(), mark)]).await?;
        let check = sql!("SELECT player FROM transfer_codes WHERE code_hash = ?1 AND taken_by = ?2", code.hash(), mark);
        Ok(self.read_column::<PlayerId>(check).await?.pop().and_then(|_| code.open(&sealed)))
    }

    pub async fn forget_codes_and_replaced_tokens(&self, now: Millis) -> Result<()> {
        let count = "SELECT (SELECT count(*) FROM transfer_codes WHERE expires_at <= ?1)
            + (SELECT count(*) FROM replaced_tokens WHERE at < ?2)";
        let old = self.read_column(sql!(count, now, now - DELETION_REMEMBERED_FOR)).await?.pop().unwrap_or(0);
        // An idle server leaves the disk alone.
        if old > 0 {
            self.write(vec![
                sql!("DELETE FROM transfer_codes WHERE expires_at <= ?1", now),
                sql!("DELETE FROM replaced_tokens WHERE at < ?1", now - DELETION_REMEMBERED_FOR),
            ])
            .await?;
        }
        log_clean_up("transfer codes and replaced tokens", old);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::StoreError;

    async fn with_player() -> (tempfile::TempDir, Store, PlayerId, Token) {
        let (folder, token) = (tempfile::tempdir().unwrap(), Token::generate());
        let store = Store::open_sqlite(folder.path()).unwrap();
        let player = store.create_player(&token, "Ayşe".into()).await.unwrap().id;
        (folder, store, player, token)
    }

    #[tokio::test]
    async fn a_code_expires_and_is_then_cleaned_up() {
        let (_folder, store, _, token) = with_player().await;
        let code = TransferCode::generate();
        store.save_transfer_code(token, &code).await.unwrap();
        let (now, too_late) = (store.time().now, store.time().now + TRANSFER_CODE_LIFETIME);
        assert!(store.take_transfer_code(&code, too_late).await.unwrap().is_none());
        store.forget_codes_and_replaced_tokens(too_late).await.unwrap();
        assert!(store.take_transfer_code(&code, now).await.unwrap().is_none());
    }

    /// Its socket on another node stays open for up to a second.
    #[tokio::test]
    async fn a_replaced_token_can_neither_replace_itself_again_nor_leave_a_code() {
        let (_folder, store, player, old) = with_player().await;
        let (new, code) = (Token::generate(), TransferCode::generate());
        store.replace_token(player, &old, &new).await.unwrap();
        assert_eq!(store.replace_token(player, &old, &Token::generate()).await, Err(StoreError::Conflict));
        store.save_transfer_code(old, &code).await.unwrap();
        assert!(store.take_transfer_code(&code, store.time().now).await.unwrap().is_none());
        assert!(store.recognise(&new).await.unwrap().is_some());

        store.forget_codes_and_replaced_tokens(store.time().now + DELETION_REMEMBERED_FOR + 1).await.unwrap();
        assert_eq!(store.recently_replaced_tokens().await.unwrap(), []);
    }

    #[tokio::test]
    async fn a_visitor_who_was_forgotten_is_not_said_to_be_deleted() {
        let (_folder, store, player, _) = with_player().await;
        store.delete_player(player).await.unwrap();
        assert_eq!(store.why_token_is_gone(player).await, Ok(TokenOwner::Deleted));
        let from_2020 = "016f7a0000007000800000000000000a".parse().unwrap();
        assert_eq!(store.why_token_is_gone(from_2020).await, Ok(TokenOwner::Unknown));
    }
}
