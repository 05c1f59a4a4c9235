//! The rules of a room: what each command, and the passing of time, may change.

use std::error::Error;

use mangala_engine::{BySeat, Pit, Seat};
use mangala_protocol::{ErrorCode, Reason, Refusal, Status};

use super::policy::{Attendance, GUEST, HOST, RequestType};
use super::{Event, Occupant, Room, Terms};
use crate::model::ids::{GameId, PlayerId};
use crate::model::refusal::{refuse, with_cause};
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
    Cancel,
    Abort { round: i64 },
    Claim { round: i64 },
}

/// All that a decision needs from outside the room.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub time: SiteTime,
    pub players: Attendance,
    /// Who opens, should a first round start now.
    pub lot: Seat,
}

type Decision = Result<Vec<Event>, Refusal>;

fn start(first: Seat, kept: &[Pit]) -> Event {
    Event::Started { game: GameId::generate(), first, kept: kept.to_vec(), repeat: false }
}

impl Room {
    /// What `command` changes, which may be nothing. Whatever was [`due`](Room::due) must be applied first.
    pub fn decide(&self, command: Command, context: &Context) -> Decision {
        self.check_not_expired()?;
        if let Action::Join = command.action {
            return Ok(self.join(command.by, context));
        }
        let seat = self.authorize(command, context.players)?;
        let event = match command.action {
            Action::Move { pit, .. } => return self.play(pit),
            Action::TakeBack { .. } => return Ok(self.take_back(seat)),
            Action::Resign { .. } => Some(Event::Resigned(seat)),
            Action::Rematch { agree: true, .. } if self.hides_offers(context.players) => {
                (self.offer != Some(seat)).then_some(Event::RematchOffered(seat))
            }
            Action::Rematch { agree, .. } => self.rematch(seat, agree),
            Action::SetPreviews { on } => (on != self.settings.previews).then_some(Event::PreviewsSet(on)),
            Action::SetTerms(terms) => (self.settings.with(terms) != self.settings).then_some(Event::TermsSet(terms)),
            Action::Cancel => Some(Event::Cancelled(seat)),
            Action::Abort { .. } => Some(Event::Aborted(seat)),
            Action::Claim { .. } => Some(Event::Claimed(seat)),
            Action::Join | Action::Hint { .. } | Action::Say => None,
        };
        Ok(event.into_iter().collect())
    }

    pub fn check_not_expired(&self) -> Result<(), Refusal> {
        let (cause, message) = match self.cancelled_by {
            _ if !self.expired => return Ok(()),
            None => ("expired", "this invite expired: nobody took it up in time"),
            Some(HOST) => ("withdrawn", "its host has withdrawn this invite"),
            Some(_) => ("declined", "this challenge was declined"),
        };
        Err(Refusal { expired: Some(true), ..with_cause(ErrorCode::RoomNotFound, cause, message) })
    }

    /// The next event that needs no command: a deadline has passed, or someone has come or gone.
    pub fn due(&self, context: &Context) -> Option<Event> {
        let late = self.deadline(context.time).is_some_and(|deadline| deadline <= context.time.now);
        match self.status() {
            Status::Waiting if late => Some(Event::Expired),
            Status::Waiting if self.expired || self.seats[GUEST].is_none() => None,
            Status::Waiting if self.is_slow() => Some(self.first_round(context)),
            Status::Waiting if !context.players.online[GUEST] => (!self.is_board()).then_some(Event::Unseated(GUEST)),
            Status::Waiting => context.players.online[HOST].then(|| self.first_round(context)),
            Status::Playing if !late => None,
            Status::Playing if self.warning_at().is_some() => Some(Event::ClockWarned),
            Status::Playing if self.settings.move_ms.is_some() => self.turn().map(Event::TimedOut),
            Status::Playing => Some(Event::Abandoned),
            Status::Finished if late && self.is_between_sets() => self.next_round(),
            Status::Finished => self
                .offer
                .filter(|&seat| late || !self.offer_stands(seat, context.players))
                .map(|_| Event::RematchCleared),
        }
    }

    /// Calls off the match, if one is on. This is the server's decision, not a player's.
    pub fn stop(&self) -> Vec<Event> {
        self.match_is_on().then_some(Event::Stopped).into_iter().collect()
    }

