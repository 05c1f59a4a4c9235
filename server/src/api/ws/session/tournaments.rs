//! The requests about tournaments.

use mangala_protocol::{ErrorCode, Refusal, ServerMessage, Status, TournamentChange, TournamentSettings};

use super::{Outcome, Session};
use crate::base::limits::{self, Act};
use crate::model::ids::{PersonalCode, PlayerId, Token, TournamentCode};
use crate::model::room::Occupant;
use crate::services::rooms::RoomGuard;
use crate::services::tournaments::{TournamentGuard, Wish, no_such_tournament};

impl Session<'_> {
    pub(super) async fn create_tournament(&self, settings: TournamentSettings) -> Outcome {
        self.app.limits.spend(self.address, Act::NewTournament)?;
        let key = Token::generate();
        let code = self.app.arbiter.create(&key, &settings).await?;
        self.answer(ServerMessage::TournamentCreated { tournament: code.to_string(), key: key.reveal() });
        Ok(())
    }

    pub(super) async fn follow_tournament(&mut self, wish: Wish, code: &str, key: Option<String>) -> Outcome {
        let app = self.app;
        let mut live = self.open_tournament(wish.player, code, key).await?;
        if !live.followers.contains(self.peer) {
            let code = live.state().code.clone();
            self.tournaments.retain(|followed| *followed != code && app.arbiter.holds(followed));
            app.limits.fits(limits::FOLLOWED_TOURNAMENTS, self.tournaments.len())?;
            if !wish.organiser && live.state().entrant_of(wish.player).is_none() {
                app.limits.fits(limits::TOURNAMENT_FOLLOWERS, live.followers.count())?;
            }
            self.tournaments.push(code);
        }
        if live.followers.is_empty() {
            // Nobody has been polling. A store that can't be written is no reason not to show what it has.
            let _ = live.tend().await;
        }
        live.followers.add(self.peer, wish);
        live.show(self.peer);
        Ok(())
    }

    pub(super) async fn leave_tournament(&mut self, tournament: String) {
        if let Some(code) = TournamentCode::parse(&tournament).filter(|code| self.tournaments.contains(code)) {
            self.tournaments.retain(|followed| *followed != code);
            self.app.arbiter.unfollow(&code, self.peer).await;
        }
        self.answer(ServerMessage::TournamentLeft { tournament });
    }

    pub(super) async fn enter_tournament(&mut self, player: PlayerId, code: &str, name: Option<String>) -> Outcome {
        let (mut live, entrant);
        if let Some(code) = PersonalCode::parse(code) {
            self.may_guess()?;
            let Some(tournament) = self.app.store.tournament_of(&code).await? else { return Err(self.wrong_guess()) };
            live = self.app.arbiter.open(&tournament).await?;
            entrant = live.change(move |draft| draft.claim(player, &code)).await?;
        } else {
            live = self.open_tournament(player, code, None).await?;
            entrant = live.change(move |draft| draft.enter(player, name.as_deref().unwrap_or_default())).await?;
        }
        live.show(self.peer);
        self.answer(ServerMessage::Entered { tournament: live.state().code.to_string(), entrant });
        Ok(())
    }

    pub(super) async fn organise(
        &mut self,
        player: PlayerId,
        code: &str,
        key: String,
        change: TournamentChange,
    ) -> Outcome {
        let mut live = self.open_tournament(player, code, Some(key)).await?;
        let spend = |act| self.app.limits.spend(self.address, act);
        match &change {
            TournamentChange::StartRound { .. } => spend(Act::NewRound)?,
            TournamentChange::AddEntrants { names, .. } => names.iter().try_for_each(|_| spend(Act::NewEntrant))?,
            TournamentChange::SetResult { result: None, .. } => spend(Act::NewRoom)?,
            _ => {}
        }
        live.change(move |draft| draft.organise(&change, &mut rand::rng())).await?;
        live.show(self.peer);
        self.answer(ServerMessage::Organised { tournament: live.state().code.to_string() });
        Ok(())
    }

    /// Lets go of a room that has just been joined, and tells its tournament if a board's player has turned up.
    pub(super) async fn note_arrival(&self, room: RoomGuard, player: PlayerId) {
        let state = room.state();
        let is_awaited = state.is_board() && state.status() == Status::Waiting;
        let (key, seat) = (state.key, state.seat_of(Occupant::Player(player)).filter(|_| is_awaited));
        drop(room);
        if let Some(seat) = seat {
            // The join stands either way.
            let _ = self.app.store.note_arrival(key, seat).await;
        }
    }

    /// Checks `key`, if there is one. Whoever has guessed too often learns of no more tournaments, not even by which
    /// refusal they get, but entrants and organisers still reach their own.
    async fn open_tournament(&mut self, player: PlayerId, code: &str, key: Option<String>) -> Outcome<TournamentGuard> {
        let (code, key) = (TournamentCode::parse(code).ok_or_else(no_such_tournament)?, key.map(Token::from));
        let live = match self.app.arbiter.open(&code).await {
            Err(refusal) if refusal.code == ErrorCode::TournamentNotFound => return Err(self.wrong_guess()),
            outcome => outcome?,
        };
        let is_organiser = key.as_ref().is_some_and(|key| live.state().is_opened_by(key));
        if !is_organiser && !live.followers.contains(self.peer) && live.state().entrant_of(player).is_none() {
            self.may_guess()?;
        }
        if key.is_some() && !is_organiser {
            return Err(Refusal::new(ErrorCode::NotOrganiser, "this is not the tournament's key; check the link"));
        }
        Ok(live)
    }

    fn may_guess(&self) -> Outcome {
        if !self.app.limits.has_some(self.wrong_codes, limits::WRONG_CODES_A_SOCKET) {
            return Err(Refusal::new(ErrorCode::RateLimited, "too many wrong codes; wait a few seconds"));
        }
        self.app.limits.allows(self.address, Act::WrongCode)
    }

    /// Counts against the socket first, so that one pupil at a keyboard can't use up a whole school's guesses.
    fn wrong_guess(&mut self) -> Refusal {
        if let Err(refusal) = self.may_guess() {
            return refusal;
        }
        self.app.limits.spend_from(&mut self.wrong_codes, limits::WRONG_CODES_A_SOCKET);
        self.app.limits.spend(self.address, Act::WrongCode).err().unwrap_or_else(no_such_tournament)
    }
}
