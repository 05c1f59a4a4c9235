//! A room as a pure state machine, with no sockets, store or clock of its own.
//!
//! [`Room::decide`] turns a command into events or a refusal, [`Room::due`] gives the events that time and presence
//! alone bring about, [`Room::apply`] folds an event in, and [`Room::deadline`] says when to ask again.

mod clock;
mod concern;
mod decide;
mod event;
mod game;
mod ladder;
mod new_room;
mod policy;
mod series;
mod terms;
#[cfg(test)]
mod tests;
mod view;
mod walk_out;

use mangala_engine::{BySeat, Position, Seat, Variant};
use mangala_protocol::{GameResult, Reason, Status};

pub use decide::{Action, Command, Context};
pub use event::{ClassBoard, Event, Occupant, Settings};
pub use game::Game;
pub use ladder::Bot;
pub use new_room::NewRoom;
pub use policy::{Attendance, Kind, free_rated_place};
pub use series::{MatchFormat, Series};
pub use terms::Terms;
pub use view::{Presence, SeatInfo};
pub use walk_out::{WALK_OUTS_COUNT_FOR, may_search_at};

use crate::model::ids::{PlayerId, RoomCode, RoomKey};
use crate::model::time::Millis;
use ladder::Attempt;

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub key: RoomKey,
    pub code: RoomCode,
    /// How many events have been folded in.
    pub seq: u32,
    pub settings: Settings,
    pub created_at: Millis,
    /// The invite ran out, or was cancelled.
    pub expired: bool,
    pub cancelled_by: Option<Seat>,
    pub seats: BySeat<Option<Occupant>>,
    /// How many games have started.
    pub rounds: u32,
    /// How often previews were turned on or off.
    pub preview_changes: u32,
    pub game: Option<Game>,
    pub attempt: Attempt,
    /// This round began after its players had had their rated games for the day.
    pub is_repeat: bool,
    /// Who has offered a rematch. The other's consent starts it at once.
    pub offer: Option<Seat>,
    pub offered_at: Millis,
    pub wins: BySeat<u32>,
    /// The match being played, or the last one.
    pub series: Option<Series>,
}

