//! Tournaments: creating, following, entering and organising them, and the limits on that.

mod boards;
mod cache;
mod classes;
mod followers;
mod live;

use std::cmp::Reverse;
use std::sync::Arc;

use mangala_protocol::{
    ErrorCode, ListedTournament, OrganiserLink, Refusal, ScoreLine, TournamentChange, TournamentSettings,
    TournamentSummary,
};

use super::rooms::Rooms;
use super::{Caller, Node, Outcome};
use crate::base::limits::{self, Activity, SocketActivity};
use crate::model::ids::{PersonalCode, Token, TournamentCode};
use crate::model::tournament::{Draft, Tournament};
use crate::store::{self, StoreError, is_damaged};
use cache::{TournamentCache, TournamentGuard};
use followers::Subscription;

const CLEANED_UP_AT_ONCE: usize = 100;
const LISTED_LINKS: usize = 20;

pub struct Tournaments {
    node: Arc<Node>,
    cache: Arc<TournamentCache>,
}

fn no_such_tournament() -> Refusal {
    Refusal::new(ErrorCode::TournamentNotFound, "no tournament has this code; check it")
}

impl Tournaments {
    pub fn new(node: Arc<Node>, rooms: Arc<Rooms>) -> Tournaments {
        Tournaments { cache: TournamentCache::new(node.store.clone(), rooms), node }
    }

    /// Returns the new tournament's code and its organiser's key.
    pub async fn create(&self, caller: &Caller, settings: &TournamentSettings) -> Outcome<(TournamentCode, Token)> {
        self.create_with(caller, settings, |_| Ok(())).await
    }

    async fn create_with(
        &self,
        caller: &Caller,
        settings: &TournamentSettings,
        fill: impl Fn(&mut Draft) -> Outcome,
    ) -> Outcome<(TournamentCode, Token)> {
        self.node.limits.spend(caller.peer.address, Activity::NewTournament)?;
        let key = Token::generate();
        loop {
            let mut draft = Draft::new(&Tournament::new(TournamentCode::generate()));
            draft.create(&key, settings)?;
            fill(&mut draft)?;
            match self.node.store.append_to_tournament(&draft).await {
                // The random code was taken.
                Err(StoreError::Conflict) => {}
                outcome => return Ok(outcome.map(|()| (draft.after.code, key))?),
            }
        }
    }

    /// Answers with `tournament`.
    pub async fn follow(&self, caller: &Caller, code: &str, key: Option<Token>, brief: bool) -> Outcome {
        let subscription = Subscription { player: caller.player, organiser: key.is_some(), brief };
        let mut live = self.open_for(caller, code, key).await?;
        if !live.followers.contains(&caller.peer) {
            let (code, mut followed) = (live.state().code.clone(), caller.peer.tournaments.lock());
            followed.retain(|other| *other != code && self.cache.contains(other));
            self.node.limits.check(limits::FOLLOWED_TOURNAMENTS, followed.len())?;
            if !subscription.organiser && live.state().entrant_of(caller.player).is_none() {
                self.node.limits.check(limits::TOURNAMENT_FOLLOWERS, live.followers.count())?;
            }
            followed.push(code);
        }
        if live.state().classes.is_empty() {
            live.refresh_if_unfollowed().await;
        } else {
            // A pupil who has just linked their own player must not be shown it as an outsider.
            let _ = live.run_due().await;
        }
        if !live.state().exists() {
            return Err(no_such_tournament());
        }
        live.followers.add(&caller.peer, subscription);
        live.send_to(&caller.peer, caller.id.as_ref());
        Ok(())
    }

    pub async fn leave(&self, caller: &Caller, code: &str) {
        if let Some(code) = TournamentCode::parse(code).filter(|code| caller.peer.tournaments.lock().contains(code)) {
            caller.peer.tournaments.lock().retain(|followed| *followed != code);
            self.cache.unfollow(&code, &caller.peer).await;
        }
    }

    /// Takes a personal code or a tournament's. Returns the tournament's code and the caller's number in it.
    pub async fn enter(&self, caller: &Caller, code: &str, name: Option<String>) -> Outcome<(TournamentCode, u32)> {
        let player = caller.player;
        let (mut live, entrant);
        if let Some(code) = PersonalCode::parse(code) {
            self.may_guess(caller)?;
            let tournament = self.node.store.tournament_of(&code).await?.ok_or_else(|| self.wrong_guess(caller))?;
            live = self.cache.open(&tournament).await?;
            entrant = live.change(move |draft| draft.claim(player, &code)).await?;
        } else {
            live = self.open_for(caller, code, None).await?;
            entrant = live.change(move |draft| draft.enter(player, name.as_deref().unwrap_or_default())).await?;
        }
        if let Some(hash) = caller.card_hash() {
            self.node.store.note_card_visit(hash, &live.state().code.to_string()).await?;
        }
        live.send_to(&caller.peer, None);
        Ok((live.state().code.clone(), entrant))
    }

    pub async fn release(&self, caller: &Caller, code: &str, entrant: u32) -> Outcome {
        let (mut live, player) = (self.open_for(caller, code, None).await?, caller.player);
        live.change(move |draft| draft.release(player, entrant)).await?;
        live.send_to(&caller.peer, None);
        Ok(())
    }

    pub async fn scorecard(&self, caller: &Caller, code: &str, entrant: u32) -> Outcome<Vec<ScoreLine>> {
        self.open_for(caller, code, None).await?.state().scorecard(entrant)
    }

