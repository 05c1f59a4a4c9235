//! What a room allows. Nothing else, in the server or the client, works that out from the kind of room.

use mangala_engine::{BySeat, Seat};
use mangala_protocol::{ErrorCode, GameResult, Reason, Refusal, RoomKind, Status};
use serde::{Deserialize, Serialize};

use super::{ClassBoard, Game, Occupant, Room};

pub const HOST: Seat = Seat::Zero;
pub const GUEST: Seat = Seat::One;
/// How many games between the same two players are rated in one day, in all rooms and rule sets together.
const RATED_GAMES_A_DAY: u32 = 3;

/// How a room came about. It is stored, so it has a type apart from the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Invite,
    Queue,
    Bot,
    Local,
    Tournament,
}

impl Kind {
    /// Whether two different people play. Otherwise nobody's consent is needed, and no result is on anyone's record.
    pub fn is_between_people(self) -> bool {
        !matches!(self, Kind::Bot | Kind::Local)
    }

    /// Whether its players are given each other's private names. Spectators never are.
    pub fn is_between_friends(self, is_challenge: bool) -> bool {
        !is_challenge && !matches!(self, Kind::Queue | Kind::Tournament)
    }

    /// Whether previews are on when the room opens, unless its host chooses.
    pub fn starts_with_previews(self) -> bool {
        self == Kind::Bot
    }
}

impl From<Kind> for RoomKind {
    fn from(kind: Kind) -> RoomKind {
        match kind {
            Kind::Invite => RoomKind::Invite,
            Kind::Queue => RoomKind::Queue,
            Kind::Bot => RoomKind::Bot,
            Kind::Local => RoomKind::Local,
            Kind::Tournament => RoomKind::Tournament,
        }
    }
}

/// A request that needs a seat, without its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestType {
    Move,
    Resign,
    Rematch,
    TakeBack,
    SetPreviews,
    SetTerms,
    Hint,
    Say,
    SetDays,
    CancelRoom,
    Abort,
    Claim,
}

impl RequestType {
    /// Each with its name in the protocol.
    pub const ALL: [(RequestType, &str); 12] = [
        (RequestType::Move, "move"),
        (RequestType::Resign, "resign"),
        (RequestType::Rematch, "rematch"),
        (RequestType::TakeBack, "take_back"),
        (RequestType::SetPreviews, "set_previews"),
        (RequestType::SetTerms, "set_terms"),
        (RequestType::Hint, "hint"),
        (RequestType::Say, "say"),
        (RequestType::SetDays, "set_days"),
        (RequestType::CancelRoom, "cancel_room"),
        (RequestType::Abort, "abort"),
        (RequestType::Claim, "claim"),
    ];
}

/// What the policy needs to know about the players that is not in the room's log.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attendance {
    pub online: BySeat<bool>,
    /// Whose identity no longer exists.
    pub deleted: BySeat<bool>,
    /// One has blocked the other, or is barred from them. It changes what reaches them, and never what they may send.
    pub kept_apart: bool,
}