/// Stored events that no release could have written.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the log holds {0}")]
pub struct BadLog(pub &'static str);

/// Who opens the first round between two people.
pub fn draw_lot() -> Seat {
    if rand::random() { Seat::Zero } else { Seat::One }
}

impl Room {
    /// A room before its first event.
    pub fn new(key: RoomKey, code: RoomCode) -> Room {
        Room {
            key,
            code,
            seq: 0,
            settings: Settings::new(Variant::default(), Kind::Invite),
            created_at: 0,
            expired: false,
            cancelled_by: None,
            seats: BySeat::default(),
            rounds: 0,
            preview_changes: 0,
            game: None,
            attempt: Attempt::default(),
            is_repeat: false,
            offer: None,
            offered_at: 0,
            wins: BySeat::default(),
            series: None,
        }
    }

    pub fn apply(&mut self, event: &Event, at: Millis) -> Result<(), BadLog> {
        match *event {
            Event::Created(settings) => {
                (self.settings, self.created_at) = (settings, at);
                self.series = settings.format.map(Series::new);
            }
            Event::Seated { seat, who } => self.seats[seat] = Some(who),
            Event::Unseated(seat) => self.seats[seat] = None,
            Event::PreviewsSet(on) => (self.settings.previews, self.preview_changes) = (on, self.preview_changes + 1),
            Event::TermsSet(terms) => {
                self.settings = self.settings.with(terms);
                self.series = terms.format.map(Series::new);
            }
            Event::Expired => self.expired = true,
            Event::Cancelled(seat) => (self.expired, self.cancelled_by) = (true, Some(seat)),
            Event::Started { game, first, ref kept, repeat } => {
                match self.game_reopened_by(event).map(|game| game.result.and_then(|result| result.winner)) {
                    Some(Some(winner)) => self.wins[winner] -= 1,
                    Some(None) => {}
                    None => self.attempt = Attempt { first_round: self.rounds + 1, from_position: !kept.is_empty() },
                }
                self.game = Some(Game::start(game, self.settings.variant, first, kept, at)?);
                self.rounds += 1;
                self.is_repeat = repeat;
                self.offer = None;
                if let Some(series) = self.series.as_mut().filter(|series| series.is_over()) {
                    *series = Series::new(series.format);
                }
            }
            Event::Moved(_)
            | Event::Resigned(_)
            | Event::TimedOut(_)
            | Event::TakenBack
            | Event::Abandoned
            | Event::Aborted(_) => {
                let game = self.game.as_mut().ok_or(BadLog("play before the start of a game"))?;
                game.apply(event, at)?;
                if let Some(winner) = game.result.and_then(|result| result.winner) {
                    self.wins[winner] += 1;
                }
                if let (Some(result), Some(series)) = (game.result, &mut self.series) {
                    series.results.push(result.winner);
                }
            }
            Event::ClockWarned => self.game.as_mut().ok_or(BadLog("a warning with no game"))?.warned = true,
            Event::Claimed(seat) => {
                self.series.as_mut().ok_or(BadLog("a claim with no match"))?.claimed_by = Some(seat);
                self.offer = None;
            }
            Event::RematchOffered(seat) => (self.offer, self.offered_at) = (Some(seat), at),
            Event::RematchCleared => self.offer = None,
            Event::Stopped => {
                self.series.as_mut().ok_or(BadLog("a stop with no match"))?.stopped = true;
                self.game.iter_mut().try_for_each(|game| game.apply(event, at))?;
                self.offer = None;
            }
        }
        self.seq += 1;
        Ok(())
    }

    /// A log that has lost its last events still folds, so its length is checked against what is known.
    pub fn check_reaches(&self, seq: u32) -> Result<(), BadLog> {
        if self.seq >= seq { Ok(()) } else { Err(BadLog("fewer events than were stored")) }
    }

    /// The game that `event` takes back and plays on from, so that its result no longer counts. A take-back keeps the
    /// opener, where a rematch changes it.
    pub fn game_reopened_by(&self, event: &Event) -> Option<&Game> {
        let &Event::Started { first, .. } = event else { return None };
        self.game.as_ref().filter(|game| game.first == first && !self.settings.kind.is_between_people())
    }

    /// This room with `events` folded in.
    pub fn after(&self, events: &[Event], at: Millis) -> Result<Room, BadLog> {
        let mut room = self.clone();
        events.iter().try_for_each(|event| room.apply(event, at))?;
        Ok(room)
    }

    pub fn status(&self) -> Status {
        match &self.game {
            None if self.is_stopped() => Status::Finished,
            None => Status::Waiting,
            Some(game) if game.result.is_none() => Status::Playing,
            Some(_) => Status::Finished,
        }
    }

    pub fn round(&self) -> u32 {
        self.rounds.max(1)
    }

    pub fn ply(&self) -> u32 {
        self.game.as_ref().map_or(0, Game::ply)
    }

    pub fn turn(&self) -> Option<Seat> {
        self.game.as_ref()?.turn()
    }

    /// The people in the seats; `None` for a bot or an empty seat.
    pub fn players(&self) -> BySeat<Option<PlayerId>> {
        BySeat(self.seats.0.map(|who| who?.player()))
    }

    pub fn holds(&self, seat: Seat, player: PlayerId) -> bool {
        self.seats[seat] == Some(Occupant::Player(player))
    }

    /// The seat that `who` acts for. Someone who holds both acts for the one to move.
    pub fn seat_of(&self, who: Occupant) -> Option<Seat> {
        self.turn().into_iter().chain(Seat::BOTH).find(|&seat| self.seats[seat] == Some(who))
    }

    pub fn bot_to_move(&self) -> Option<Bot> {
        self.seats[self.turn()?]?.bot()
    }

    /// `None` until the latest round is over. A match that was stopped before its first set has a result but no game.
    pub fn result(&self) -> Option<GameResult> {
        match &self.game {
            None => self.is_stopped().then_some(GameResult { winner: None, reason: Reason::Stopped }),
            Some(game) => game.result,
        }
    }

    /// The board, which is the opening position until a game has started.
    pub fn position(&self) -> Position {
        self.game.as_ref().map_or(Position::start(self.settings.variant, Seat::Zero), |game| game.position)
    }

    /// The numbers of this round's plies that the seat's player made. On one device, that is all of them.
    fn own_plies(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let plies = self.game.iter().flat_map(Game::plies).enumerate();
        plies.filter(move |(_, (sowing, _))| self.seats[sowing.seat] == self.seats[seat]).map(|(ply, _)| ply)
    }

    pub fn is_between_sets(&self) -> bool {
        self.status() == Status::Finished && self.match_is_on()
    }

    fn match_is_on(&self) -> bool {
        self.series.as_ref().is_some_and(|series| !series.is_over())
    }

    fn is_stopped(&self) -> bool {
        self.series.as_ref().is_some_and(|series| series.stopped)
    }
}
