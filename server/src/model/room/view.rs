//! A room as its followers see it.

use mangala_engine::BySeat;
use mangala_protocol::{Person, PlayerView, RoomView};

use super::policy::GUEST;
use super::{Attendance, Room};
use crate::model::ids::GameId;
use crate::model::rating::Rating;
use crate::model::time::SiteTime;

/// What the store knows of whoever holds a seat, or is challenged to take it.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatInfo {
    pub person: Person,
    /// The player's identity no longer exists.
    pub deleted: bool,
    pub rating: Option<Rating>,
    /// Their last rated game, and how far it moved the rating.
    pub last_change: Option<(GameId, i32)>,
}

/// Who is following a room. It is rebuilt from the live sockets, and never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    pub online: BySeat<bool>,
    pub watching: u32,
}

impl Attendance {
    pub fn of(seats: &BySeat<Option<SeatInfo>>, presence: Presence) -> Attendance {
        let deleted = BySeat::from_fn(|seat| seats[seat].as_ref().is_some_and(|info| info.deleted));
        Attendance { online: presence.online, deleted }
    }
}

impl Room {
    /// A spectator's view; a player's differs only in `you`.
    pub fn view(&self, seats: &BySeat<Option<SeatInfo>>, presence: Presence, time: SiteTime) -> RoomView {
        let game = self.game.as_ref();
        let position = self.position();
        let playing = self.turn().is_some();
        let player = |seat| {
            let SeatInfo { person: Person { id, name, bot }, rating, last_change, .. } =
                self.seats[seat].and(Option::clone(&seats[seat]))?;
            let this_round = |&(rated, _): &(GameId, i32)| game.is_some_and(|game| game.id == rated);
            Some(PlayerView {
                id,
                name,
                bot,
                online: bot.is_some() || presence.online[seat],
                rating: rating.as_ref().map(Rating::points),
                provisional: rating.is_some_and(|rating| rating.is_provisional(time.now)),
                rating_change: last_change.filter(this_round).map(|(_, change)| change),
            })
        };
        let previews = || position.successors().filter(|_| playing).map(|(sowing, _)| sowing.into()).collect();
        let (clock_ms, players) = (self.clock_left(time), Attendance::of(seats, presence));
        let challenged = seats[GUEST].as_ref().filter(|_| self.settings.challenged.is_some() && game.is_none());
        RoomView {
            you: None,
            room: self.code.to_string(),
            seq: self.seq,
            variant: self.settings.variant,
            kind: self.settings.kind.into(),
            status: self.status(),
            players: BySeat::from_fn(player),
            round: self.round(),
            game: game.map(|game| game.id.to_string()),
            first: game.map(|game| game.first),
            ply: self.ply(),
            turn: self.turn(),
            pits: position.rows(),
            stores: position.stores(),
            legal: position.legal().filter(|_| playing).collect(),
            last: game.and_then(|game| game.last).map(Into::into),
            previews: self.settings.previews.then(previews),
            clock_ms: clock_ms.filter(|_| playing),
            move_ms: self.settings.move_ms,
            result: self.result(),
            rematch: BySeat::from_fn(|seat| self.offer == Some(seat) && self.offer_stands(seat, players)),
            wins: self.wins,
            watching: presence.watching,
            can: BySeat::from_fn(|seat| self.can(seat, players).map(Into::into).collect()),
            rated: self.is_rated(),
            days: self.settings.days,
            challenged: challenged.map(|info| info.person.clone()),
            series: self.series.as_ref().map(|series| series.view(clock_ms.filter(|_| !playing))),
        }
    }
}
