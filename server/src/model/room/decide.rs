//! The rules of a room: what each command, and the passing of time, may change.

use std::error::Error;

use mangala_engine::{BySeat, Pit, Seat};
use mangala_protocol::{ErrorCode, Refusal, Status};

use super::policy::{GUEST, HOST, RequestType};
use super::{Event, Occupant, Room, Terms};
use crate::model::ids::{GameId, PlayerId};
use crate::model::time::SiteTime;

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub by: Occupant,
    pub action: Action,
}

/// Numbers are as the client sent them, unchecked.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Join,
    Move { round: i64, ply: i64, pit: i64 },
    Resign { round: i64 },
    Rematch { round: i64, agree: bool },
    TakeBack { round: i64 },
    SetPreviews { on: bool },
    SetTerms(Terms),
    Hint { round: i64, ply: i64 },
    Say,
}

/// All that a decision needs from outside the room.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub time: SiteTime,
    pub online: BySeat<bool>,
    /// Whose identity no longer exists.
    pub deleted: BySeat<bool>,
    /// Who opens, should a first round start now.
    pub lot: Seat,
}

type Decision = Result<Vec<Event>, Refusal>;

pub fn expired() -> Refusal {
    let refusal = Refusal::new(ErrorCode::RoomNotFound, "this invite expired: nobody took it up within 24 hours");
    Refusal { expired: Some(true), ..refusal }
}

fn refuse<T>(code: ErrorCode, message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(code, message))
}

fn start(first: Seat, kept: &[Pit]) -> Event {
    Event::Started { game: GameId::generate(), first, kept: kept.to_vec() }
}

impl Room {
    /// What `command` changes, which may be nothing. Whatever was [`due`](Room::due) must be applied first.
    pub fn decide(&self, command: Command, context: &Context) -> Decision {
        if self.expired {
            return Err(expired());
        }
        if let Action::Join = command.action {
            return Ok(self.join(command.by, context));
        }
        let seat = self.authorize(command, context.deleted)?;
        let event = match command.action {
            Action::Move { pit, .. } => return self.play(pit),
            Action::TakeBack { .. } => return Ok(self.take_back(seat)),
            Action::Resign { .. } => Some(Event::Resigned(seat)),
            Action::Rematch { agree, .. } => self.rematch(seat, agree),
            Action::SetPreviews { on } => (on != self.settings.previews).then_some(Event::PreviewsSet(on)),
            Action::SetTerms(terms) => {
                let same = (self.settings.move_ms, self.settings.format) == (Some(terms.move_ms), terms.format);
                (!same).then_some(Event::TermsSet(terms))
            }
            Action::Join | Action::Hint { .. } | Action::Say => None,
        };
        Ok(event.into_iter().collect())
    }

    /// The next event that needs no command: a deadline has passed, or someone has come or gone.
    pub fn due(&self, context: &Context) -> Option<Event> {
        let late = self.deadline(context.time).is_some_and(|deadline| deadline <= context.time.now);
        match self.status() {
            Status::Waiting if late => Some(Event::Expired),
            Status::Waiting if self.expired || self.seats[GUEST].is_none() => None,
            Status::Waiting if !context.online[GUEST] => (!self.is_board()).then_some(Event::Unseated(GUEST)),
            Status::Waiting => context.online[HOST].then(|| self.first_round(context)),
            Status::Playing if !late => None,
            Status::Playing if self.settings.move_ms.is_some() => self.turn().map(Event::TimedOut),
            Status::Playing => Some(Event::Abandoned),
            Status::Finished if late => self.next_round(),
            Status::Finished => {
                let may_stand = |seat| self.check_right(seat, RequestType::Rematch, context.deleted).is_ok();
                self.offer.filter(|&seat| !context.online[seat] || !may_stand(seat)).map(|_| Event::RematchCleared)
            }
        }
    }

    /// Calls off the match, if one is on. This is the server's decision, not a player's.
    pub fn stop(&self) -> Vec<Event> {
        self.match_is_on().then_some(Event::Stopped).into_iter().collect()
    }

    /// Gives a board's seats to the players who are now its entrants. A match that has begun has no empty seat.
    pub fn reseat(&self, players: BySeat<Option<PlayerId>>) -> Vec<Event> {
        let change = |seat| match players[seat].map(Occupant::Player) {
            who if who == self.seats[seat] || !self.match_is_on() => None,
            Some(who) => Some(Event::Seated { seat, who }),
            None => self.game.is_none().then_some(Event::Unseated(seat)),
        };
        Seat::BOTH.into_iter().filter_map(change).collect()
    }

