//! Changing one's own names. Each request is answered by the player as they now are.

use mangala_protocol::Person;

use super::{Players, no_such_player};
use crate::model::aliases;
use crate::model::ids::PlayerId;
use crate::model::names::{self, Names};
use crate::model::person::as_themselves;
use crate::services::{Caller, Outcome, bad_message};

impl Players {
    pub async fn rename(&self, caller: &Caller, typed: &str, is_public: bool) -> Outcome<Person> {
        let name = names::clean(typed)?.ok_or_else(|| bad_message("a name needs a visible character"))?;
        self.change_names(caller, |names| Names { typed: Some(name), is_public, ..names }).await
    }

    pub async fn clear_name(&self, caller: &Caller) -> Outcome<Person> {
        self.change_names(caller, |names| Names { typed: None, is_public: false, ..names }).await
    }

    pub async fn draw_alias(&self, caller: &Caller, language: &str) -> Outcome<Person> {
        let another = |mut names: Names| {
            let old = names.alias.clone();
            while names.alias == old {
                names.alias = aliases::draw(Some(language), &mut rand::rng());
            }
            names
        };
        self.change_names(caller, another).await
    }

    pub(super) async fn store_names(&self, player: PlayerId, names: &Names) -> Outcome {
        self.node.store.rename(player, names).await?;
        self.announce_change(Some(player)).await;
        Ok(())
    }

    async fn change_names(&self, caller: &Caller, change: impl FnOnce(Names) -> Names) -> Outcome<Person> {
        caller.require_own_token()?;
        let names = change(self.node.store.names_of(caller.player).await?.ok_or_else(no_such_player)?);
        self.store_names(caller.player, &names).await?;
        Ok(as_themselves(caller.player, &names))
    }
}
