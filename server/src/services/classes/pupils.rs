//! Pupils coming, leaving and being renamed.

use std::collections::HashSet;

use futures_util::future::{join_all, try_join_all};
use mangala_protocol::{ErrorCode, NewPupil, PupilEdit, Refusal};

use super::Classes;
use crate::base::limits::Activity;
use crate::model::aliases;
use crate::model::class::{Class, MOST_PUPILS, Pupil, check_label, clean_pupil};
use crate::model::ids::{CardCode, ClassId, PlayerId};
use crate::model::refusal::refuse;
use crate::services::{Caller, Outcome};
use crate::store::{PupilChanges, StoreError};

/// Tries at an alias that nobody else in the class has.
const ALIAS_DRAWS: usize = 20;

fn find<'a>(pupils: &'a [Pupil], id: &str) -> Outcome<&'a Pupil> {
    let pupil = pupils.iter().find(|pupil| id.parse() == Ok(pupil.id));
    pupil.ok_or_else(|| Refusal::new(ErrorCode::PupilNotFound, "this class has no such pupil"))
}

impl Classes {
    pub(super) async fn change_pupils(
        &self,
        caller: &Caller,
        class: &Class,
        mut add: Vec<NewPupil>,
        edit: Vec<PupilEdit>,
        batch: &str,
    ) -> Outcome {
        check_label("batch", batch)?;
        let store = &self.node.store;
        let (pupils, mut changes) = (store.pupils(class.id).await?, store.changes_to(class.id));
        add.retain(|_| pupils.iter().all(|pupil| pupil.batch != batch));
        if !add.is_empty() && pupils.len() + add.len() > MOST_PUPILS {
            return refuse(
                ErrorCode::ClassFull,
                format!("a class takes {MOST_PUPILS} pupils, with those who have left"),
            );
        }
        for PupilEdit { pupil, name, detail, left } in edit {
            let (pupil, (name, detail)) = (find(&pupils, &pupil)?, clean_pupil(&name, &detail)?);
            changes.rename(pupil, &name, &detail);
            if left != pupil.player.is_none() {
                changes.set_left(pupil, left);
            }
        }
        // The pupils' aliases are in the language of the teacher's own.
        let language = store.names_of(caller.player).await?.and_then(|names| aliases::language_of(&names.alias));
        let mut taken: HashSet<String> = pupils.iter().filter_map(|pupil| pupil.alias.clone()).collect();
        for (place, NewPupil { name, detail }) in add.iter().enumerate() {
            let (name, detail) = clean_pupil(name, detail)?;
            self.node.limits.spend_on_write(caller.peer.address, Activity::NewPupil, store.is_up())?;
            let draw = || aliases::draw(language, &mut rand::rng());
            let alias = (0..ALIAS_DRAWS).map(|_| draw()).find(|alias| taken.insert(alias.clone())).unwrap_or_else(draw);
            changes.add((batch, place), &name, &detail, &alias);
        }
        match store.change_pupils(changes).await {
            // The same request, sent twice, has come first.
            Err(StoreError::Conflict) if store.pupils(class.id).await?.iter().any(|it| it.batch == batch) => {}
            outcome => self.announce(outcome?).await,
        }
        Ok(())
    }

    pub(super) async fn replace_card(&self, class: &Class, pupil: &str, code: &str) -> Outcome {
        let (pupils, mut changes) = (self.node.store.pupils(class.id).await?, self.node.store.changes_to(class.id));
        let pupil = find(&pupils, pupil)?;
        if CardCode::parse(code).as_ref() != Some(&pupil.code) {
            return Ok(());
        }
        changes.replace_card(pupil);
        self.commit(changes).await
    }

    /// The identities go first. If this is cut short, the pupils are still listed, and can be deleted again.
    pub(super) async fn delete_pupils(&self, class: ClassId, pupils: impl Iterator<Item = &Pupil>) -> Outcome {
        let (pupils, mut changes) = (pupils.collect::<Vec<_>>(), self.node.store.changes_to(class));
        try_join_all(pupils.iter().map(|pupil| self.players.erase(pupil.class_player))).await?;
        pupils.iter().for_each(|pupil| changes.delete(pupil));
        self.commit(changes).await
    }

    pub(super) async fn commit(&self, changes: PupilChanges) -> Outcome {
        self.announce(self.node.store.change_pupils(changes).await?).await;
        Ok(())
    }

    /// Closes the sockets of cards that no longer work, and shows the change wherever these players are.
    pub(super) async fn announce(&self, players: HashSet<PlayerId>) {
        // In a cluster a job makes up for a failure, and a lone node's store has just been written.
        let _ = self.players.poll_replaced_tokens().await;
        join_all(players.into_iter().map(|player| self.players.announce_change(Some(player)))).await;
    }

    /// The players of those who have the site open, on any node.
    pub(super) async fn here(&self, pupils: &[Pupil]) -> Outcome<HashSet<PlayerId>> {
        let players: Vec<_> = pupils.iter().filter_map(|pupil| pupil.player).collect();
        Ok(self.node.cluster.pupils_here(&self.node.peers, &players).await?)
    }
}
