//! Invites, challenges and slow games: the rooms that wait for a guest.

use mangala_engine::Variant;
use mangala_protocol::ErrorCode;

use super::Rooms;
use crate::model::ids::PlayerId;
use crate::model::person::Audience;
use crate::model::refusal::{retry_after, with_cause};
use crate::model::room::{NewRoom, Terms};
use crate::services::players::may_meet_strangers;
use crate::services::{Caller, Outcome};
use crate::store::StandingChallenge;

impl Rooms {
    /// The terms that a request chose, with the site's own for what it left out.
    pub fn terms(&self, sets: Option<i64>, move_seconds: Option<i64>) -> Outcome<Terms> {
        Terms::choose(sets.unwrap_or(1), move_seconds.unwrap_or(self.node.config.move_seconds.into()))
    }

    pub async fn invite(&self, caller: &Caller, variant: Variant, terms: Terms, previews: bool) -> Outcome {
        self.may_open_another(caller).await?;
        self.create(caller, variant, NewRoom::Invite { host: caller.player, terms, previews, challenged: None }).await
    }

    pub async fn challenge(&self, caller: &Caller, player: &str, variant: Variant, terms: Terms) -> Outcome {
        // An unknown id gets the same refusal, so that a challenge can't be used to find out who exists.
        let not_met = || {
            with_cause(
                ErrorCode::NotAllowed,
                "not_met",
                "you can challenge only a classmate, or someone with whom you have finished a game",
            )
        };
        let challenged = player.parse().map_err(|_| not_met())?;
        if !self.node.store.are_classmates(caller.player, challenged).await?
            && self.node.store.acquaintance(caller.player, challenged).await?.ok_or_else(not_met)? != Audience::Friend
        {
            may_meet_strangers(&self.node, caller.player).await?;
        }
        self.check_no_standing_challenge(caller.player, challenged).await?;
        self.may_open_another(caller).await?;
        let room = NewRoom::Invite { host: caller.player, terms, previews: false, challenged: Some(challenged) };
        let created = self.create(caller, variant, room).await;
        if created.is_err() {
            // Two who challenge each other at once both pass the check, and the store takes only one.
            self.check_no_standing_challenge(caller.player, challenged).await?;
        }
        created
    }

    /// Sends nothing to the caller. Anyone else who follows the room hears that it has expired.
    pub async fn cancel(&self, caller: &Caller, code: &str) -> Outcome {
        self.open_for(caller, code).await?.cancel(caller).await
    }

    async fn check_no_standing_challenge(&self, one: PlayerId, other: PlayerId) -> Outcome {
        let refusal = |cause, message| with_cause(ErrorCode::NotAllowed, cause, message);
        match self.node.store.standing_challenge(one, other).await? {
            None => Ok(()),
            Some(StandingChallenge::Waiting) => Err(refusal("challenge_waiting", "you two have a challenge waiting")),
            Some(StandingChallenge::DeclinedUntil(until)) => {
                let declined = refusal("declined", "a challenge between you two was declined within the last day");
                Err(retry_after(until - self.node.store.time().now, declined))
            }
        }
    }
}
