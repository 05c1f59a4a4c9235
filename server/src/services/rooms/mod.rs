//! Rooms: opening, joining and playing in them, and the limits on that.
//!
//! Every request here is answered by the room's frame, unless it says otherwise.

mod cache;
mod followers;
mod invites;
mod live;
mod log;
mod other_nodes;
mod system;
#[cfg(test)]
mod tests;
mod timers;

use std::sync::Arc;

use mangala_engine::{Pit, Seat, Variant};
use mangala_protocol::{ErrorCode, GamePly, Phrase, Refusal, Status};

use super::bots::Bots;
use super::games::{self, Games};
use super::me::MeFeed;
use super::push::Push;
use super::{Caller, Node, Outcome, bad_message, fair_play};
use crate::base::limits::{self, Activity, SocketActivity};
use crate::base::peers::Peer;
use crate::model::ids::RoomCode;
use crate::model::room::{Action, Bot, NewRoom, Room};
use crate::store::is_damaged;
use cache::RoomCache;
use live::LiveRoom;

pub struct Rooms {
    node: Arc<Node>,
    games: Games,
    cache: Arc<RoomCache>,
}

fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::RoomNotFound, "there is no such room; check the link")
}

/// A room that has expired or been set aside needs nothing more from the server.
fn done_if_gone(refusal: Refusal) -> Outcome {
    if refusal.code == ErrorCode::RoomNotFound || is_damaged(&refusal) { Ok(()) } else { Err(refusal) }
}

fn because(cause: &str) -> impl FnOnce(Refusal) -> Refusal {
    move |refusal| Refusal { cause: Some(cause.into()), ..refusal }
}

impl Rooms {
    pub fn new(node: Arc<Node>, games: Games, bots: Arc<Bots>, me: Arc<MeFeed>, push: Arc<Push>) -> Arc<Rooms> {
        Arc::new(Rooms { cache: RoomCache::new(node.clone(), bots, me, push), node, games })
    }

    pub async fn play_local(&self, caller: &Caller, variant: Variant) -> Outcome {
        self.may_open_another(caller).await?;
        self.create(caller, variant, NewRoom::Local { player: caller.player }).await
    }

    pub async fn play_bot(&self, caller: &Caller, variant: Variant, bot: Bot, from: Option<GamePly>) -> Outcome {
        self.node.limits.check(limits::QUEUED_BOTS, self.cache.bots.queued()).map_err(because("bots_busy"))?;
        fair_play::may_play_bot(&self.node.store, caller.player, bot, from.is_some()).await?;
        let (first, kept) = match from {
            Some(from) => self.plies_to_keep(variant, from).await?,
            None => (Seat::Zero, Vec::new()),
        };
        self.create_bot_game(caller, variant, NewRoom::Bot { player: caller.player, bot, first, kept }).await
    }

    pub async fn join(&self, caller: &Caller, code: &str) -> Outcome {
        let mut live = self.open_for(caller, code).await?;
        if !caller.peer.follows(&live.room().code) {
            self.may_follow(caller, &live).await?;
        }
        live.join(caller).await?;
        let room = live.room();
        let is_awaited = room.is_board() && room.status() == Status::Waiting;
        let (key, arrival) = (room.key, room.seat_of(caller.occupant()).filter(|_| is_awaited));
        drop(live);
        if let Some(seat) = arrival {
            // This only shows the organiser who has turned up, so the join stands even if it fails.
            let _ = self.node.store.note_arrival(key, seat).await;
        }
        Ok(())
    }

    pub async fn act(&self, caller: &Caller, code: &str, action: Action) -> Outcome {
        let mut live = self.open_for(caller, code).await?;
        let check = |limit, existing: u32| self.node.limits.check(limit, existing as usize);
        match action {
            Action::Rematch { agree: true, .. } | Action::TakeBack { .. } | Action::SetTerms(_) => {
                check(limits::CHANGES, live.room().seq)?
            }
            Action::SetPreviews { .. } => check(limits::PREVIEW_CHANGES, live.room().preview_changes)?,
            _ => {}
        }
        fair_play::may_act(&self.node.store, caller.player, live.room(), &action).await?;
        live.act(caller, action).await
    }

    /// Answers with `said`.
    pub async fn say(&self, caller: &Caller, code: &str, phrase: Phrase) -> Outcome {
        self.node.limits.spend_on_socket(&caller.peer.allowances, SocketActivity::Phrase)?;
        self.open_for(caller, code).await?.say(caller, phrase).await
    }

    /// Sends nothing. The seat is kept.
    pub async fn leave(&self, caller: &Caller, code: &str) -> Outcome {
        match RoomCode::parse(code).filter(|code| caller.peer.follows(code)) {
            Some(code) => self.unfollow(&code, &caller.peer).await,
            None => drop(self.open_for(caller, code).await?),
        }
        self.cache.me.flush(caller);
        Ok(())
    }

