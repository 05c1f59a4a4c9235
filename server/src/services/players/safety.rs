//! Blocking and reporting another player.

use mangala_protocol::{ErrorCode, Person, ReportCause};

use super::Players;
use crate::base::limits::{self, Activity};
use crate::model::ids::PlayerId;
use crate::model::refusal::{refuse, with_cause};
use crate::services::{Caller, Node, Outcome};

impl Players {
    pub async fn block(&self, caller: &Caller, player: &str, on: bool) -> Outcome {
        let (Node { limits, store, .. }, other) = (&*self.node, self.someone_else(caller, player).await?);
        limits.spend_on_write(caller.peer.address, Activity::Block, store.is_up())?;
        if !on {
            caller.require_own_token_if_linked()?;
        } else {
            limits.check(limits::BLOCKS, store.blocks(caller.player).await?.len())?;
        }
        store.set_block(caller.player, other, on).await?;
        for player in [caller.player, other] {
            self.announce_change(Some(player)).await;
        }
        Ok(())
    }

    pub async fn blocks(&self, caller: &Caller) -> Outcome<Vec<Person>> {
        if caller.require_own_token_if_linked().is_err() {
            return Ok(Vec::new());
        }
        Ok(self.node.store.blocks(caller.player).await?)
    }

    pub async fn report(&self, caller: &Caller, player: &str, cause: ReportCause) -> Outcome {
        let (Node { limits, store, .. }, other) = (&*self.node, self.someone_else(caller, player).await?);
        limits.check(limits::REPORTS, store.count_reports_by(caller.player).await?)?;
        limits.spend_on_write(caller.peer.address, Activity::Report, store.is_up())?;
        Ok(store.report(caller.player, other, cause).await?)
    }

    async fn someone_else(&self, caller: &Caller, player: &str) -> Outcome<PlayerId> {
        match self.find(player).await?.id {
            id if id == caller.player => refuse(ErrorCode::NotAllowed, "that player is you"),
            id => Ok(id),
        }
    }
}

pub async fn may_meet_strangers(node: &Node, player: PlayerId) -> Outcome {
    let (cause, message) = match node.store.player(player).await? {
        Some(player) if player.barred => ("barred", "this site's host has barred you from playing strangers"),
        Some(player) if player.pupil.as_ref().is_some_and(|pupil| !pupil.strangers) => {
            ("class_only", "your teacher keeps your class from playing strangers")
        }
        _ => return Ok(()),
    };
    Err(with_cause(ErrorCode::NotAllowed, cause, message))
}
