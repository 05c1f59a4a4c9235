//! Which service each request goes to. A socket's requests are handled one at a time, so answers come in their order.

use std::sync::Arc;

use mangala_engine::Seat;
use mangala_protocol::{ClassLink, ClientMessage, ErrorCode, PROTOCOL, Refusal, RequestId, ServerMessage, Welcome};
use tokio_tungstenite::tungstenite::Message;

use super::coach::CoachSession;
use super::parse;
use crate::api::App;
use crate::base::limits::MessageRate;
use crate::base::metrics::METRICS;
use crate::base::peers::{CloseReason, Peer, encode};
use crate::model::ids::{RoomCode, Token};
use crate::model::push::Subscription;
use crate::model::room::{Action, Bot, Terms};
use crate::services::players::{Hello, Identity};
use crate::services::{Caller, Outcome, Services, bad_message};
use crate::store::TRANSFER_CODE_LIFETIME;

pub struct Session<'a> {
    app: &'a App,
    peer: &'a Arc<Peer>,
    rate: MessageRate,
    coach: CoachSession,
}

impl<'a> Session<'a> {
    pub fn new(app: &'a App, peer: &'a Arc<Peer>) -> Session<'a> {
        Session { app, peer, rate: MessageRate::default(), coach: CoachSession::default() }
    }

    pub async fn handle(&mut self, message: Message) {
        let counted = self.app.services.node.limits.count_message(&mut self.rate, self.peer.address, message.len());
        let outcome = match (&message, &counted) {
            (Message::Ping(_) | Message::Pong(_), _) => Ok(()),
            (_, Err((too_fast, _))) => Err(too_fast.clone()),
            (Message::Text(text), _) => self.request(text).await,
            _ => Err(bad_message("a message is JSON in a text frame")),
        };
        if let Err(refusal) = outcome {
            Box::pin(self.refuse(refusal, message.to_text().unwrap_or_default())).await;
        }
        if let Err((_, pause)) = counted {
            tokio::time::sleep(pause).await;
        }
    }

    fn caller(&self, id: Option<RequestId>) -> Option<Caller> {
        Some(Caller { peer: self.peer.clone(), player: *self.peer.player.get()?, id })
    }

    async fn request(&mut self, text: &str) -> Outcome {
        let (request, id) = parse::request(text)?;
        match (self.caller(id.clone()), request) {
            // Every other request is boxed, so that a move's future stays small.
            (Some(caller), ClientMessage::Move { room, round, ply, pit }) => {
                self.app.services.rooms.act(&caller, &room, Action::Move { round, ply, pit }).await
            }
            (Some(caller), request) => Box::pin(self.dispatch(&caller, request)).await,
            (None, ClientMessage::Hello { protocol, token, name, language }) => {
                Box::pin(self.hello(Hello { protocol, token: token.map(Token::from), name, language }, id)).await
            }
            (None, _) => Err(Refusal::new(ErrorCode::HelloRequired, "the first message must be hello")),
        }
    }

    async fn hello(&self, hello: Hello, id: Option<RequestId>) -> Outcome {
        let Services { players, push, node, .. } = &*self.app.services;
        let Identity { token, player, name_is, pupil, rooms } = players.hello(self.peer, hello).await?;
        let welcome = Welcome {
            protocol: PROTOCOL,
            token: token.reveal(),
            player,
            rooms: rooms.iter().map(RoomCode::to_string).collect(),
            public_url: node.config.public_url.clone(),
            network_url: self.app.services.node.network_url(),
            move_seconds: node.config.move_seconds,
            push: push.is_on() && self.peer.card.get().is_none(),
            name_is,
            pupil,
        };
        self.peer.outbox.answer(encode(&ServerMessage::Welcome(welcome)), id.as_ref());
        Ok(())
    }

    /// An arm that returns is one whose service sends the answer itself.
    async fn dispatch(&mut self, caller: &Caller, request: ClientMessage) -> Outcome {
        use ClientMessage as In;
        use ServerMessage as Out;
        let Services { classes, coach, games, learning, matchmaking, me, players, push, rooms, tournaments, .. } =
            &*self.app.services;
        let act = async |room: String, action| rooms.act(caller, &room, action).await;
        let answer = match request {
            In::Hello { .. } => return Err(bad_message("this socket has already said hello")),
            In::Ping => Out::Pong,

            In::Rename { name } => Out::Renamed { player: players.rename(caller, &name, true).await? },
            In::SetPrivateName { name } => Out::Renamed { player: players.rename(caller, &name, false).await? },
            In::ClearName => Out::Renamed { player: players.clear_name(caller).await? },
            In::DrawAlias { language } => Out::Renamed { player: players.draw_alias(caller, &language).await? },
            In::Block { player, on } => {
                players.block(caller, &player, on).await.map(|()| Out::Blocked { player, on })?
            }
            In::MyBlocks => Out::Blocks { players: players.blocks(caller).await? },
            In::Report { player, cause } => players.report(caller, &player, cause).await.map(|()| Out::Reported)?,
            In::DeleteIdentity => return players.delete_identity(caller).await,
            In::FollowMe => return me.follow(caller).await,
            In::MyOpponents => Out::Opponents { opponents: players.recent_opponents(caller).await? },
            In::MyGames { before } => {
                let (games, next) = games.of_player(caller, before.as_deref()).await?;
                Out::Games { games, next }
            }
            In::DownloadMyData { before } => {
                let (data, next) = players.my_data(caller, before.as_deref()).await?;
                Out::MyData { data: Box::new(data), next }
            }

            In::ReplaceToken { token } => {
                Out::TokenReplaced { token: players.replace_token(caller, token).await?.reveal() }
            }
            In::CreateTransferCode => {
                let code = players.create_transfer_code(caller).await?.to_string();
                Out::TransferCode { code, expires_in_ms: TRANSFER_CODE_LIFETIME as u32 }
            }
            In::UseTransferCode { code } => {
                let (token, player) = players.use_transfer_code(caller, &code).await?;
                Out::Transferred { token: token.reveal(), player }
            }

            In::PushKey => Out::PushKey { key: push.public_key().await? },
            In::SubscribePush { endpoint, p256dh, auth, language } => {
                push.subscribe(caller, Subscription { endpoint, p256dh, auth, language }).await?;
                Out::PushSubscribed
            }
            In::UnsubscribePush { endpoint } => {
                push.unsubscribe(caller, &endpoint).await.map(|()| Out::PushUnsubscribed)?
            }
            In::SetLooking { looking } => push.set_looking(caller, looking).await.map(|()| Out::Looking { looking })?,

            In::Seek { variant } => return matchmaking.seek(caller, variant, false).await,
            In::KeepSeeking { variant } => return matchmaking.seek(caller, variant, true).await,
            In::CancelSeek => matchmaking.cancel(&caller.peer).await.map(|()| Out::SeekCancelled)?,

            In::CreateRoom { variant, previews, sets, move_seconds } => {
                return rooms
                    .invite(caller, variant, rooms.terms(sets, move_seconds)?, previews.unwrap_or(false))
                    .await;
            }
            In::CreateSlowRoom { variant, days } => {
                return rooms.invite(caller, variant, Terms::slow(days)?, false).await;
            }
            In::Challenge { player, variant, sets, move_seconds } => {
                return rooms.challenge(caller, &player, variant, rooms.terms(sets, move_seconds)?).await;
            }
            In::CancelRoom { room } => rooms.cancel(caller, &room).await.map(|()| Out::RoomCancelled { room })?,
            In::PlayBot { variant, level, from } => return rooms.play_bot(caller, variant, Bot::of(level), from).await,
            In::PlayRung { variant, rung, from } => return rooms.play_bot(caller, variant, Bot(rung), from).await,
            In::PlayLocal { variant } => return rooms.play_local(caller, variant).await,
            In::Join { room } => return rooms.join(caller, &room).await,
            In::Leave { room } => rooms.leave(caller, &room).await.map(|()| Out::Left { room })?,
            In::Say { room, phrase } => return rooms.say(caller, &room, phrase).await,
            In::Move { room, round, ply, pit } => return act(room, Action::Move { round, ply, pit }).await,
            In::Resign { room, round } => return act(room, Action::Resign { round }).await,
            In::Rematch { room, round, agree } => return act(room, Action::Rematch { round, agree }).await,
            In::TakeBack { room, round } => return act(room, Action::TakeBack { round }).await,
            In::SetPreviews { room, on } => return act(room, Action::SetPreviews { on }).await,
            In::Abort { room, round } => return act(room, Action::Abort { round }).await,
            In::Claim { room, round } => return act(room, Action::Claim { round }).await,
            In::SetDays { room, days } => return act(room, Action::SetTerms(Terms::slow(days)?)).await,
            In::SetTerms { room, sets, move_seconds } => {
                return act(room, Action::SetTerms(Terms::choose(sets, move_seconds)?)).await;
            }

            In::Review { game } => {
                let answers = coach.review(caller, game).await;
                return answers.map(|answers| self.coach.start(caller, answers, "review", None));
            }
            In::Analyse { variant, position, turn } => {
                let answers = coach.analyse(caller, variant, position.as_deref(), turn.unwrap_or(Seat::Zero)).await;
                return answers.map(|answers| self.coach.start(caller, answers, "analyse", None));
            }
            In::Hint { room, round, ply } => {
                let answers = coach.hint(caller, &room, round, ply).await;
                return answers.map(|answers| self.coach.start(caller, answers, "hint", Some(room)));
            }

            In::GetProgress { variant } => Out::Progress { progress: learning.progress(caller, variant).await? },
            In::TryLesson { lesson, finished } => {
                learning.try_lesson(caller, &lesson, finished).await.map(|()| Out::LessonNoted)?
            }
            In::TryPuzzle(tried) => {
                let result = learning.try_puzzle(caller, &tried).await?;
                Out::Tried { result, progress: learning.progress(caller, tried.variant).await? }
            }
            In::GetPractice { variant } => Out::Practice { mistake: learning.practice(caller, variant).await? },
            In::TryPractice(tried) => {
                let result = learning.try_practice(caller, &tried).await?;
                Out::Tried { result, progress: learning.progress(caller, tried.variant).await? }
            }
            In::ImportProgress { lessons, puzzles } => {
                learning.import(caller, lessons, puzzles).await.map(|()| Out::ProgressImported)?
            }

            In::CreateClass { settings } => Out::ClassCreated(classes.create(caller, settings).await?),
            In::GetClass(link) => Out::Class { view: classes.get(&link).await? },
            In::ChangeClass { class, key, change } => {
                Out::Class { view: classes.change(caller, ClassLink { class, key }, change).await? }
            }
            In::GetGrid(link) => classes.grid(&link).await.map(|(homework, rows)| Out::Grid { homework, rows })?,
            In::GetSeason { class, key, since } => {
                Out::Season { season: classes.season(&ClassLink { class, key }, since).await? }
            }
            In::CreateClassTournament { classes: links, settings } => Out::ClassTournamentCreated {
                tournament: classes.create_tournament(caller, &links, &settings).await?.to_string(),
            },
            In::DeleteClass(link) => classes.delete(&link).await.map(|()| Out::ClassDeleted)?,
            In::ReadCard { code } => Out::Card { card: classes.read_card(caller, &code).await? },
            In::UseCard { code } => {
                let (token, player) = classes.use_card(caller, &code).await?;
                Out::CardUsed { token: token.reveal(), player }
            }
            In::LinkCard { code } => classes.link_card(caller, &code).await.map(|()| Out::CardLinked)?,
            In::UnlinkCard => classes.unlink_card(caller).await.map(|()| Out::CardUnlinked)?,
            In::MyClass => Out::MyClass { class: classes.my_class(caller).await? },

            In::CreateTournament { settings } => {
                let (code, key) = tournaments.create(caller, &settings).await?;
                Out::TournamentCreated { tournament: code.to_string(), key: key.reveal() }
            }
            In::FollowTournament { tournament, key, brief } => {
                return tournaments.follow(caller, &tournament, key.map(Token::from), brief.unwrap_or(false)).await;
            }
            In::LeaveTournament { tournament } => {
                tournaments.leave(caller, &tournament).await;
                Out::TournamentLeft { tournament }
            }
            In::EnterTournament { code, name } => {
                let (code, entrant) = tournaments.enter(caller, &code, name).await?;
                Out::Entered { tournament: code.to_string(), entrant }
            }
            In::Organise { tournament, key, change } => {
                let code = tournaments.organise(caller, &tournament, key.into(), change).await?;
                Out::Organised { tournament: code.to_string() }
            }
            In::MyTournaments => Out::Tournaments { tournaments: tournaments.of_player(caller).await? },
            In::ListTournaments { organised } => {
                Out::TournamentList { tournaments: tournaments.list(caller, organised).await? }
            }
            In::ReleaseEntrant { tournament, entrant } => {
                tournaments.release(caller, &tournament, entrant).await?;
                Out::EntrantReleased { tournament }
            }
            In::Scorecard { tournament, entrant } => {
                Out::Scorecard { lines: tournaments.scorecard(caller, &tournament, entrant).await? }
            }
        };
        caller.answer(&answer);
        Ok(())
    }

    async fn refuse(&self, refusal: Refusal, request: &str) {
        METRICS.refused(refusal.code);
        let (refusal, caller) = (parse::label(refusal, request), self.caller(None));
        if refusal.code == ErrorCode::Unavailable && self.app.services.node.cluster.is_cut_off() {
            // What a player asked for may yet have been stored, so it is not refused: another node will show them.
            if caller.is_none() {
                self.peer.outbox.send(&ServerMessage::Error(refusal));
            }
            return self.peer.outbox.close(CloseReason::CUT_OFF);
        }
        let stale_room = refusal.room.clone().filter(|_| refusal.code == ErrorCode::Stale);
        self.peer.outbox.send(&ServerMessage::Error(refusal));
        if let Some((caller, room)) = caller.zip(stale_room) {
            self.app.services.rooms.resend(&caller, &room).await;
        }
    }
}
