//! The first events of each kind of room.

use mangala_engine::{BySeat, Pit, Seat, Variant};

use super::{Bot, ClassBoard, Event, Kind, MatchFormat, Occupant, Settings, Terms};
use crate::model::ids::{GameId, PlayerId};

pub enum NewRoom {
    Invite {
        host: PlayerId,
        terms: Terms,
        previews: bool,
        challenged: Option<PlayerId>,
    },
    Queue {
        players: BySeat<PlayerId>,
        move_ms: u32,
        lot: Seat,
    },
    Bot {
        player: PlayerId,
        bot: Bot,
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
        is_for_class: bool,
    },
    /// A board of one game, for two pupils whom their teacher has paired.
    Paired {
        players: BySeat<PlayerId>,
        move_ms: u32,
    },
}

impl NewRoom {
    pub fn events(self, variant: Variant) -> Vec<Event> {
        let settings = |kind| Settings::new(variant, kind);
        let seated = |seat, player| Event::Seated { seat, who: Occupant::Player(player) };
        let started = |first, kept| Event::Started { game: GameId::generate(), first, kept, repeat: false };
        match self {
            NewRoom::Invite { host, terms, previews, challenged } => {
                let settings = Settings { previews, challenged, ..settings(Kind::Invite).with(terms) };
                vec![Event::Created(settings), seated(Seat::Zero, host)]
            }
            NewRoom::Queue { players, move_ms, lot } => {
                let [zero, one] = Seat::BOTH.map(|seat| seated(seat, players[seat]));
                vec![
                    Event::Created(settings(Kind::Queue).with(Terms::single_games(move_ms))),
                    zero,
                    one,
                    started(lot, Vec::new()),
                ]
            }
            NewRoom::Bot { player, bot, first, kept } => {
                let bot = Event::Seated { seat: Seat::One, who: Occupant::Bot(bot) };
                vec![Event::Created(settings(Kind::Bot)), seated(Seat::Zero, player), bot, started(first, kept)]
            }
            NewRoom::Local { player } => {
                let [zero, one] = Seat::BOTH.map(|seat| seated(seat, player));
                vec![Event::Created(settings(Kind::Local)), zero, one, started(Seat::Zero, Vec::new())]
            }
            NewRoom::Paired { players, move_ms } => {
                let settings = Settings { class_board: Some(ClassBoard::Paired), ..settings(Kind::Tournament) };
                let [zero, one] = Seat::BOTH.map(|seat| seated(seat, players[seat]));
                vec![Event::Created(settings.with(Terms::single_games(move_ms))), zero, one]
            }
            NewRoom::Board { players, move_ms, format, is_for_class } => {
                let class_board = is_for_class.then_some(ClassBoard::Tournament);
                let terms = Terms { move_ms, format: Some(format), days: None };
                let settings = Settings { class_board, ..settings(Kind::Tournament).with(terms) };
                let seatings = Seat::BOTH.into_iter().filter_map(|seat| Some(seated(seat, players[seat]?)));
                [Event::Created(settings)].into_iter().chain(seatings).collect()
            }
        }
    }
}