    fn seated(&self, who: Occupant) -> Result<Seat, Refusal> {
        self.seat_of(who).ok_or_else(|| Refusal::new(ErrorCode::NotAPlayer, "you have no seat in this room"))
    }

    fn first_round(&self, context: &Context) -> Event {
        start(if self.is_board() { Seat::Zero } else { context.lot }, &[])
    }

    /// The sender's seat, if the policy allows the action and its round and ply are the current ones.
    pub fn authorize(&self, Command { by, action }: Command, deleted: BySeat<bool>) -> Result<Seat, Refusal> {
        let seat = self.seated(by)?;
        let (request, round, ply) = match action {
            Action::Join => return Ok(seat),
            Action::Move { round, ply, .. } => (RequestType::Move, Some(round), Some(ply)),
            Action::Resign { round } => (RequestType::Resign, Some(round), None),
            Action::Rematch { round, .. } => (RequestType::Rematch, Some(round), None),
            Action::TakeBack { round } => (RequestType::TakeBack, Some(round), None),
            Action::SetPreviews { .. } => (RequestType::SetPreviews, None, None),
            Action::SetTerms(_) => (RequestType::SetTerms, None, None),
            Action::Hint { round, ply } => (RequestType::Hint, Some(round), Some(ply)),
            Action::Say => (RequestType::Say, None, None),
        };
        self.check_right(seat, request, deleted)?;
        for (name, sent, current) in [("round", round, self.round()), ("ply", ply, self.ply())] {
            if let Some(sent) = sent.filter(|&sent| sent != i64::from(current)) {
                return refuse(ErrorCode::Stale, format!("{name} {sent} is not the current one, which is {current}"));
            }
        }
        self.check_moment(seat, request)?;
        Ok(seat)
    }

    fn join(&self, who: Occupant, context: &Context) -> Vec<Event> {
        let (seat, seating) = match self.seat_of(who) {
            Some(seat) => (seat, None),
            None if self.has_free_seat() => (GUEST, Some(Event::Seated { seat: GUEST, who })),
            None => return Vec::new(),
        };
        let starts = self.status() == Status::Waiting && context.online[!seat];
        seating.into_iter().chain(starts.then(|| self.first_round(context))).collect()
    }

    fn play(&self, pit: i64) -> Decision {
        let illegal = |cause: &dyn Error| Refusal::new(ErrorCode::IllegalMove, cause.to_string());
        let pit = Pit::new(pit).map_err(|error| illegal(&error))?;
        self.position().play(pit).map_err(|error| illegal(&error))?;
        Ok(vec![Event::Moved(pit)])
    }

    fn rematch(&self, seat: Seat, agree: bool) -> Option<Event> {
        match (agree, self.offer) {
            (false, offer) => offer.map(|_| Event::RematchCleared),
            (true, offer) if offer == Some(!seat) || !self.settings.kind.is_between_people() => self.next_round(),
            (true, None) => Some(Event::RematchOffered(seat)),
            (true, Some(_)) => None,
        }
    }

    /// The first move changes sides.
    fn next_round(&self) -> Option<Event> {
        self.game.as_ref().map(|last| start(!last.first, &[]))
    }

    fn take_back(&self, seat: Seat) -> Vec<Event> {
        let Some((game, ply)) = self.game.as_ref().zip(self.own_plies(seat).last()) else { return Vec::new() };
        let ends = game.result.is_none().then_some(Event::TakenBack);
        ends.into_iter().chain([start(game.first, &game.moves[..ply])]).collect()
    }

    /// Ends a player's part here for good. A tournament's match is not called off: the clock wins it for their opponent.
    pub fn quit(&self, player: PlayerId) -> Vec<Event> {
        let Some(seat) = self.seat_of(Occupant::Player(player)) else { return Vec::new() };
        let mut events = match self.status() {
            Status::Waiting if self.is_board() || self.expired => return Vec::new(),
            Status::Waiting => return vec![if seat == HOST { Event::Expired } else { Event::Unseated(seat) }],
            Status::Playing => vec![Event::Resigned(seat)],
            Status::Finished => Vec::new(),
        };
        if !self.is_board() {
            events.extend(self.after(&events, 0).iter().flat_map(Room::stop));
        }
        events
    }
}
