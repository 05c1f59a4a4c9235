//! Where each request goes. A socket's requests are handled one at a time, so answers come in their order.

mod identity;
mod rooms;
mod tournaments;

use std::sync::Arc;

use mangala_protocol::{ClientMessage, ErrorCode, Person, Refusal, ServerMessage};
use tokio_tungstenite::tungstenite::Message;

use super::coach::{Desk, Pupil};
use super::{Farewell, Peer, parse};
use crate::api::App;
use crate::base::limits::{self, Act, Address, Allowance, Pace};
use crate::base::metrics::METRICS;
use crate::model::ids::{RoomCode, Token, TournamentCode};
use crate::model::names;
use crate::model::room::{Action, Occupant, Opening, Terms};
use crate::services::tournaments::Wish;
use crate::store::Cursor;

type Outcome<T = ()> = Result<T, Refusal>;

pub struct Session<'a> {
    app: &'a Arc<App>,
    peer: &'a Arc<Peer>,
    address: Address,
    pace: Pace,
    phrases: Allowance,
    wrong_codes: Allowance,
    /// Those it follows, and perhaps some that have been deleted since.
    tournaments: Vec<TournamentCode>,
    desk: Desk,
}

fn bad_message(cause: &str) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, cause)
}

impl<'a> Session<'a> {
    pub fn new(app: &'a Arc<App>, peer: &'a Arc<Peer>, address: Address) -> Session<'a> {
        Session {
            app,
            peer,
            address,
            pace: Pace::default(),
            phrases: Allowance::default(),
            wrong_codes: Allowance::default(),
            tournaments: Vec::new(),
            desk: Desk::default(),
        }
    }

    pub async fn handle(&mut self, message: Message) {
        let paced = self.app.limits.pace(&mut self.pace, self.address, message.len());
        let outcome = match (&message, &paced) {
            (Message::Ping(_) | Message::Pong(_), _) => Ok(()),
            (_, Err((too_fast, _))) => Err(too_fast.clone()),
            (Message::Text(text), _) => self.request(text).await,
            _ => Err(bad_message("a message is JSON in a text frame")),
        };
        self.peer.outbox.expect_answer(None);
        if let Err(refusal) = outcome {
            self.refuse(refusal, message.to_text().unwrap_or_default()).await;
        }
        if let Err((_, pause)) = paced {
            tokio::time::sleep(pause).await;
        }
    }

    /// Ends the socket's search, and takes it out of its rooms.
    pub async fn end(&mut self) {
        let _ = self.app.matchmaker.cancel(self.peer).await;
        let following = self.peer.following.lock().clone();
        for code in following {
            self.app.rooms.unfollow(&code, self.peer).await;
        }
    }

    async fn refuse(&self, refusal: Refusal, request: &str) {
        METRICS.refused(refusal.code);
        let refusal = parse::label(refusal, request);
        if refusal.code == ErrorCode::Unavailable && self.app.store.cluster().is_some_and(|node| !node.is_up()) {
            // What a player asked for may yet have been stored, so it is not refused: another node will show them.
            if self.peer.player.get().is_none() {
                self.answer(ServerMessage::Error(refusal));
            }
            return self.peer.outbox.close(Farewell::CUT_OFF);
        }
        let stale_room = refusal.room.as_deref().filter(|_| refusal.code == ErrorCode::Stale).and_then(RoomCode::parse);
        self.answer(ServerMessage::Error(refusal));
        if let Some(code) = stale_room
            && let Ok(room) = self.app.rooms.open(&code).await
            // Any request can carry a `room`, and one about a tournament can be stale too.
            && self.peer.player.get().is_some_and(|&player| room.state().seat_of(Occupant::Player(player)).is_some())
        {
            room.show(self.peer);
        }
    }

    async fn request(&mut self, text: &str) -> Outcome {
        let ((request, id), app) = (parse::request(text)?, self.app);
        self.peer.outbox.expect_answer(id);
        let Some(&player) = self.peer.player.get() else {
            let ClientMessage::Hello { protocol, token, name, language } = request else {
                return Err(Refusal::new(ErrorCode::HelloRequired, "the first message must be hello"));
            };
            return self.hello(protocol, token.map(Token::from), name, language).await;
        };
        match request {
            ClientMessage::Hello { .. } => return Err(bad_message("this socket has already said hello")),
            ClientMessage::Rename { name } => {
                let name = names::clean(&name)?.ok_or_else(|| bad_message("a name needs a visible character"))?;
                self.rename(player, &name).await?;
                self.answer(ServerMessage::Renamed { player: Person { id: player.to_string(), name, bot: None } });
            }
            ClientMessage::DeleteIdentity => crate::services::players::depart(app, self.peer, player).await?,
            ClientMessage::CreateRoom { variant, previews, sets, move_seconds } => {
                let move_seconds = move_seconds.unwrap_or(app.config.move_seconds.into());
                let Terms { move_ms, format } = Terms::choose(sets.unwrap_or(1), move_seconds)?;
                let invite = Opening::Invite { host: player, move_ms, previews: previews.unwrap_or(false), format };
                self.create(player, variant, invite).await?;
            }
            ClientMessage::PlayBot { variant, level, from } => self.play_bot(player, variant, level, from).await?,
            ClientMessage::PlayLocal { variant } => self.create(player, variant, Opening::Local { player }).await?,
            ClientMessage::Seek { variant } => {
                self.may_open_room(player).await?;
                app.matchmaker.seek(self.peer, player, variant).await?;
            }
            ClientMessage::CancelSeek => {
                app.matchmaker.cancel(self.peer).await?;
                self.answer(ServerMessage::SeekCancelled);
            }
            ClientMessage::Join { room } => self.join(player, &room).await?,
            ClientMessage::Move { room, round, ply, pit } => {
                self.act(player, &room, Action::Move { round, ply, pit }).await?
            }
            ClientMessage::Resign { room, round } => self.act(player, &room, Action::Resign { round }).await?,
            ClientMessage::Rematch { room, round, agree } => {
                self.act(player, &room, Action::Rematch { round, agree }).await?
            }
            ClientMessage::TakeBack { room, round } => self.act(player, &room, Action::TakeBack { round }).await?,
            ClientMessage::SetPreviews { room, on } => self.act(player, &room, Action::SetPreviews { on }).await?,
            ClientMessage::SetTerms { room, sets, move_seconds } => {
                self.act(player, &room, Action::SetTerms(Terms::choose(sets, move_seconds)?)).await?
            }
            ClientMessage::Say { room, phrase } => {
                if !app.limits.spend_from(&mut self.phrases, limits::PHRASES_A_SOCKET) {
                    return Err(Refusal::new(ErrorCode::RateLimited, "too many phrases; wait a few seconds"));
                }
                self.open(player, &room).await?.say(self.peer, player, phrase).await?;
            }
            ClientMessage::Leave { room } => {
                match RoomCode::parse(&room).filter(|code| self.peer.follows(code)) {
                    Some(code) => app.rooms.unfollow(&code, self.peer).await,
                    None => drop(self.open(player, &room).await?),
                }
                self.answer(ServerMessage::Left { room });
            }
            ClientMessage::MyGames { before } => {
                let cursor = |text: String| Cursor::parse(&text).ok_or_else(|| bad_message("`before` is not a `next`"));
                let (games, next) = app.store.games_of(player, before.map(cursor).transpose()?).await?;
                self.answer(ServerMessage::Games { games, next });
            }
            ClientMessage::Review { game } => self.desk.review(Pupil::new(app, self.peer, player), game).await?,
            ClientMessage::Analyse { variant, position, turn } => {
                self.desk.analyse(Pupil::new(app, self.peer, player), variant, position.as_deref(), turn).await?
            }
            ClientMessage::Hint { room, round, ply } => {
                let room = self.open(player, &room).await?.state().clone();
                self.desk.hint(Pupil::new(app, self.peer, player), &room, round, ply).await?
            }
            ClientMessage::CreateTournament { settings } => Box::pin(self.create_tournament(settings)).await?,
            ClientMessage::FollowTournament { tournament, key, brief } => {
                let wish = Wish { player, organiser: key.is_some(), brief: brief.unwrap_or(false) };
                Box::pin(self.follow_tournament(wish, &tournament, key)).await?
            }
            ClientMessage::LeaveTournament { tournament } => self.leave_tournament(tournament).await,
            ClientMessage::EnterTournament { code, name } => {
                Box::pin(self.enter_tournament(player, &code, name)).await?
            }
            ClientMessage::Organise { tournament, key, change } => {
                Box::pin(self.organise(player, &tournament, key, change)).await?
            }
            ClientMessage::MyTournaments => {
                self.answer(ServerMessage::Tournaments { tournaments: app.store.tournaments_of(player).await? })
            }
            ClientMessage::Ping => self.answer(ServerMessage::Pong),
        }
        Ok(())
    }

    /// Tries during an outage are free, or a school's retries would leave it nothing for afterwards.
    fn spend_on_write(&self, act: Act) -> Outcome {
        let limits = &self.app.limits;
        if self.app.store.is_up() { limits.spend(self.address, act) } else { limits.allows(self.address, act) }
    }

    fn answer(&self, message: ServerMessage) {
        self.peer.outbox.answer(&message);
    }
}
