//! What a room means to one of its players while they are somewhere else.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{CallCause, MyRoom, Need, Status};

use super::policy::{GUEST, HOST};
use super::{Attendance, Event, Presence, Room, SeatInfo};
use crate::model::ids::PlayerId;

impl Room {
    /// Everyone whom the room concerns: its players, and the one for whom a challenge keeps the guest's seat.
    pub fn participants(&self) -> BySeat<Option<PlayerId>> {
        let BySeat([host, guest]) = self.players();
        BySeat([host, guest.or(self.settings.challenged)])
    }

    /// The player who is being asked for a game, though they have no seat in a waiting or running one here.
    pub fn asked_player(&self) -> Option<PlayerId> {
        match self.status() {
            Status::Waiting => self.settings.challenged.filter(|_| !self.expired),
            _ => self.players()[!self.offer?],
        }
    }

    /// The room's entry in the `me` frame of the player at `seat`, without its clock; `None` if it is no concern of theirs.
    pub fn entry_for(&self, seat: Seat, seats: &BySeat<Option<SeatInfo>>) -> Option<MyRoom> {
        let (status, needs_you) = (self.status(), self.need_of(seat));
        let is_listed = !self.expired && (status != Status::Finished || self.is_between_sets() || needs_you.is_some());
        let is_hidden = matches!(needs_you, Some(Need::Challenge | Need::Rematch))
            && self.hides_offers(Attendance::of(seats, Presence::default()));
        let has_opponent = self.seats[seat].is_none() || self.seats[seat] != self.seats[!seat];
        (is_listed && !is_hidden).then(|| MyRoom {
            room: self.code.to_string(),
            kind: self.settings.kind.into(),
            variant: self.settings.variant,
            status,
            opponent: seats[!seat].as_ref().filter(|_| has_opponent).map(|info| self.shown(info, seats, true)),
            needs_you,
            you: seat,
            game: self.game.as_ref().map(|game| game.id.to_string()),
            challenge: self.settings.challenged.is_some(),
            paired: self.is_paired(),
            live: self.is_live(),
            days: self.settings.days,
            clock_ms: None,
        })
    }

    /// Whom to call, and why, now that `events` have led from `before` to this room.
    pub fn call_after(&self, before: &Room, events: &[Event]) -> Option<(Seat, CallCause)> {
        let newly = |seat, need| self.need_of(seat) == Some(need) && before.need_of(seat) != Some(need);
        let slow_turn = self.turn().filter(|_| self.is_slow());
        match slow_turn {
            Some(seat) if events.contains(&Event::ClockWarned) => Some((seat, CallCause::ClockLow)),
            // A slow game starts without its host, who hears of the guest whoever opens.
            Some(_) if before.status() == Status::Waiting => Some((HOST, CallCause::Guest)),
            Some(seat) if newly(seat, Need::Move) => Some((seat, CallCause::Move)),
            _ if newly(HOST, Need::Guest) => Some((HOST, CallCause::Guest)),
            _ if before.seq == 0 && newly(GUEST, Need::Challenge) => Some((GUEST, CallCause::Challenge)),
            _ => None,
        }
    }

    fn need_of(&self, seat: Seat) -> Option<Need> {
        let has_guest = self.seats[GUEST].is_some();
        match self.status() {
            Status::Waiting if self.expired || self.is_board() => None,
            Status::Waiting if seat == HOST => has_guest.then_some(Need::Guest),
            Status::Waiting => (!has_guest && self.settings.challenged.is_some()).then_some(Need::Challenge),
            Status::Playing => (self.seats[self.turn()?] == self.seats[seat]).then_some(Need::Move),
            Status::Finished => (self.offer == Some(!seat)).then_some(Need::Rematch),
        }
    }
}
