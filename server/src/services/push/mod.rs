//! Web Push: keeping browsers' subscriptions, and calling a player who isn't looking.

mod crypto;
mod delivery;
mod https;

use std::sync::Arc;

use mangala_protocol::{ErrorCode, Refusal};
use tokio::sync::OnceCell;

use super::{Caller, Node, Outcome, bad_message};
use crate::base::config::Switch;
use crate::base::limits::Activity;
use crate::model::push::{Endpoint, Subscription};
use crate::model::refusal::with_cause;
use crate::store;
use crypto::{BrowserKeys, SiteKey};
use delivery::Queues;
use https::Https;

const MAX_LANGUAGE_BYTES: usize = 35;

pub struct Push {
    node: Arc<Node>,
    key: OnceCell<SiteKey>,
    https: Https,
    queues: Queues,
}

impl Push {
    pub fn new(node: Arc<Node>) -> Arc<Push> {
        Arc::new(Push { node, key: OnceCell::new(), https: Https::default(), queues: Queues::new() })
    }

    pub fn is_on(&self) -> bool {
        self.node.config.push == Switch::On
    }

    /// What a browser subscribes with.
    pub async fn public_key(&self) -> Outcome<String> {
        self.check_on()?;
        Ok(self.key().await?.public())
    }

    pub async fn subscribe(&self, caller: &Caller, subscription: Subscription) -> Outcome {
        let Node { config, limits, store, .. } = &*self.node;
        self.check_on()?;
        caller.require_own_token()?;
        BrowserKeys::of(&subscription).ok_or_else(|| bad_message("p256dh and auth are a browser's, in base64url"))?;
        let language = &subscription.language;
        if language.len() > MAX_LANGUAGE_BYTES || !language.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
            return Err(bad_message("a language is a code, such as tr"));
        }
        Endpoint::check(&subscription.endpoint, &config.push_host).ok_or_else(unknown_service)?;
        // A page subscribes again at each visit, which should cost no write.
        if store.subscriptions(caller.player).await?.contains(&subscription) {
            return Ok(());
        }
        limits.spend_on_write(caller.peer.address, Activity::NewSubscription, store.is_up())?;
        Ok(store.subscribe(caller.player, &subscription).await?)
    }

    pub async fn unsubscribe(&self, caller: &Caller, endpoint: &str) -> Outcome {
        let store = &self.node.store;
        if store.subscriptions(caller.player).await?.iter().any(|known| known.endpoint == endpoint) {
            store.unsubscribe(caller.player, endpoint).await?;
        }
        Ok(())
    }

    pub async fn set_looking(&self, caller: &Caller, looking: bool) -> Outcome {
        Ok(self.node.cluster.set_looking(&caller.peer, caller.player, looking).await?)
    }

    fn check_on(&self) -> Outcome {
        let off = || with_cause(ErrorCode::NotAllowed, "push_off", "this site's host has turned push off");
        self.is_on().then_some(()).ok_or_else(off)
    }

    async fn key(&self) -> store::Result<&SiteKey> {
        let load = async || SiteKey::read(&self.node.store.push_key_or(&SiteKey::generate()).await?);
        self.key.get_or_try_init(load).await
    }
}

fn unknown_service() -> Refusal {
    with_cause(ErrorCode::NotAllowed, "unknown_push_service", "the endpoint is not HTTPS to a known push service")
}
