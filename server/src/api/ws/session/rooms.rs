//! The requests that open, enter or change a room, and the limits on them.

use mangala_engine::{Level, Pit, Seat, Variant};
use mangala_protocol::{ErrorCode, GamePly, Refusal};

use super::{Outcome, Session, bad_message};
use crate::base::limits::{self, Act};
use crate::model::ids::{PlayerId, RoomCode};
use crate::model::room::{Action, Occupant, Opening};
use crate::services::coach;
use crate::services::rooms::{RoomGuard, no_such_room};

impl Session<'_> {
    pub(super) async fn create(&self, player: PlayerId, variant: Variant, opening: Opening) -> Outcome {
        self.may_open_room(player).await?;
        self.app.rooms.create(opening.events(variant), &[(self.peer, player)]).await
    }

    pub(super) async fn play_bot(
        &self,
        player: PlayerId,
        variant: Variant,
        level: Level,
        from: Option<GamePly>,
    ) -> Outcome {
        self.app.limits.fits(limits::QUEUED_BOTS, self.app.bots.queued())?;
        coach::may_start(&self.app.store, player, level, from.is_some()).await?;
        let (first, kept) = match from {
            Some(from) => self.plies_to_keep(variant, from).await?,
            None => (Seat::Zero, Vec::new()),
        };
        self.create(player, variant, Opening::Bot { player, level, first, kept }).await
    }

    /// The opener and the moves that lead to a finished game's position, turned so that seat 0 is to move there.
    async fn plies_to_keep(&self, variant: Variant, from: GamePly) -> Outcome<(Seat, Vec<Pit>)> {
        let (record, game) = self.app.game(&from.game).await?;
        if record.variant != variant {
            return Err(bad_message(&format!("that game is {}, not {variant}", record.variant)));
        }
        if game.result.is_none() {
            return Err(Refusal::new(ErrorCode::WrongStatus, "that game is still being played"));
        }
        let ply = from.ply as usize;
        let position = [game.opening()].into_iter().chain(game.plies().map(|(_, after)| after)).nth(ply);
        let position = position.filter(|position| !position.is_over());
        let turn = position.ok_or_else(|| bad_message(&format!("that game has no move to make at ply {ply}")))?.turn();
        Ok((if turn == game.first { Seat::Zero } else { Seat::One }, game.moves[..ply].to_vec()))
    }

    pub(super) async fn may_open_room(&self, player: PlayerId) -> Outcome {
        let limits = &self.app.limits;
        if limits.are_on() {
            limits.fits(limits::FOLLOWED_ROOMS, self.peer.following.lock().len())?;
            limits.fits(limits::OPEN_ROOMS, self.app.store.open_rooms(player).await?.len())?;
        }
        self.spend_on_write(Act::NewRoom)
    }

    pub(super) async fn join(&self, player: PlayerId, code: &str) -> Outcome {
        let mut room = self.open(player, code).await?;
        if !self.peer.follows(&room.state().code) {
            self.app.limits.fits(limits::FOLLOWED_ROOMS, self.peer.following.lock().len())?;
            if room.state().seat_of(Occupant::Player(player)).is_none() {
                self.app.limits.fits(limits::SPECTATORS, room.presence().watching as usize)?;
                if self.app.limits.are_on() && room.state().seats.0.contains(&None) {
                    self.app.limits.fits(limits::CHANGES, room.state().seq as usize)?;
                    self.app.limits.fits(limits::OPEN_ROOMS, self.app.store.open_rooms(player).await?.len())?;
                }
            }
        }
        room.join(self.peer, player).await?;
        self.note_arrival(room, player).await;
        Ok(())
    }

    pub(super) async fn act(&self, player: PlayerId, code: &str, action: Action) -> Outcome {
        let mut room = self.open(player, code).await?;
        let fits = |count, existing: u32| self.app.limits.fits(count, existing as usize);
        match action {
            Action::Rematch { agree: true, .. } | Action::TakeBack { .. } | Action::SetTerms(_) => {
                fits(limits::CHANGES, room.state().seq)?
            }
            Action::SetPreviews { .. } => fits(limits::PREVIEW_CHANGES, room.state().preview_changes)?,
            _ => {}
        }
        coach::may_act(&self.app.store, player, room.state(), &action).await?;
        room.act(self.peer, player, action).await
    }

    /// An address that has guessed too often learns of no more rooms, but its players still reach their own.
    pub(super) async fn open(&self, player: PlayerId, code: &str) -> Outcome<RoomGuard> {
        let code = RoomCode::parse(code).ok_or_else(no_such_room)?;
        if !self.peer.follows(&code)
            && let Err(refusal) = self.app.limits.allows(self.address, Act::WrongGuess)
            && !self.app.store.open_rooms(player).await?.contains(&code)
        {
            return Err(refusal);
        }
        let room = self.app.rooms.open(&code).await;
        if room.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::RoomNotFound) {
            self.app.limits.spend(self.address, Act::WrongGuess)?;
        }
        room
    }
}
