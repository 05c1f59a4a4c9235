//! Deleting an identity, on this node and on the others.

use mangala_protocol::ServerMessage;

use super::Players;
use crate::base::peers::{CloseReason, Peer};
use crate::model::ids::PlayerId;
use crate::services::{Caller, Outcome};
use crate::store::DELETION_REMEMBERED_FOR;

impl Players {
    /// Answers with `identity_deleted`, and then closes the player's sockets.
    ///
    /// Their games end first, while they still have a rating to lose. If this is cut short, the token still works, and
    /// they can ask again.
    pub async fn delete_identity(&self, caller: &Caller) -> Outcome {
        caller.require_own_token()?;
        self.quit_and_delete(caller.player).await?;
        // Nothing may be awaited before this answer: from now on, `poll_deletions` can close the socket.
        caller.answer(&ServerMessage::IdentityDeleted);
        self.forget(caller.player).await;
        Ok(())
    }

    /// Deletes an identity that a class made.
    pub async fn erase(&self, player: PlayerId) -> Outcome {
        self.quit_and_delete(player).await?;
        self.forget(player).await;
        Ok(())
    }

    async fn quit_and_delete(&self, player: PlayerId) -> Outcome {
        for code in self.node.store.rooms_concerning(player).await? {
            self.rooms.apply_system_change(&code, |room| room.quit(player)).await?;
        }
        Ok(self.node.store.delete_player(player).await?)
    }

    /// Finishes on this node the deletions that other nodes have made.
    pub async fn poll_deletions(&self) -> Outcome {
        for player in self.node.store.recently_deleted_players().await? {
            self.forget(player).await;
        }
        Ok(())
    }

    /// A `hello` races with a deletion: it can read the token just before the delete, and be indexed just after the
    /// player's sockets were closed. Without this check, that socket would stay open as a player who doesn't exist.
    pub(super) fn close_if_deleted(&self, peer: &Peer, player: PlayerId) {
        if self.deleted.lock().contains_key(&player) {
            peer.outbox.close(CloseReason::DELETED);
        }
    }

    /// Takes a deleted player's name out of the rooms in memory and closes their sockets, once.
    async fn forget(&self, player: PlayerId) {
        let now = self.node.store.time().now;
        let is_news = {
            let mut deleted = self.deleted.lock();
            deleted.retain(|_, &mut heard_at| now - heard_at <= DELETION_REMEMBERED_FOR);
            deleted.insert(player, now).is_none()
        };
        if is_news {
            self.show_change(Some(player)).await;
            self.node.peers.of_player(player).iter().for_each(|peer| peer.outbox.close(CloseReason::DELETED));
        }
    }
}
