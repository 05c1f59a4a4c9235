//! The first events of each kind of room.

use mangala_engine::{BySeat, Level, Pit, Seat, Variant};

use super::{Event, Kind, MatchFormat, Occupant, Settings};
use crate::model::ids::{GameId, PlayerId};

pub enum NewRoom {
    Invite {
        host: PlayerId,
        move_ms: u32,
        previews: bool,
        format: Option<MatchFormat>,
    },
    Queue {
        players: BySeat<PlayerId>,
        move_ms: u32,
        lot: Seat,
    },
    Bot {
        player: PlayerId,
        level: Level,
        first: Seat,
        kept: Vec<Pit>,
    },
    Local {
        player: PlayerId,
    },
    /// A tournament's board. It waits for both players without limit, and seat 0 opens its first set.
    Board {
        players: BySeat<Option<PlayerId>>,
        move_ms: u32,
        format: MatchFormat,
    },
}

impl NewRoom {
    pub fn events(self, variant: Variant) -> Vec<Event> {
        let settings = |kind: Kind, move_ms| Settings {
            variant,
            kind,
            move_ms,
            previews: kind.starts_with_previews(),
            format: None,
        };
        let created = |kind, move_ms| Event::Created(settings(kind, move_ms));
        let seated = |seat, player| Event::Seated { seat, who: Occupant::Player(player) };
        let started = |first, kept| Event::Started { game: GameId::generate(), first, kept };
        match self {
            NewRoom::Invite { host, move_ms, previews, format } => {
                let settings = Settings { previews, format, ..settings(Kind::Invite, Some(move_ms)) };
                vec![Event::Created(settings), seated(Seat::Zero, host)]
            }
            NewRoom::Queue { players, move_ms, lot } => {
                let [zero, one] = Seat::BOTH.map(|seat| seated(seat, players[seat]));
                vec![created(Kind::Queue, Some(move_ms)), zero, one, started(lot, Vec::new())]
            }
            NewRoom::Bot { player, level, first, kept } => {
                let bot = Event::Seated { seat: Seat::One, who: Occupant::Bot(level) };
                vec![created(Kind::Bot, None), seated(Seat::Zero, player), bot, started(first, kept)]
            }
            NewRoom::Local { player } => {
                let [zero, one] = Seat::BOTH.map(|seat| seated(seat, player));
                vec![created(Kind::Local, None), zero, one, started(Seat::Zero, Vec::new())]
            }
            NewRoom::Board { players, move_ms, format } => {
                let settings = Settings { format: Some(format), ..settings(Kind::Tournament, Some(move_ms)) };
                let seatings = Seat::BOTH.into_iter().filter_map(|seat| Some(seated(seat, players[seat]?)));
                [Event::Created(settings)].into_iter().chain(seatings).collect()
            }
        }
    }
}