    /// Sends the room to a caller who has a seat in it, and nothing to anyone else.
    pub async fn resend(&self, caller: &Caller, code: &str) {
        if let Some(code) = RoomCode::parse(code)
            && let Ok(live) = self.cache.open(&code).await
            && live.room().seat_of(caller.occupant()).is_some()
        {
            live.send_to(caller);
        }
    }

    pub(super) async fn leave_all(&self, peer: &Peer) {
        let followed = peer.rooms.lock().clone();
        for code in followed {
            self.unfollow(&code, peer).await;
        }
    }

    /// A copy of the room as it stands.
    pub(super) async fn snapshot(&self, caller: &Caller, code: &str) -> Outcome<Room> {
        Ok(self.open_for(caller, code).await?.room().clone())
    }

    /// Checks the limits on opening any room but a bot's, and counts one.
    pub(super) async fn may_open_another(&self, caller: &Caller) -> Outcome {
        self.may_take_another_seat(caller).await?;
        self.count_new_room(caller)
    }

    fn count_new_room(&self, caller: &Caller) -> Outcome {
        self.node.limits.check(limits::FOLLOWED_ROOMS, caller.peer.rooms.lock().len())?;
        self.node.limits.spend_on_write(caller.peer.address, Activity::NewRoom, self.node.store.is_up())
    }

    /// Old games against a bot never stand in the way of a new one.
    async fn create_bot_game(&self, caller: &Caller, variant: Variant, room: NewRoom) -> Outcome {
        self.count_new_room(caller)?;
        if self.node.limits.are_on() {
            for old in self.node.store.bot_games(caller.player).await?.iter().skip(limits::OPEN_BOT_GAMES - 1) {
                self.apply_system_change(old, Room::abandon).await?;
            }
        }
        self.create(caller, variant, room).await
    }

    async fn create(&self, caller: &Caller, variant: Variant, room: NewRoom) -> Outcome {
        let mut live = self.cache.create(&room.events(variant)).await?;
        live.add_followers(std::slice::from_ref(caller)).await;
        Ok(())
    }

    async fn unfollow(&self, code: &RoomCode, peer: &Peer) {
        if let Some(mut live) = self.cache.in_memory(code).await {
            live.remove_follower(peer).await;
        }
    }

    async fn may_follow(&self, caller: &Caller, live: &LiveRoom) -> Outcome {
        let (limits, room) = (&self.node.limits, live.room());
        limits.check(limits::FOLLOWED_ROOMS, caller.peer.rooms.lock().len())?;
        if room.seat_of(caller.occupant()).is_none() {
            limits.check(limits::SPECTATORS, live.presence().watching as usize)?;
            if room.has_seat_for(caller.occupant()) {
                limits.check(limits::CHANGES, room.seq as usize)?;
                self.may_take_another_seat(caller).await?;
            }
        }
        Ok(())
    }

    async fn may_take_another_seat(&self, caller: &Caller) -> Outcome {
        let Node { limits, store, .. } = &*self.node;
        if !limits.are_on() {
            return Ok(());
        }
        let (all, against_bots) = (store.open_rooms(caller.player).await?, store.bot_games(caller.player).await?);
        limits
            .check(limits::OPEN_ROOMS, all.len().saturating_sub(against_bots.len()))
            .map_err(because("too_many_rooms"))
    }

    /// An address that has guessed wrong too often learns of no more rooms, but its players still reach their own.
    async fn open_for(&self, caller: &Caller, code: &str) -> Outcome<LiveRoom> {
        let (Node { limits, store, .. }, address) = (&*self.node, caller.peer.address);
        let code = RoomCode::parse(code).ok_or_else(no_such_room)?;
        if !caller.peer.follows(&code)
            && let Err(refusal) = limits.allows(address, Activity::WrongGuess)
            && !store.rooms_concerning(caller.player).await?.contains(&code)
        {
            return Err(refusal);
        }
        let live = self.cache.open(&code).await;
        if live.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::RoomNotFound) {
            limits.spend(address, Activity::WrongGuess)?;
        }
        live
    }

    /// The opener and the moves that lead to a finished game's position, turned so that seat 0 is to move there.
    async fn plies_to_keep(&self, variant: Variant, from: GamePly) -> Outcome<(Seat, Vec<Pit>)> {
        let (record, game) = self.games.find(&from.game).await?;
        if record.variant != variant {
            return Err(bad_message(format!("that game is {}, not {variant}", record.variant)));
        }
        games::require_finished(&game)?;
        let ply = from.ply as usize;
        let position = [game.opening()].into_iter().chain(game.plies().map(|(_, after)| after)).nth(ply);
        let position = position.filter(|position| !position.is_over());
        let turn = position.ok_or_else(|| bad_message(format!("that game has no move to make at ply {ply}")))?.turn();
        Ok((if turn == game.first { Seat::Zero } else { Seat::One }, game.moves[..ply].to_vec()))
    }
}
