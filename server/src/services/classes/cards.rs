//! What a pupil does with their card, and sees of their class.

use mangala_protocol::{CardView, Classmate, ErrorCode, MyClass, MyHomework, Person, Refusal};

use super::Classes;
use crate::base::limits::SocketActivity;
use crate::model::class::{Pupil, homework_done};
use crate::model::ids::{CardCode, PlayerId, Token};
use crate::model::refusal::with_cause;
use crate::model::time::{DAY, Millis};
use crate::services::players::no_such_player;
use crate::services::{Caller, Outcome};

/// How long homework stays on a pupil's page after its date.
const HOMEWORK_SHOWN_FOR: Millis = 14 * DAY;

fn no_such_card() -> Refusal {
    Refusal::new(ErrorCode::PupilNotFound, "no card has this code; it may have been replaced")
}

impl Classes {
    pub async fn read_card(&self, caller: &Caller, code: &str) -> Outcome<CardView> {
        let (pupil, player) = self.holder_of(caller, code).await?;
        let class = self.node.store.class(pupil.class).await?.ok_or_else(no_such_card)?;
        let can_link = caller.card().is_none() && !pupil.is_linked();
        Ok(CardView { class_name: class.name, name: pupil.name, player: player.to_string(), can_link })
    }

    pub async fn use_card(&self, caller: &Caller, code: &str) -> Outcome<(Token, Person)> {
        let ((pupil, player), token) = (self.holder_of(caller, code).await?, Token::generate());
        self.node.store.add_card_token(&pupil, player, &token).await?;
        let person = self.players.owner_of(&token).await?.ok_or_else(no_such_card)?;
        Ok((token, person))
    }

    pub async fn link_card(&self, caller: &Caller, code: &str) -> Outcome {
        caller.require_own_token()?;
        let (store, (pupil, player)) = (&self.node.store, self.holder_of(caller, code).await?);
        if player != caller.player && !pupil.is_linked() {
            self.unlink_card(caller).await?;
            let mut changes = store.changes_to(pupil.class);
            changes.link(&pupil, caller.player);
            self.commit(changes).await?;
        }
        if store.pupil(pupil.id).await?.and_then(|pupil| pupil.player) != Some(caller.player) {
            let message = "another player is linked to this card; the teacher can replace it";
            return Err(with_cause(ErrorCode::NotAllowed, "card_linked", message));
        }
        Ok(self.node.cluster.list_socket(&caller.peer, caller.player).await?)
    }

    pub async fn unlink_card(&self, caller: &Caller) -> Outcome {
        caller.require_own_token()?;
        let store = &self.node.store;
        let Some(enrolment) = store.player(caller.player).await?.ok_or_else(no_such_player)?.pupil else {
            return Ok(());
        };
        let mut changes = store.changes_to(enrolment.class);
        store.pupil(enrolment.pupil).await?.inspect(|pupil| changes.sign_out(pupil));
        self.commit(changes).await
    }

    pub async fn my_class(&self, caller: &Caller) -> Outcome<Option<Box<MyClass>>> {
        let store = &self.node.store;
        let Some(me) = store.player(caller.player).await?.and_then(|player| player.pupil) else { return Ok(None) };
        let Some(class) = store.class(me.class).await? else { return Ok(None) };
        let (records, mut pupils) = (store.records(caller.player, class.variant).await?, store.pupils(class.id).await?);
        pupils.retain(|pupil| pupil.id != me.pupil);
        let here = self.here(&pupils).await?;
        let classmate = |Pupil { player, name, .. }| {
            player.map(|player| Classmate { player: player.to_string(), name, here: here.contains(&player) })
        };
        let mut homework = store.homework(class.id).await?;
        homework.retain(|homework| homework.due_at > store.time().now - HOMEWORK_SHOWN_FOR);
        let with_progress = |homework| MyHomework { done: homework_done(&homework, &records), homework };
        Ok(Some(Box::new(MyClass {
            variant: class.variant,
            homework: homework.into_iter().map(with_progress).collect(),
            classmates: pupils.into_iter().filter_map(classmate).collect(),
            tournaments: store.class_tournaments(class.id).await?,
        })))
    }

    /// Wrong codes count only against the socket. A code is too long to guess, and a whole school shares one address.
    async fn holder_of(&self, caller: &Caller, typed: &str) -> Outcome<(Pupil, PlayerId)> {
        let (limits, allowances) = (&self.node.limits, &caller.peer.allowances);
        limits.allows_socket(allowances, SocketActivity::WrongCode)?;
        let pupil = self.node.store.pupil_with_card(&CardCode::parse(typed).ok_or_else(no_such_card)?).await?;
        match pupil {
            Some(pupil @ Pupil { player: Some(player), .. }) => Ok((pupil, player)),
            _ => limits.spend_on_socket(allowances, SocketActivity::WrongCode).and(Err(no_such_card())),
        }
    }
}
