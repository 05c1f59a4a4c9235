//! A room as its followers see it.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{Person, PlayerView, RoomView};

use super::policy::GUEST;
use super::{Attendance, Kind, Occupant, Room};
use crate::model::class::Enrolment;
use crate::model::ids::GameId;
use crate::model::names::Names;
use crate::model::person::{Audience, in_class, person};
use crate::model::rating::Rating;
use crate::model::time::SiteTime;

/// What the store knows of whoever holds a seat, or is challenged to take it.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatInfo {
    pub who: Occupant,
    /// `None` for a bot, and for an identity that no longer exists.
    pub names: Option<Names>,
    pub pupil: Option<Enrolment>,
    /// From the other seat's player.
    pub kept_apart: bool,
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

impl SeatInfo {
    pub fn person(&self, audience: Audience) -> Person {
        person(self.who, self.names.as_ref(), audience)
    }
}

impl Attendance {
    pub fn of(seats: &BySeat<Option<SeatInfo>>, presence: Presence) -> Attendance {
        let is_deleted = |info: &SeatInfo| info.who.player().is_some() && info.names.is_none();
        Attendance {
            online: presence.online,
            deleted: BySeat::from_fn(|seat| seats[seat].as_ref().is_some_and(is_deleted)),
            kept_apart: seats.0.iter().flatten().any(|info| info.kept_apart),
        }
    }
}

/// Whether both seats are taken, and by nobody but pupils of one class and bots.
fn is_among_classmates(seats: &BySeat<Option<SeatInfo>>) -> bool {
    let BySeat([Some(zero), Some(one)]) = seats else { return false };
    let class = |info: &SeatInfo| info.pupil.as_ref().map(|pupil| pupil.class);
    class(zero).is_some() && (class(zero) == class(one) || one.who.bot().is_some())
}

impl Room {
    /// Whoever `info` is, as one of the room's players is told of them, or else a spectator.
    pub(super) fn shown(&self, info: &SeatInfo, seats: &BySeat<Option<SeatInfo>>, to_player: bool) -> Person {
        let pupil = info.pupil.as_ref().filter(|_| to_player && is_among_classmates(seats));
        in_class(
            info.person(Audience::friend_if(to_player && self.is_between_friends())),
            pupil.map(|it| it.name.clone()),
        )
    }

    /// Whether any card of the pupil at `seat` may list this room. The store's `card_sees_room!` must agree.
    pub fn is_in_class(&self, seat: Seat, seats: &BySeat<Option<SeatInfo>>) -> bool {
        let Some(pupil) = seats[seat].as_ref().and_then(|info| info.pupil.as_ref()) else { return false };
        (self.settings.class_board.is_some() && self.created_at >= pupil.since)
            || (self.settings.kind != Kind::Local && is_among_classmates(seats))
    }

    /// Whether the two players' views differ in nothing but `you`.
    pub fn players_share_view(&self) -> bool {
        self.offer.is_none()
    }

    /// The view for the player at `viewer`, or for a spectator. `you` is left for the sender to fill in.
    pub fn view(
        &self,
        viewer: Option<Seat>,
        seats: &BySeat<Option<SeatInfo>>,
        presence: Presence,
        time: SiteTime,
    ) -> RoomView {
        let shown = |info| self.shown(info, seats, viewer.is_some());
        let game = self.game.as_ref();
        let position = self.position();
        let playing = self.turn().is_some();
        let player = |seat| {
            let info @ SeatInfo { rating, last_change, .. } = self.seats[seat].and(Option::as_ref(&seats[seat]))?;
            let Person { id, name, bot, rung, alias, known, deleted } = shown(info);
            let this_round = |&(rated, _): &(GameId, i32)| game.is_some_and(|game| game.id == rated);
            Some(PlayerView {
                id,
                name,
                bot,
                rung,
                alias,
                known,
                deleted,
                online: bot.is_some() || presence.online[seat],
                rating: rating.as_ref().map(Rating::points),
                provisional: rating.is_some_and(|rating| rating.is_provisional(time.now)),
                rating_change: last_change.filter(this_round).map(|(_, change)| change),
            })
        };
        let previews = || position.successors().filter(|_| playing).map(|(sowing, _)| sowing.into()).collect();
        let (clock_ms, players) = (self.clock_left(time), Attendance::of(seats, presence));
        let is_hidden = |seat: Seat| viewer == Some(!seat) && self.hides_offers(players);
        let offer = self.offer.filter(|&seat| self.offer_stands(seat, players) && !is_hidden(seat));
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
            rematch: BySeat::from_fn(|seat| offer == Some(seat)),
            wins: self.wins,
            watching: presence.watching,
            can: BySeat::from_fn(|seat| self.can(seat, players).map(Into::into).collect()),
            rated: self.is_rated(),
            repeat: self.is_repeat,
            paired: self.is_paired(),
            days: self.settings.days,
            challenged: challenged.map(shown),
            series: self.series.as_ref().map(|series| series.view(clock_ms.filter(|_| !playing))),
        }
    }
}
