//! A player's token: whose it is, taking it to another device, and replacing it.

use std::collections::HashMap;

use mangala_protocol::{ErrorCode, Person, TokenOwner, TokenQuery};
use parking_lot::Mutex;

use super::{Players, no_such_player};
use crate::base::limits::{Activity, Address};
use crate::base::peers::{CloseReason, Peer};
use crate::model::device::TOKENS_A_DEVICE;
use crate::model::ids::{PlayerId, Token, TransferCode, is_hex_128};
use crate::model::person::as_themselves;
use crate::model::refusal::with_cause;
use crate::model::time::Millis;
use crate::services::{Caller, Outcome, bad_message};
use crate::store::{DELETION_REMEMBERED_FOR, StoreError};

/// The hashes of the tokens that this node knows to have just been replaced, and when it heard.
#[derive(Default)]
pub(super) struct ReplacedTokens(Mutex<HashMap<String, Millis>>);

impl ReplacedTokens {
    fn has(&self, token: &Token) -> bool {
        self.0.lock().contains_key(&token.hash())
    }
}

impl Players {
    /// Unlike `hello`, this makes no new player of a token that is unknown.
    pub async fn owners_of(&self, address: Address, queries: Vec<TokenQuery>) -> Outcome<Vec<TokenOwner>> {
        if queries.len() > TOKENS_A_DEVICE {
            return Err(bad_message(format!("ask about at most {TOKENS_A_DEVICE} tokens at once")));
        }
        let mut owners = Vec::new();
        for TokenQuery { token, id } in queries {
            self.node.limits.spend(address, Activity::Request)?;
            owners.push(match (self.owner_of(&token.into()).await?, id.and_then(|id| id.parse().ok())) {
                (Some(player), _) => TokenOwner::Known { player },
                (None, Some(id)) => self.node.store.why_token_is_gone(id).await?,
                (None, None) => TokenOwner::Unknown,
            });
        }
        Ok(owners)
    }

    pub async fn create_transfer_code(&self, caller: &Caller) -> Outcome<TransferCode> {
        let code = TransferCode::generate();
        self.node.store.save_transfer_code(token_of(caller)?, &code).await?;
        Ok(code)
    }

    /// The caller's socket stays who it was.
    pub async fn use_transfer_code(&self, caller: &Caller, typed: &str) -> Outcome<(Token, Person)> {
        let store = &self.node.store;
        let wrong = || with_cause(ErrorCode::PlayerNotFound, "wrong_code", "this code is wrong, used or expired");
        let code = TransferCode::parse(typed).ok_or_else(wrong)?;
        self.node.limits.spend_on_transfer_code(caller.player, caller.peer.address)?;
        let token = store.take_transfer_code(&code, store.time().now).await?.ok_or_else(wrong)?;
        let player = self.owner_of(&token).await?.ok_or_else(wrong)?;
        Ok((token, player))
    }

    /// The caller's socket goes on with the new token, and the player's others close.
    pub async fn replace_token(&self, caller: &Caller, chosen: Option<String>) -> Outcome<Token> {
        if chosen.as_deref().is_some_and(|chosen| !is_hex_128(chosen)) {
            return Err(bad_message("a `token` is 32 random hexadecimal digits, in lower case"));
        }
        let (old, new) = (token_of(caller)?, chosen.map_or_else(Token::generate, Token::from));
        if new.hash() == old.hash() || self.replaced.has(&new) {
            return Err(bad_message("the new `token` must be one that was never used"));
        }
        // This comes before the write, since from then on `poll_replaced_tokens` closes each socket with the old token.
        *caller.peer.token.lock() = Some(new.clone());
        if let Err(error) = self.node.store.replace_token(caller.player, &old, &new).await {
            *caller.peer.token.lock() = Some(old);
            self.close_if_replaced(&caller.peer);
            return Err(match error {
                StoreError::Conflict => bad_message("this socket's token was just replaced, or the new one is in use"),
                other => other.into(),
            });
        }
        self.revoke(caller.player, old.hash());
        Ok(new)
    }

    /// Closes this node's sockets whose tokens other nodes have replaced.
    pub async fn poll_replaced_tokens(&self) -> Outcome {
        for (player, hash) in self.node.store.recently_replaced_tokens().await? {
            self.revoke(player, hash);
        }
        Ok(())
    }

    /// A `hello` races with a replacement: it can read the token just before the write, and be indexed just after the
    /// player's sockets were closed. So `hello` calls this too, or that socket would stay open.
    pub(super) fn close_if_replaced(&self, peer: &Peer) {
        if peer.token.lock().as_ref().is_some_and(|token| self.replaced.has(token)) {
            peer.outbox.close(CloseReason::TOKEN_REPLACED);
        }
    }

    fn revoke(&self, player: PlayerId, hash: String) {
        let now = self.node.store.time().now;
        {
            let mut replaced = self.replaced.0.lock();
            replaced.retain(|_, &mut heard_at| now - heard_at <= DELETION_REMEMBERED_FOR);
            replaced.entry(hash).or_insert(now);
        }
        self.node.peers.of_player(player).iter().for_each(|peer| self.close_if_replaced(peer));
    }

    pub async fn owner_of(&self, token: &Token) -> Outcome<Option<Person>> {
        Ok(self.recognise(token).await?.map(|(player, _)| as_themselves(player.id, &player.names)))
    }
}

fn token_of(caller: &Caller) -> Outcome<Token> {
    caller.require_own_token()?;
    caller.peer.token.lock().clone().ok_or_else(no_such_player)
}
