//! What the classes' service asks of tournaments. It has checked the classes' links.

use std::collections::HashMap;

use mangala_protocol::{ErrorCode, SeasonResult, TournamentChange, TournamentSettings, TournamentStatus};

use super::cache::TournamentGuard;
use super::{Tournaments, no_such_tournament};
use crate::base::limits::Activity;
use crate::model::class::Pupil;
use crate::model::ids::{ClassId, PupilId, TournamentCode};
use crate::services::{Caller, Outcome};
use crate::store::is_damaged;

impl Tournaments {
    /// Nobody is told its own key. Those of its classes open it.
    pub async fn create_for_classes(
        &self,
        caller: &Caller,
        settings: &TournamentSettings,
        classes: &[ClassId],
        pupils: &[Pupil],
    ) -> Outcome<TournamentCode> {
        pupils.iter().try_for_each(|_| self.node.limits.spend(caller.peer.address, Activity::NewEntrant))?;
        let created = self.create_with(caller, settings, |draft| {
            draft.make_for_classes(classes)?;
            draft.enter_pupils(pupils)
        });
        Ok(created.await?.0)
    }

    pub async fn enter_class(&self, class: ClassId, code: &str) -> Outcome {
        let live = self.open_if_sound(code).await?.filter(|live| live.state().classes.contains(&class));
        let pupils = self.node.store.pupils(class).await?;
        live.ok_or_else(no_such_tournament)?.change(move |draft| draft.enter_pupils(&pupils)).await
    }

    pub async fn pupils_results(
        &self,
        code: &str,
    ) -> Outcome<Option<(TournamentStatus, HashMap<PupilId, SeasonResult>)>> {
        let Some(mut live) = self.open_if_sound(code).await? else { return Ok(None) };
        live.refresh_if_unfollowed().await;
        Ok(Some((live.state().status(), live.state().pupils_results())))
    }

    pub async fn delete(&self, code: &TournamentCode) -> Outcome {
        let Some(mut live) = self.open_if_sound(&code.to_string()).await? else { return Ok(()) };
        live.change(|draft| draft.organise(&TournamentChange::Delete, &mut rand::rng())).await
    }

    /// `None` for one that is gone or damaged, which must not stand in the way of its class or of a list.
    pub(super) async fn open_if_sound(&self, code: &str) -> Outcome<Option<TournamentGuard>> {
        let Some(code) = TournamentCode::parse(code) else { return Ok(None) };
        match self.cache.open(&code).await {
            Err(refusal) if refusal.code == ErrorCode::TournamentNotFound || is_damaged(&refusal) => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