/// Why a request is not allowed. Unlike a [`Refusal`] it allocates nothing, so every frame can ask about every request.
#[derive(Clone, Copy, Debug)]
pub struct Denial(ErrorCode, &'static str);

impl From<Denial> for Refusal {
    fn from(Denial(code, cause): Denial) -> Refusal {
        Refusal::new(code, cause)
    }
}

fn require(condition: bool, code: ErrorCode, cause: &'static str) -> Result<(), Denial> {
    if condition { Ok(()) } else { Err(Denial(code, cause)) }
}

/// Which of a pair's places for rated games today is not yet `taken`. With none, their next game is a repeat.
pub fn free_rated_place(taken: &[u32]) -> Option<u32> {
    (0..RATED_GAMES_A_DAY).find(|place| !taken.contains(place))
}

impl Room {
    /// The requests that the seat's player may send now.
    pub fn can(&self, seat: Seat, players: Attendance) -> impl Iterator<Item = &'static str> {
        let has_player =
            self.seats[seat].and_then(Occupant::player).is_some() && !players.deleted[seat] && !self.expired;
        let allowed = move |&(request, _): &(RequestType, _)| {
            has_player
                && self.check_right(seat, request, players).is_ok()
                && self.check_moment(seat, request, players).is_ok()
        };
        RequestType::ALL.into_iter().filter(allowed).map(|(_, name)| name)
    }

    /// Whether the seat has a right to this request in this room, however the game stands.
    pub fn check_right(&self, seat: Seat, request: RequestType, players: Attendance) -> Result<(), Denial> {
        let kind = self.settings.kind;
        let is_host = kind == Kind::Invite && seat == HOST;
        let (allowed, cause) = match request {
            RequestType::Move | RequestType::Resign | RequestType::Say => return Ok(()),
            // Between the sets of a match, a rematch means "ready".
            RequestType::Rematch if self.match_is_on() => return Ok(()),
            RequestType::Rematch if self.is_board() => (false, "a tournament's match has no rematch"),
            RequestType::Rematch => (!players.deleted[!seat], "your opponent has deleted their identity"),
            RequestType::TakeBack => {
                (!kind.is_between_people(), "a move can be taken back only against a bot or on one device")
            }
            RequestType::SetPreviews => {
                (is_host || !kind.is_between_people(), "only the host of a room can turn previews on or off")
            }
            RequestType::SetTerms | RequestType::SetDays => {
                (is_host, "only the host of a friend's room chooses its sets and clock")
            }
            RequestType::Hint => (kind == Kind::Bot, "hints are only for games against a bot"),
            RequestType::CancelRoom => (
                is_host || self.settings.challenged.is_some(),
                "only its host, or the player whom it challenges, can cancel a room",
            ),
            RequestType::Abort => (kind == Kind::Queue, "only a game from the queue can be called off"),
            RequestType::Claim => {
                (self.series.is_some() && !self.is_board(), "only a match between friends can be claimed")
            }
        };
        require(allowed, ErrorCode::NotAllowed, cause)
    }

    /// Whether the game is at a point where the seat can make this request.
    pub fn check_moment(&self, seat: Seat, request: RequestType, players: Attendance) -> Result<(), Denial> {
        let at = |condition, cause| require(condition, ErrorCode::WrongStatus, cause);
        let status = self.status();
        let why_not = match status {
            Status::Waiting => "the game has not started",
            Status::Playing => "the game is still being played",
            Status::Finished => "the game is over",
        };
        match request {
            RequestType::SetPreviews | RequestType::Say => Ok(()),
            RequestType::Move | RequestType::Hint => {
                at(status == Status::Playing, why_not)?;
                require(self.turn() == Some(seat), ErrorCode::NotYourTurn, "it is your opponent's turn")
            }
            RequestType::Resign => at(status == Status::Playing, why_not),
            RequestType::Rematch => at(status == Status::Finished && self.game.is_some(), why_not),
            RequestType::TakeBack => at(self.own_plies(seat).next().is_some(), "you have made no move to take back"),
            RequestType::CancelRoom => at(status == Status::Waiting, "the game has started"),
            RequestType::Abort => {
                at(status == Status::Playing, why_not)?;
                at(!self.game.as_ref().is_some_and(Game::both_have_moved), "both have moved, so the game stands")
            }
            RequestType::Claim => {
                let won_on_time = self.result() == Some(GameResult { winner: Some(seat), reason: Reason::Timeout });
                at(won_on_time && self.is_between_sets(), "your opponent has not just lost a set on time")?;
                at(!players.online[!seat], "your opponent is still here")
            }
            RequestType::SetTerms | RequestType::SetDays => {
                at(status == Status::Waiting, "the sets and the clock are fixed once the game has started")
            }
        }
    }

    /// Whether this round counts for ratings once both have moved.
    pub fn is_rated(&self) -> bool {
        self.settings.kind == Kind::Queue && !self.is_repeat
    }

    /// The game that has ended since `before`, if it counts for ratings.
    pub fn rated_since(&self, before: &Room) -> Option<&Game> {
        self.introduced_since(before).filter(|_| self.is_rated())
    }

    /// The game that has ended since `before`, if it would have counted had both moved.
    pub fn too_short_to_rate_since(&self, before: &Room) -> Option<&Game> {
        self.ended_since(before).filter(|game| self.is_rated() && !game.both_have_moved())
    }

    /// A tournament's board: its seats are given out, it waits for its players without limit, and seat 0 opens.
    pub fn is_board(&self) -> bool {
        self.settings.kind == Kind::Tournament
    }

    /// A board that a teacher's pairing made. It has no tournament to close it, so it waits only for a while.
    pub fn is_paired(&self) -> bool {
        self.settings.class_board == Some(ClassBoard::Paired)
    }

    /// Whether the site, and not a link or a teacher, has brought the two together.
    pub fn is_between_strangers(&self) -> bool {
        self.settings.kind == Kind::Queue || self.settings.challenged.is_some()
    }

    pub fn is_between_friends(&self) -> bool {
        self.settings.kind.is_between_friends(self.settings.challenged.is_some())
    }

    /// Whether a challenge or an offer stays with whoever made it. Being ready for the next set is no offer.
    pub fn hides_offers(&self, players: Attendance) -> bool {
        players.kept_apart && !self.is_between_sets()
    }

    /// Whether a visitor who joins now is given a seat.
    pub fn has_seat_for(&self, who: Occupant) -> bool {
        let is_invited = self.settings.challenged.is_none_or(|player| who == Occupant::Player(player));
        !self.is_board() && self.seats[GUEST].is_none() && is_invited
    }

    /// A game of days. It starts without its host, an offer in it outlasts its sender's visit, and it keeps nobody from
    /// other games or from the coach.
    pub fn is_slow(&self) -> bool {
        self.settings.days.is_some()
    }

    /// Whether a game or a match is under way that needs both of its players at the board.
    pub fn is_live(&self) -> bool {
        let is_under_way = self.status() == Status::Playing || self.is_between_sets();
        is_under_way && self.settings.kind.is_between_people() && !self.is_slow()
    }

    /// Whether a rematch offer from this seat may stay on the table.
    pub fn offer_stands(&self, seat: Seat, players: Attendance) -> bool {
        (players.online[seat] || self.is_slow()) && self.check_right(seat, RequestType::Rematch, players).is_ok()
    }

    /// The game that has ended since `before`, if it makes its players opponents who may challenge each other.
    pub fn introduced_since(&self, before: &Room) -> Option<&Game> {
        self.ended_since(before).filter(|game| self.settings.kind.is_between_people() && game.both_have_moved())
    }

    fn ended_since(&self, before: &Room) -> Option<&Game> {
        self.game.as_ref().filter(|_| before.status() == Status::Playing && self.status() == Status::Finished)
    }
}