    /// Calls off a room whose game has not begun.
    pub fn expire(&self) -> Vec<Event> {
        (self.status() == Status::Waiting && !self.expired).then_some(Event::Expired).into_iter().collect()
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
    pub fn authorize(&self, Command { by, action }: Command, players: Attendance) -> Result<Seat, Refusal> {
        let seat = match action {
            // The challenged player can decline without taking the seat.
            Action::Cancel if self.settings.challenged.is_some() && self.has_seat_for(by) => GUEST,
            _ => self.seated(by)?,
        };
        let (request, round, ply) = match action {
            Action::Join => return Ok(seat),
            Action::Move { round, ply, .. } => (RequestType::Move, Some(round), Some(ply)),
            Action::Resign { round } => (RequestType::Resign, Some(round), None),
            Action::Rematch { round, .. } => (RequestType::Rematch, Some(round), None),
            Action::TakeBack { round } => (RequestType::TakeBack, Some(round), None),
            Action::SetPreviews { .. } => (RequestType::SetPreviews, None, None),
            Action::SetTerms(Terms { days: None, .. }) => (RequestType::SetTerms, None, None),
            Action::SetTerms(_) => (RequestType::SetDays, None, None),
            Action::Cancel => (RequestType::CancelRoom, None, None),
            Action::Abort { round } => (RequestType::Abort, Some(round), None),
            Action::Claim { round } => (RequestType::Claim, Some(round), None),
            Action::Hint { round, ply } => (RequestType::Hint, Some(round), Some(ply)),
            Action::Say => (RequestType::Say, None, None),
        };
        self.check_right(seat, request, players)?;
        for (name, sent, current) in [("round", round, self.round()), ("ply", ply, self.ply())] {
            if let Some(sent) = sent.filter(|&sent| sent != i64::from(current)) {
                return refuse(ErrorCode::Stale, format!("{name} {sent} is not the current one, which is {current}"));
            }
        }
        self.check_moment(seat, request, players)?;
        Ok(seat)
    }

    fn join(&self, who: Occupant, context: &Context) -> Vec<Event> {
        let (seat, seating) = match self.seat_of(who) {
            Some(seat) => (seat, None),
            None if self.has_seat_for(who) => (GUEST, Some(Event::Seated { seat: GUEST, who })),
            None => return Vec::new(),
        };
        let starts =
            self.status() == Status::Waiting && (context.players.online[!seat] || self.is_slow() && seat == GUEST);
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

    /// The first move changes sides, unless the last game was called off before both had moved.
    fn next_round(&self) -> Option<Event> {
        let last = self.game.as_ref()?;
        let was_aborted = self.series.is_none() && last.result.is_some_and(|result| result.reason == Reason::Stopped);
        Some(start(if was_aborted { last.first } else { !last.first }, &[]))
    }

    /// Ends a game that has no clock, to make room for its player's new one.
    pub fn abandon(&self) -> Vec<Event> {
        let is_unclocked = self.status() == Status::Playing && self.settings.move_ms.is_none();
        is_unclocked.then_some(Event::Abandoned).into_iter().collect()
    }

    fn take_back(&self, seat: Seat) -> Vec<Event> {
        let Some((game, ply)) = self.game.as_ref().zip(self.own_plies(seat).last()) else { return Vec::new() };
        let ends = game.result.is_none().then_some(Event::TakenBack);
        ends.into_iter().chain([start(game.first, &game.moves[..ply])]).collect()
    }

    /// Ends a player's part here for good. A tournament's match is not called off: the clock wins it for their opponent.
    pub fn quit(&self, player: PlayerId) -> Vec<Event> {
        let Some(seat) = self.participants().find(|&who| who == Some(player)) else { return Vec::new() };
        let mut events = match self.status() {
            Status::Waiting if self.is_paired() => return self.expire(),
            Status::Waiting if self.is_board() || self.expired => return Vec::new(),
            Status::Waiting if seat == GUEST && self.settings.challenged.is_none() => {
                return vec![Event::Unseated(seat)];
            }
            Status::Waiting => return vec![Event::Expired],
            Status::Playing => vec![Event::Resigned(self.seat_of(Occupant::Player(player)).unwrap_or(seat))],
            Status::Finished => Vec::new(),
        };
        if !self.is_board() {
            events.extend(self.after(&events, 0).iter().flat_map(Room::stop));
        }
        events
    }
}