    pub async fn organise(
        &self,
        caller: &Caller,
        code: &str,
        key: Token,
        change: TournamentChange,
    ) -> Outcome<TournamentCode> {
        let mut live = self.open_for(caller, code, Some(key)).await?;
        let spend = |activity| self.node.limits.spend(caller.peer.address, activity);
        match &change {
            TournamentChange::StartRound { .. } => spend(Activity::NewRound)?,
            TournamentChange::AddEntrants { names, .. } => {
                names.iter().try_for_each(|_| spend(Activity::NewEntrant))?
            }
            TournamentChange::Enrol { entrants, .. } => {
                entrants.iter().try_for_each(|_| spend(Activity::NewEntrant))?
            }
            TournamentChange::SetResult { result: None, .. }
            | TournamentChange::SetMatchResult { result: None, .. } => spend(Activity::NewRoom)?,
            _ => {}
        }
        live.change(move |draft| draft.organise(&change, &mut rand::rng())).await?;
        live.send_to(&caller.peer, None);
        Ok(live.state().code.clone())
    }

    pub async fn of_player(&self, caller: &Caller) -> Outcome<Vec<TournamentSummary>> {
        Ok(self.node.store.tournaments_of(caller.player, caller.card_hash()).await?)
    }

    /// A link with a wrong key is left out just as one to nothing is, so this is no way to try codes.
    pub async fn list(&self, caller: &Caller, links: Vec<OrganiserLink>) -> Outcome<Vec<ListedTournament>> {
        let organised = links.into_iter().take(LISTED_LINKS).map(|it| (it.tournament, Some(Token::from(it.key))));
        let entered = self.of_player(caller).await?.into_iter().map(|it| (it.tournament, None));
        let mut listed = Vec::new();
        for (tournament, key) in organised.chain(entered) {
            self.node.limits.spend(caller.peer.address, Activity::ListedTournament)?;
            let Some(mut live) = self.open_if_sound(&tournament).await? else { continue };
            if key.as_ref().is_some_and(|key| !live.is_opened_by(key)) {
                continue;
            }
            live.refresh_if_unfollowed().await;
            let state = live.state();
            let (code, name, status) = (state.code.clone(), state.settings.name.clone(), state.status());
            drop(live);
            let created_at = self.node.store.tournament_created_at(&code).await?;
            listed.push(ListedTournament { tournament, name, organiser: key.is_some(), created_at, status });
        }
        listed.sort_by_key(|it| Reverse(it.created_at));
        Ok(listed)
    }

    /// Deletes abandoned tournaments, and the last traces of deleted ones. One that fails is still due next time.
    pub async fn clean_up(&self) -> Outcome {
        let mut outcome = Ok(());
        for (code, seq) in self.node.store.tournaments_to_forget(CLEANED_UP_AT_ONCE).await? {
            outcome = outcome.and(self.forget(&code, seq).await);
        }
        outcome
    }

    async fn forget(&self, code: &TournamentCode, due_seq: u32) -> Outcome {
        let mut live = self.cache.lock(code).await;
        match live.run_due().await {
            Err(refusal) if is_damaged(&refusal) => return Ok(self.node.store.keep_tournament(code).await?),
            outcome => outcome?,
        }
        if !live.state().exists() {
            self.node.store.purge_tournament(code).await?;
            store::log_clean_up("blanked logs of deleted tournaments", 1);
            return Ok(());
        }
        let delete_if_untouched = move |draft: &mut Draft| {
            if draft.seq == due_seq { draft.organise(&TournamentChange::Delete, &mut rand::rng()) } else { Ok(()) }
        };
        live.change(delete_if_untouched).await?;
        store::log_clean_up("tournaments that nobody used", usize::from(!live.state().exists()));
        Ok(())
    }

    /// Checks `key`, if there is one. Whoever has guessed wrong too often learns of no more tournaments, not even by
    /// which refusal they get, but entrants and organisers still reach their own.
    async fn open_for(&self, caller: &Caller, code: &str, key: Option<Token>) -> Outcome<TournamentGuard> {
        let live = match self.cache.open(&TournamentCode::parse(code).ok_or_else(no_such_tournament)?).await {
            Err(refusal) if refusal.code == ErrorCode::TournamentNotFound => return Err(self.wrong_guess(caller)),
            outcome => outcome?,
        };
        let is_organiser = key.as_ref().is_some_and(|key| live.is_opened_by(key));
        if !is_organiser && !live.followers.contains(&caller.peer) && live.state().entrant_of(caller.player).is_none() {
            self.may_guess(caller)?;
        }
        if key.is_some() && !is_organiser {
            return Err(Refusal::new(ErrorCode::NotOrganiser, "this is not the tournament's key; check the link"));
        }
        Ok(live)
    }

    fn may_guess(&self, caller: &Caller) -> Outcome {
        self.node.limits.allows_socket(&caller.peer.allowances, SocketActivity::WrongCode)?;
        self.node.limits.allows(caller.peer.address, Activity::WrongCode)
    }

    /// Counts against the socket first, so that one pupil at a keyboard can't use up a whole school's guesses.
    fn wrong_guess(&self, caller: &Caller) -> Refusal {
        let count = || {
            self.may_guess(caller)?;
            self.node.limits.spend_on_socket(&caller.peer.allowances, SocketActivity::WrongCode)?;
            self.node.limits.spend(caller.peer.address, Activity::WrongCode)
        };
        count().err().unwrap_or_else(no_such_tournament)
    }
}
